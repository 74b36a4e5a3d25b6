"""Starting a worker, holding it to its limits, and ending it with everything that it started."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

MEMORY = 1_000_000_000  # bytes
LARGEST_REPLY = 200_000  # bytes
PATIENCE = 5  # The clock may run this many times the processor limit, for code that only waits.
_POLL = 0.05  # seconds


class Stopped(Exception):
    """The worker is gone. The argument says why: time, memory, output or crash."""


class Cancelled(Exception):
    """The interviewer pressed Ctrl+C."""


def _environment(home: Path) -> dict[str, str]:
    """None of the interviewer's variables, which may hold passwords."""
    paths = [path for path in sys.path[1:] if os.path.isabs(path)]
    needed = ["SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"]  # to start Python at all
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(home)),
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join([*paths, str(Path(__file__).parents[3])]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",  # One that was left in does nothing.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "MPLBACKEND": "agg",
    }


class Child:
    def __init__(self, home: Path, cancel: threading.Event) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            cwd=home,
            env=_environment(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._family = {psutil.Process(self._process.pid)}
        self._cancel = cancel
        self._asked = 0
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for _ in range(100_000):
                self._lines.put(line := pipe.readline(LARGEST_REPLY))
                if not line.endswith(b"\n"):
                    return

    def ask(self, seconds: float, action: str, **arguments: object) -> dict[str, Any]:
        """Processor time is what counts, so that a busy machine gives the same scores."""
        self._asked += 1
        assert self._process.stdin
        try:
            self._process.stdin.write(json.dumps([self._asked, action, arguments]).encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            raise Stopped("crash") from None
        line = self._wait(seconds)
        if len(line) == LARGEST_REPLY:
            raise Stopped("output")
        with suppress(ValueError, TypeError, RecursionError):
            number, reply = json.loads(line)
            if number == self._asked and isinstance(reply, dict):
                return reply
        raise Stopped("crash")

    def _wait(self, seconds: float) -> bytes:
        deadline, start = time.monotonic() + seconds * PATIENCE, None
        while not self._cancel.is_set():
            with suppress(queue.Empty):
                return self._lines.get(timeout=_POLL)
            used, memory = self._usage()
            start = used if start is None else start
            if self._process.poll() is not None:
                raise Stopped("crash")
            if memory > MEMORY:
                raise Stopped("memory")
            if used - start > seconds or time.monotonic() > deadline:
                raise Stopped("time")
        raise Cancelled

    def _usage(self) -> tuple[float, int]:
        self._find_family()
        used, memory = 0.0, 0
        for process in self._family:
            with suppress(psutil.Error):
                times = process.cpu_times()
                used += times.user + times.system
                memory += process.memory_info().rss
        return used, memory

    def _find_family(self) -> None:
        """Those that were seen once are remembered, because an orphan loses its parent."""
        for process in [p for p in self._family if p.pid == self._process.pid]:
            with suppress(psutil.Error):
                self._family.update(process.children(recursive=True))

    def end(self) -> None:
        self._find_family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in self._family:
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
