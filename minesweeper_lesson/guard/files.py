"""Keeping experiments on a learner's code away from their files. It is no security sandbox."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_WRITES = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# For each of Python's audit events, how many of its first arguments are paths that it changes.
_CHANGES = {"os.rename": 2, "os.link": 2, "os.symlink": 2, "shutil.move": 2} | dict.fromkeys(
    ["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "shutil.rmtree"], 1
)
_STARTS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.startfile")
_MAY_TOUCH_FILES = re.compile(r"(?i)open|write|save|dump|path|file|\bos\b|shutil|subprocess|unlink")

_here = threading.local()


@contextmanager
def own_files_only(source: str) -> Iterator[None]:
    """Meanwhile, this thread can write only in temporary folders that it makes itself."""
    if _MAY_TOUCH_FILES.search(source.replace("_open", "")):
        _listen()  # It slows Python a little, and cannot be undone.
    _here.folders = []
    try:
        yield
    finally:
        _here.folders = None


@cache
def _listen() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, args: tuple[Any, ...]) -> None:
    if event[0] not in "ost" or (folders := getattr(_here, "folders", None)) is None:
        return
    if event == "tempfile.mkdtemp":
        folders.append(os.path.realpath(args[0]))
    paths = args[:1] if event == "open" and args[2] & _WRITES else args[: _CHANGES.get(event, 0)]
    # rmtree names what it removes from an open folder, and its own path has been looked at.
    if event in ("os.remove", "os.rmdir") and args[1] != -1:
        paths = ()
    names = [os.path.realpath(os.fsdecode(p)) for p in paths if not isinstance(p, int)]
    if event in _STARTS or not all(name.startswith(tuple(folders)) for name in names):
        raise PermissionError("an experiment may not change files")
