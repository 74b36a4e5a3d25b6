"""Writers in different processes take turns."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import StorageError, explained

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 10  # seconds

_locks: dict[Path, "BaseFileLock"] = {}  # One for each file, so that its holder can take it again.


@contextmanager
def locked(path: Path, *, for_ever: bool = False) -> Iterator[None]:
    """Hold the lock file. A command may wait `for_ever`, but a notebook must not."""
    path = path.absolute()
    with explained(f"write in {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _turn(path, -1 if for_ever else PATIENCE):
            yield


def _turn(path: Path, seconds: float) -> AbstractContextManager[object]:
    if sys.platform == "emscripten":  # In a browser, each kernel has its own copy of the files.
        return nullcontext()
    from filelock import FileLock, Timeout

    try:
        return _locks.setdefault(path, FileLock(path)).acquire(seconds)
    except Timeout:
        raise StorageError(
            f"Another notebook has been saving for {PATIENCE} seconds. Close it, then try again."
        ) from None
