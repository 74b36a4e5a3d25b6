"""A learner's folder: their notebooks, saved answers, progress and module."""

from .files import WorkspaceError
from .folder import Workspace

__all__ = ["Workspace", "WorkspaceError"]
