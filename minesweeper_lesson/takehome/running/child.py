"""Starting workers, holding them to their limits, and ending them with all that they started."""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from ...storage import explained
from ..errors import CannotGrade
from .family import Family, Usage
from .limits import Limit

MEMORY = 1_000_000_000  # bytes
LARGEST_REPLY = 200_000  # bytes
PATIENCE = 5  # Code may sleep or be blocked for this many times its processor limit.
_POLL = 0.05  # seconds
_LAST_WORDS = 2  # seconds to read what an ended worker left in its pipe
_MOST_LIMITS = 1000

Process = subprocess.Popen[bytes]


class Stopped(Exception):
    """The worker is gone. The argument says why: time, memory, output or crash."""


class Cancelled(Exception):
    """The interviewer pressed Ctrl+C, or closed the terminal."""


def bare_environment(home: Path) -> dict[str, str]:
    """None of the interviewer's variables, which may hold passwords."""
    needed = ["SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"]  # to start a program at all
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(home)),
    }


WORKER_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",  # One that was left in does nothing.
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "MPLBACKEND": "agg",
}


def spawn(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Process:
    """Away from the terminal, and at the head of a process group of its own."""
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _python(module: str, home: Path, *arguments: str) -> Process:
    kit = str(Path(__file__).parents[3])
    # The first entry is usually the working folder, or a script's.
    paths = [*filter(os.path.isabs, sys.path[sys.path[0] != kit :]), kit]
    searched = {"PATH": os.defpath, "PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments]
    return spawn(command, home, bare_environment(home) | WORKER_ENVIRONMENT | searched)


class Workers:
    """Where the workers of one batch come from. None of them outlives the `with` block.

    These have the user's own permissions. `Sandboxed` is the kind that is used by default.
    """

    slowness = 1.0  # How many times as long code may take in them as it does in this Python.
    overhead = 0  # The bytes that one uses before it runs anything.

    def __enter__(self) -> Self:
        self.is_cancelled = False
        with explained("make a temporary folder"):
            self._folder = folder = Path(tempfile.mkdtemp(prefix="takehome-")).resolve()
        # Not in the folder, which Windows would not let it remove.
        self._keeper = _python("keeper", folder.parent, str(os.getpid()), str(folder))
        self._keeper_turn = threading.Lock()
        return self

    def __exit__(self, *_: object) -> None:
        assert self._keeper.stdin and self._keeper.stdout
        self._keeper.stdin.close()
        self._keeper.wait()
        self._keeper.stdout.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def check(self) -> None:
        """Refuse the whole batch, if no worker can start."""

    def cancel(self) -> None:
        """Every `ask` now raises Cancelled. It takes no lock, so a signal's handler may call it."""
        self.is_cancelled = True

    def start(self) -> "Child":
        """A worker in a new folder."""
        if self.is_cancelled:
            raise Cancelled
        home = Path(tempfile.mkdtemp(dir=self._folder))
        process = self._launch(home)
        child = Child(process, self, partial(self._release, process, home))
        if not self._tell_keeper(process.pid):
            child.end()
            raise CannotGrade("The grader's own process failed. Run `minesweeper-lesson doctor`.")
        return child

    def _launch(self, home: Path) -> Process:
        return _python("worker", home)

    def _release(self, process: Process, home: Path) -> None:
        self._tell_keeper(-process.pid)
        process.wait()  # Only now can its id go to another process.
        shutil.rmtree(home, ignore_errors=True)

    def _tell_keeper(self, number: int) -> bool:
        assert self._keeper.stdin and self._keeper.stdout
        with self._keeper_turn, suppress(OSError):
            if not self._keeper.stdout.closed:  # It started beside the first worker, to save time.
                with self._keeper.stdout as ready:
                    if not ready.readline():
                        self._keeper.wait()
            os.write(self._keeper.stdin.fileno(), b"%d\n" % number)
            return True
        return False


class Child:
    """One worker. Requests and replies are lines of JSON, and what they mean is not known here."""

    def __init__(self, process: Process, workers: Workers, release: Callable[[], None]) -> None:
        self._workers, self._release = workers, release
        self._family, self._usage = Family(process.pid), Usage()
        self._asked, self._has_ended = 0, False
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.limits: list[Limit] = []  # of the sandbox, that it has met
        self._talker = threading.Thread(target=self._talk, args=[process], daemon=True)
        self._talker.start()

    def _talk(self, process: Process) -> None:
        """On a thread, because a worker can block a write as well as a read."""
        assert process.stdin and process.stdout
        with suppress(OSError), process.stdin as inward, process.stdout as outward:
            for request in iter(self._requests.get, b""):
                inward.write(request)
                inward.flush()
                while (line := outward.readline(LARGEST_REPLY)).startswith(b'["limit"'):
                    self._note_limit(line)
                self._replies.put(line)
        self._replies.put(b"")

    def _note_limit(self, line: bytes) -> None:
        if len(self.limits) < _MOST_LIMITS:
            with suppress(ValueError, TypeError, RecursionError):
                self.limits.append(Limit(*[str(part)[:100] for part in json.loads(line)[1:]]))

    def ask(self, seconds: float, action: str, **arguments: object) -> dict[str, Any]:
        """`seconds` is the processor time that it may take outside a sandbox."""
        self._asked += 1
        self._requests.put(json.dumps([self._asked, action, arguments]).encode() + b"\n")
        line = self._wait(seconds)
        if len(line) == LARGEST_REPLY:
            raise Stopped("output")
        with suppress(ValueError, TypeError, RecursionError):
            number, reply = json.loads(line)
            if number == self._asked and isinstance(reply, dict):
                return reply
        raise Stopped("crash")

    def _wait(self, seconds: float) -> bytes:
        """No clock is read, so neither a pause nor a busy machine can change a score.

        Code that only waits is measured by the polls at which it was seen waiting.
        """
        most, idle_polls = self._usage.seconds + seconds * self._workers.slowness, 0
        while not self._workers.is_cancelled:
            try:
                line = self._replies.get(timeout=_POLL)
            except queue.Empty:
                line = None
                self._family.find_members()
                self._family.resume()
            before, self._usage = self._usage, self._family.usage()
            idle_polls += self._usage.seconds == before.seconds and not self._usage.is_queuing
            if self._usage.memory > MEMORY + self._workers.overhead:
                raise Stopped("memory")
            if self._usage.seconds > most or idle_polls * _POLL > seconds * PATIENCE:
                raise Stopped("time")
            if line is not None:
                return line
            if self._family.has_lost_head():
                raise Stopped("crash")
        raise Cancelled

    def end(self) -> None:
        if not self._has_ended:
            self._has_ended = True
            self._family.kill()
            self._requests.put(b"")
            self._release()
            self._talker.join(_LAST_WORDS)
