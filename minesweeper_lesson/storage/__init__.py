"""Files: writing them whole, reading records and sheets, and taking turns."""

from .errors import StorageError, explained
from .files import back_up, write_atomic

__all__ = ["StorageError", "back_up", "explained", "write_atomic"]
