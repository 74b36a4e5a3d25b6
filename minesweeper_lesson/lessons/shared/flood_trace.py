"""Watching a flood run, to show what waits on the call stack or in a list at each moment."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ...checking.source import functions_of
from ...engine.grid import Cell, Numbers
from ...guard.fault import Fault
from ...guard.run import run_guarded

MOST_STEPS = 1000


@dataclass(frozen=True)
class FloodState:
    revealed: frozenset[Cell]
    waiting: tuple[Cell, ...]  # oldest first


@dataclass
class Trace:
    """`container` names the list or deque of waiting cells. It is None for the call stack."""

    container: str | None
    steps: list[FloodState] = field(default_factory=list)
    peak: int = 0
    fault: Fault | None = None


def trace_flood(flood: Any, numbers: Numbers, row: int, col: int, *, steps: bool = True) -> Trace:
    """The flood runs twice: once to see how it works, and once to record it."""

    def run(watch: Callable[[FrameType, str], None], revealed: set[Cell]) -> Fault | None:
        grid = [list(line) for line in numbers]
        fault = run_guarded(
            lambda: flood(grid, row, col, revealed, set()), watch=lambda f, e, _: watch(f, e)
        ).fault
        return None if fault and fault.kind is _SeenEnough else fault

    survey = _Survey(flood)
    run(survey.watch, set())
    recorder = _Recorder(survey, MOST_STEPS if steps else 0)
    recorder.trace.fault = run(recorder.watch, recorder.revealed)
    return recorder.trace


class _SeenEnough(BaseException):
    pass


class _Survey:
    """Finds the function that calls itself, or else the container that the loop takes from."""

    def __init__(self, flood: Any) -> None:
        self.code: CodeType = functions_of(flood)[0].__code__
        self.container: str | None = None
        self._active: list[CodeType] = []
        self._sizes: dict[str, tuple[object, int]] = {}

    def watch(self, frame: FrameType, event: str) -> None:
        if event == "call":
            if frame.f_code in self._active and not frame.f_code.co_name.startswith("<"):
                self.code = frame.f_code
                raise _SeenEnough
            self._active.append(frame.f_code)
        elif event == "return":
            self._active.pop()
        elif frame.f_code is self.code:
            for name, value in frame.f_locals.items():
                if isinstance(value, list | deque | set):
                    same, size = self._sizes.get(name, (None, 0))
                    if same is value and len(value) < size:
                        self.container = name
                        raise _SeenEnough
                    self._sizes[name] = (value, len(value))


class _Recorder:
    def __init__(self, survey: _Survey, most_steps: int) -> None:
        self.trace = Trace(survey.container)
        self.revealed: set[Cell] = set()
        self._code = survey.code
        self._most_steps = most_steps
        self._calls: list[Any] = []

    def watch(self, frame: FrameType, event: str) -> None:
        if frame.f_code is not self._code:
            frame.f_trace_lines = False
        elif self.trace.container:
            self._note(frame.f_locals.get(self.trace.container, ()))
        else:
            if event == "call":
                self._calls.append(_cell_of(frame))
            self._note(self._calls)
            if event == "return":
                self._calls.pop()
                self._note(self._calls)

    def _note(self, waiting: Any) -> None:
        trace = self.trace
        trace.peak = max(trace.peak, len(waiting))
        if len(trace.steps) < self._most_steps:
            cells = tuple(tuple(cell) if isinstance(cell, list) else cell for cell in waiting)
            step = FloodState(frozenset(self.revealed), cells)
            if trace.steps[-1:] != [step]:
                trace.steps.append(step)


def _cell_of(frame: FrameType) -> Any:
    """The cell that a call is about: its first two whole numbers, or its first pair."""
    code = frame.f_code
    values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    pairs = [value for value in values if isinstance(value, tuple)]
    return pairs[0] if pairs else tuple(value for value in values if type(value) is int)[:2]
