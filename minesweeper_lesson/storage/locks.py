"""Writers in different processes take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from .errors import StorageError, explained

PATIENCE = 10  # seconds

_locks: dict[Path, BaseFileLock] = {}  # One for each file, so that its holder can take it again.


@contextmanager
def locked(path: Path, *, for_ever: bool = False) -> Iterator[None]:
    """Hold the lock file. A command may wait `for_ever`, but a notebook must not."""
    path = path.absolute()
    with explained(f"write in {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            turn = _locks.setdefault(path, FileLock(path)).acquire(-1 if for_ever else PATIENCE)
        except Timeout:
            raise StorageError(
                f"Another notebook has been saving for {PATIENCE} seconds. "
                "Close it, then try again."
            ) from None
        with turn:
            yield
