"""Stopping Python code that does not end: on any thread, with no signals."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

Stack = list[tuple[FrameType, int]]  # (frame, line number), outermost first

_REPEAT_SECONDS = 0.02
_here = threading.local()


class _Stop(BaseException):
    """Raised inside the watched code."""

    def __del__(self) -> None:
        # If this happens inside the watched call, a bare `except:` has swallowed the stop.
        # Raising again on the very next line climbs out of that `try`, however they are nested.
        root = getattr(_here, "root", None)
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        if root in frames:
            for frame in frames[1 : frames.index(root)]:
                frame.f_trace = _stop_at_next_line
            sys.settrace(lambda *_: None)


def _stop_at_next_line(frame: FrameType, event: str, arg: object) -> Any:
    if event == "line":
        raise _Stop
    return _stop_at_next_line


class Watchdog:
    """Runs one call. `stopped_at` is where the call was if it ran out of time, else None."""

    def __init__(self, seconds: float) -> None:
        self.stopped_at: Stack | None = None
        self._seconds = seconds
        self._target = threading.get_ident()
        self._finished = False
        # A bare lock, because a stop that landed inside an Event could leave it half set.
        self._wake = threading.Lock()

    def run(self, action: Callable[[], Any]) -> Any:
        """Return what the action returns, or None if it had to be stopped."""
        thread = threading.Thread(target=self._watch, daemon=True)
        tracer = sys.gettrace()
        self._wake.acquire()
        thread.start()
        try:
            try:
                _here.root = sys._getframe()
                return action()
            finally:
                _here.root = None
                self._finished = True
                self._wake.release()
                thread.join()  # A stop that was already on its way lands here at the latest.
        except _Stop:
            return None
        finally:
            if self.stopped_at is not None:
                sys.settrace(tracer)

    def _watch(self) -> None:
        wait = self._seconds
        while not self._wake.acquire(timeout=wait) and not self._finished:
            if self.stopped_at is None:
                frame = sys._current_frames()[self._target]
                self.stopped_at = list(traceback.walk_stack(frame))[::-1]
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._target), ctypes.py_object(_Stop)
            )
            wait = _REPEAT_SECONDS
