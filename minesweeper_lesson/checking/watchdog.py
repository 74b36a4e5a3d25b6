"""Stopping Python code that does not end: on any thread, with no signals."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

Stack = list[tuple[FrameType, int]]  # (frame, line number), outermost first

_REPEAT_SECONDS = 0.1
_HEADROOM = 50  # calls
_PAUSED = "do_wait_suspend"  # where the debugger of JupyterLab and VS Code holds a thread
_here = threading.local()
_set_recursion_limit = sys.setrecursionlimit  # The guard hides the real one from watched code.


class _Stop(BaseException):
    """Raised inside the watched code."""

    def __del__(self) -> None:
        # If this happens inside the watched call, a bare `except:` has swallowed the stop.
        # Raising again on the very next line climbs out of that `try`, however they are nested.
        watchdog = getattr(_here, "watchdog", None)
        if watchdog and watchdog.stopped_at is not None:
            watchdog.climbing = True
            _arm(sys._getframe(1))
            _set_trace(lambda *_: None)


def _set_trace(tracer: Any) -> None:
    # The debugger wraps sys.settrace in a warning, which would count as the learner's printing.
    getattr(sys.modules.get("pydevd_tracing"), "_original_settrace", sys.settrace)(tracer)


def _arm(frame: FrameType | None) -> None:
    if frame and frame.f_globals is not globals():
        frame.f_trace = _stop_at_next_line


def _stop_at_next_line(frame: FrameType, event: str, arg: object) -> Any:
    if event == "line":
        raise _Stop
    if event == "return":
        _arm(frame.f_back)
    return _stop_at_next_line


def _line_before(frame: FrameType) -> int:
    """The jump back to the top of a loop may belong to no line, and code is often caught there."""
    code = frame.f_code
    lines = [line for start, _, line in code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else code.co_firstlineno


class Watchdog:
    """Runs one call. `stopped_at` is where the call was if it ran out of time, else None."""

    def __init__(self, seconds: float) -> None:
        self.stopped_at: Stack | None = None
        self.climbing = False
        self._seconds = seconds
        self._target = threading.get_ident()
        self._started = self._finished = False
        # A bare lock, because a stop that landed inside an Event could leave it half set.
        self._wake = threading.Lock()

    def run(self, action: Callable[[], Any]) -> Any:
        """Return what the action returns, or None if it had to be stopped."""
        thread = threading.Thread(target=self._watch, daemon=True)
        tracer, limit = sys.gettrace(), sys.getrecursionlimit()
        self._wake.acquire()
        thread.start()
        try:
            try:
                _here.watchdog = self
                self._started = True
                return action()
            finally:
                _here.watchdog = None
                self._finished = True
                self._wake.release()
                thread.join()  # A stop that was already on its way lands here at the latest.
        except _Stop:
            return None
        finally:
            if self.stopped_at is not None:
                _set_trace(tracer)
                _set_recursion_limit(limit)

    def _stack(self) -> Stack:
        stack = traceback.walk_stack(sys._current_frames()[self._target])
        return [(frame, number or _line_before(frame)) for frame, number in stack][::-1]

    def _is_paused(self) -> bool:
        debugging = "pydevd" in sys.modules
        return debugging and any(frame.f_code.co_name == _PAUSED for frame, _ in self._stack())

    def _watch(self) -> None:
        wait = min(self._seconds, _REPEAT_SECONDS)
        ceiling = sys.getrecursionlimit() + 10 * _HEADROOM
        deadline = time.monotonic() + self._seconds
        while not self._wake.acquire(timeout=wait) and not self._finished:
            # On a busy machine the call may not have begun, and a stop would land outside it.
            # And a learner may look at a breakpoint for as long as they like.
            if not self._started or self._is_paused():
                deadline = time.monotonic() + self._seconds
                continue
            if (left := deadline - time.monotonic()) > 0:
                wait = min(left, _REPEAT_SECONDS)
                continue
            wait = _REPEAT_SECONDS
            if self.climbing:  # A second stop could land in `__del__`, and break the climb.
                self.climbing = False
                continue
            if self.stopped_at is None:
                self.stopped_at = self._stack()
            # Code that swallows RecursionError lives at the limit, where `__del__` could not run.
            _set_recursion_limit(min(ceiling, sys.getrecursionlimit() + _HEADROOM))
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._target), ctypes.py_object(_Stop)
            )
