"""What went wrong with a file, in words that say what to do."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

_REASONS = {
    errno.ENOSPC: "the disk is full. Free some space",
    errno.EDQUOT: "your disk quota is used up. Free some space",
    errno.EROFS: "the disk is read-only. Copy the folder to one that you can write to",
    errno.EACCES: "permission was refused. Get access to the folder, or copy it elsewhere",
}


class StorageError(Exception):
    """Something about a file or folder needs the user's attention. The text says what."""


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn an OSError into a sentence that says what to do."""
    try:
        yield
    except OSError as error:
        reason = _REASONS.get(error.errno or 0, f"{error.strerror or error}. Fix that")
        raise StorageError(f"Could not {doing}: {reason}, then try again.") from error
