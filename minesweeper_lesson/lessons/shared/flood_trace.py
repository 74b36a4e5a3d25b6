"""Watching a flood run, to show what waits on the call stack or in a list at each moment.

A flood first runs on a small board, to find where it keeps its work: in calls, or in a collection
that it takes cells from one by one. If in neither, as with rings or an index into a growing list,
a cell waits from when it opens until its number is read. Each guess is tested against the run.
"""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from types import CodeType, FrameType
from typing import Any

from ...engine.grid import Cell, Numbers, make_grid, neighbors
from ...guard.fault import Fault, TookTooLong
from ...guard.run import run_guarded
from ...widgets.variables import attributes_of

MOST_STEPS = 1000
_STEPS_PER_CELL = 1500
_SURVEY_EVENTS = 15_000
_SURVEY = make_grid(3, 6, 0), 1, 2  # Not square, to tell rows from columns.
UNTOLD = "The kit cannot tell which cells wait in this flood."


@dataclass(frozen=True)
class FloodState:
    revealed: frozenset[Cell]
    waiting: tuple[Cell | None, ...]  # None is a call that is not about one cell


@dataclass
class Trace:
    """`title` says what it is that waits. It is empty if that cannot be told."""

    title: str
    of_calls: bool
    steps: list[FloodState] = field(default_factory=list)
    peak: int = 0
    fault: Fault | None = None


@dataclass(frozen=True)
class _Store:
    """Where work waits: in these variables of a function or, with no names, in its calls."""

    code: CodeType
    names: tuple[str, ...] = ()
    offset: int | None = None  # of the cell among an entry's numbers, as in (distance, row, col)

    def entries(self, variables: dict[str, Any]) -> list[Any] | None:
        """Rows and columns may have a list each. While those are out of step, it is None."""
        found = [variables.get(name) for name in self.names]
        lists: list[Any] = [each if isinstance(each, list | deque | set) else () for each in found]
        return list(zip(*lists, strict=True)) if len(set(map(len, lists))) == 1 else None

    def cell(self, entry: Any) -> Any:
        pair = () if self.offset is None else tuple(_numbers_in(entry)[self.offset :][:2])
        return pair if len(pair) == 2 else None


class _Row(list[int]):
    """A watcher sees each number that is read as a call."""

    index_of_row = 0

    def __getitem__(self, col: Any) -> Any:
        return super().__getitem__(col)


class _Run:
    """Runs a flood, and follows its calls and which open cells have had their number read."""

    def __init__(self, flood: Any, numbers: Numbers, row: int, col: int) -> None:
        self.revealed: set[Cell] = set()
        self.read: set[Cell] = set()
        self.frames: list[FrameType] = []
        self.recursive: CodeType | None = None
        grid = [_Row(line) for line in numbers]
        for index, line in enumerate(grid):
            line.index_of_row = index
        steps = _STEPS_PER_CELL * (30 + sum(map(len, numbers)))
        self.fault = run_guarded(
            lambda: flood(grid, row, col, self.revealed, set()), steps, watch=self._watch
        ).fault

    def _watch(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code is _Row.__getitem__.__code__:
            cell = frame.f_locals["self"].index_of_row, frame.f_locals["col"]
            if type(cell[1]) is int and cell in self.revealed and cell not in self.read:
                self.on_turn(cell)
                self.read.add(cell)
        elif frame.f_code.co_filename != __file__:
            if event == "call":
                self._enter(frame)
            self.on_event(frame, event)
            if event == "return":
                self.frames.pop()

    def _enter(self, frame: FrameType) -> None:
        code = frame.f_code
        is_named = not code.co_name.startswith("<")
        if is_named and not self.recursive and any(f.f_code is code for f in self.frames):
            self.recursive = code
        self.frames.append(frame)

    def on_turn(self, cell: Cell) -> None:
        """The number of this open cell is about to be read for the first time."""

    def on_event(self, frame: FrameType, event: str) -> None:
        """As for a tracer."""


class _Survey(_Run):
    def __init__(self, flood: Any, *click: Any) -> None:
        self._held: dict[_Store, Counter[Cell]] = {}
        self._seen: dict[_Store, set[Cell]] = {}
        self._taken_from: set[_Store] = set()
        self._refuted: set[_Store] = set()
        self._events, self._first = 0, click[1:]
        super().__init__(flood, *click)

    def store(self) -> _Store | None:
        spread = self.revealed - {self._first}
        fits = [store for store, seen in self._seen.items() if seen >= spread and seen - {None}]
        if self.recursive:
            calls = (store for store in fits if store.code is self.recursive and not store.names)
            return next(calls, _Store(self.recursive))
        return next((store for store in fits if store in self._taken_from - self._refuted), None)

    def on_event(self, frame: FrameType, event: str) -> None:
        code = frame.f_code
        self._events += 1
        if self._events > _SURVEY_EVENTS or len(self.frames) > 200:
            raise TookTooLong
        if event == "call" and not code.co_name.startswith("<"):
            for store in (_Store(code, (), offset) for offset in range(4)):
                self._seen.setdefault(store, set()).add(store.cell(_arguments(frame)))
        elif not self.recursive:
            self._look_into(frame)

    def on_turn(self, cell: Cell) -> None:
        for frame in [] if self.recursive else self.frames:
            self._look_into(frame)
        others = self.revealed - self.read - {cell}
        self._refuted |= {store for store, held in self._held.items() if others - held.keys()}

    def _look_into(self, frame: FrameType) -> None:
        variables = _variables(frame)
        for store in _stores_in(frame.f_code, variables, self.revealed):
            if store in self._refuted or (entries := store.entries(variables)) is None:
                continue
            held = Counter(map(store.cell, entries))
            lost = (self._held.get(store, Counter()) - held).total()
            is_full_at_once = len(held) > 9 and not self._seen.get(store)
            if lost > 1 or None in held or is_full_at_once:
                self._refuted.add(store)
            elif lost:
                self._taken_from.add(store)
            self._held[store] = held
            self._seen.setdefault(store, set()).update(held)


class _Recorder(_Run):
    def __init__(self, store: _Store | None, most_steps: int, flood: Any, *click: Any) -> None:
        self._store, self._most_steps, self._numbers = store, most_steps, click[0]
        self.trace = Trace(_title_of(store), bool(store and not store.names))
        self._waiting: list[Any] = []
        self._noted: object = None
        self._opened: set[Cell] = set()
        self._turns: list[Cell] = []  # since a cell last opened
        self._has_spread, self.is_true = False, True
        super().__init__(flood, *click)
        self.trace.fault = self.fault
        self.is_true &= bool(store or self.fault or not self._waiting)

    def on_event(self, frame: FrameType, event: str) -> None:
        store = self._store
        if store is None:
            if len(self.revealed) != len(self._opened):
                self._waiting += sorted(self.revealed - self._opened, key=repr)
                self._opened, self._has_spread = set(self.revealed), True
        elif frame.f_code is store.code and store.names:
            if (entries := store.entries(_variables(frame))) is not None:
                self._waiting = entries
        elif frame.f_code is store.code and event == "call":
            self._waiting.append(_arguments(frame))
        elif frame.f_code is store.code and event == "return":
            self._note()
            self._waiting.pop()
        self._note()

    def on_turn(self, cell: Cell) -> None:
        if self._store:
            return
        if self._has_spread:  # If an earlier turn has left work to do, that waits somewhere else.
            size = len(self._numbers), len(self._numbers[0])
            zeros = [(r, c) for r, c in self._turns if self._numbers[r][c] == 0]
            self.is_true &= all(self.revealed >= set(neighbors(*at, *size)) for at in zeros)
            self._turns, self._has_spread = [], False
        self._turns.append(cell)
        self._waiting = [other for other in self._waiting if other != cell]
        self._note()

    def _note(self) -> None:
        trace = self.trace
        trace.peak = max(trace.peak, len(self._waiting))
        if len(trace.steps) < self._most_steps:
            key = len(self.revealed), list(self._waiting)
            if key != self._noted:
                self._noted = key
                cells = map(self._store.cell, self._waiting) if self._store else self._waiting
                trace.steps.append(FloodState(frozenset(self.revealed), tuple(cells)))


def trace_flood(flood: Any, numbers: Numbers, row: int, col: int, *, steps: bool = True) -> Trace:
    store, most = _Survey(flood, *_SURVEY).store(), MOST_STEPS if steps else 0
    run = _Recorder(store, most, flood, numbers, row, col)
    if not store and run.recursive:  # It calls itself only on this board.
        store = _Survey(flood, numbers, row, col).store()
        run = _Recorder(store, most, flood, numbers, row, col)
    if store or (run.is_true and _Recorder(None, 0, flood, *_SURVEY).is_true):
        return run.trace
    opened = dict.fromkeys(step.revealed for step in run.trace.steps)
    return Trace("", False, [FloodState(cells, ()) for cells in opened], 0, run.fault)


def _title_of(store: _Store | None) -> str:
    if store is None:
        return "Open cells that wait for their turn"
    if store.names:
        return f"Cells in {' and '.join(store.names)}"
    return f"Calls of {store.code.co_name}"


def _variables(frame: FrameType) -> dict[str, Any]:
    """With the attributes of objects, because a stack may have a class of its own."""
    own = dict(frame.f_locals)
    return own | {
        f"{n}.{a}": v for n, value in own.items() for a, v in attributes_of(value).items()
    }


def _stores_in(code: CodeType, variables: dict[str, Any], revealed: object) -> Iterator[_Store]:
    names = [n for n, v in variables.items() if type(v) in (list, deque, set) and v is not revealed]
    yield from (_Store(code, (name,), offset) for name in names for offset in (0, 1))
    flat = [name for name in names if all(type(item) is int for item in variables[name])]
    yield from (_Store(code, pair, 0) for pair in permutations(flat, 2))


def _arguments(frame: FrameType) -> tuple[Any, ...]:
    code = frame.f_code
    values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    return tuple(value for value in values if type(value) in (int, tuple))


def _numbers_in(entry: Any, depth: int = 3) -> list[int]:
    if type(entry) in (tuple, list) and depth:
        return [number for part in entry[:5] for number in _numbers_in(part, depth - 1)]
    return [entry] if type(entry) is int else []
