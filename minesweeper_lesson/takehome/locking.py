"""Two commands in one folder take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from ..storage import explained


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with explained(f"write in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            yield
