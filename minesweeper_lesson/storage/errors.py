"""What went wrong with a file, in words that say what to do."""

import errno
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_WINDOWS_PATH = 260  # characters, with the zero that ends it
_WINDOWS_FOLDER = 248  # It must leave room for a short file name.
_REASONS = {
    errno.ENOSPC: "the disk is full. Free some space",
    errno.EDQUOT: "your disk quota is used up. Free some space",
    errno.EROFS: "the disk is read-only. Copy the folder to one that you can write to",
    errno.EACCES: "permission was refused. Get access to the folder, or copy it elsewhere",
}


class StorageError(Exception):
    """Something about a file or folder needs the user's attention. The text says what."""


def length_problem(error: OSError) -> str:
    """Unless long paths are turned on, Windows says of one only that it cannot be found."""
    paths = [
        path for path in (error.filename, error.filename2) if isinstance(path, str | os.PathLike)
    ]
    length = max((len(os.path.abspath(path)) for path in paths), default=0)
    is_folder = getattr(error, "winerror", None) == 206  # "The filename is too long."
    most = (_WINDOWS_FOLDER if is_folder else _WINDOWS_PATH) - 1
    if platform.system() != "Windows" or error.errno != errno.ENOENT or length <= most:
        return ""
    return (
        f"it needs a path of {length} characters, and Windows allows {most}. Use a folder with a "
        "shorter path, or turn on long paths in Windows"
    )


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn an OSError into a sentence that says what to do."""
    try:
        yield
    except OSError as error:
        usual = _REASONS.get(error.errno or 0, f"{error.strerror or error}. Fix that")
        reason = length_problem(error) or usual
        raise StorageError(f"Could not {doing}: {reason}, then try again.") from error
