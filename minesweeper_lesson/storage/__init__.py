"""Writing files so that a crash or a full disk costs nothing that was there before."""

import errno
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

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


def write_atomic(path: Path, content: str | bytes) -> None:
    """Afterwards the file is either as it was, or complete."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    with explained(f"write {path}"):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(content.encode("utf-8") if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as a reader or a virus scanner has the file open.
    for _ in range(10):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(0.05)
    os.replace(draft, path)


def back_up(path: Path, folder: Path) -> Path:
    """Copy the file into the folder, under a name that no earlier backup has."""
    stamp = time.strftime("%Y-%m-%d_%H%M%S")
    names = (f"{path.stem}_{stamp}{f'_{n}' if n else ''}{path.suffix}" for n in count())
    with explained(f"back up {path}"):
        copy = next(folder / name for name in names if not (folder / name).exists())
        write_atomic(copy, path.read_bytes())
    return copy
