"""Running a program on a case, and noting each statement and the value of each expression."""

import ast
import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from ...guard.fault import TookTooLong
from ..case import Case
from ..exercise import Trial
from ..runner import Runner
from .program import Program

_MOST_VISITS = 400
_STEPS = 150_000
_CONTAINERS = (list, tuple, set, frozenset, dict, deque)


class _SeenEnough(BaseException):
    pass


@dataclass
class Visit:
    """One run of one statement. Values are text, as they were at that moment."""

    statement: ast.stmt
    call: int  # tells the runs of a function apart
    variables: dict[str, str]  # before it
    values: dict[ast.expr, str] = field(default_factory=dict)
    truths: dict[ast.expr, bool] = field(default_factory=dict)


@dataclass
class Recording:
    """`visits` and `trial` are of the first case. `kinds` gathers over all of them."""

    program: Program
    cases: list[Case]
    visits: list[Visit] = field(default_factory=list)
    trial: Trial | None = None
    is_cut: bool = False
    steps: int = 0
    ran: set[ast.stmt] = field(default_factory=set)  # in any case
    coverage: list[tuple[bool, set[ast.stmt]]] = field(default_factory=list)  # passed, and what ran
    kinds: dict[ast.expr | str, set[str]] = field(default_factory=lambda: defaultdict(set))
    seen: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by variable
    samples: dict[ast.expr, Any] = field(default_factory=dict)  # one value of each expression


def record(program: Program, runner: Runner, cases: list[Case]) -> Recording:
    recording = Recording(program, cases)
    nodes = list(ast.walk(program.tree))
    tree = replace(program).tree  # a second one, to be changed
    numbers = {id(node): number for number, node in enumerate(ast.walk(tree))}
    code = program.compiled(ast.fix_missing_locations(_Probes(numbers).visit(tree)))
    owners = {e: s for s in nodes if isinstance(s, ast.stmt) for e in expressions_of(s)}
    for case in cases if code else []:
        recorder = _Recorder(recording, nodes, owners)
        trial = runner.run_program(
            case,
            lambda r=recorder: program.build(code, _at_=r.at, _got_=r.got),  # type: ignore[misc]
            program.name,
            min(_STEPS, 10_000 + 60 * runner.reference_on(case).steps),
        )
        recording.steps += trial.steps
        recording.coverage.append((trial.passed, {visit.statement for visit in recorder.visits}))
        if recording.trial is None:
            recording.visits, recording.trial = recorder.visits, trial
            recording.is_cut = len(recorder.visits) >= _MOST_VISITS or trial.raised(TookTooLong)
    return recording


def expressions_of(statement: ast.AST) -> Iterator[ast.expr]:
    """Those of this statement itself, and not of the statements inside it."""
    for name, value in ast.iter_fields(statement):
        if name in ("annotation", "returns", "decorator_list", "pattern"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and not isinstance(child, ast.stmt):
                yield from [child] if isinstance(child, ast.expr) else []
                yield from expressions_of(child)


def kind_of(value: Any) -> str:
    if isinstance(value, Enum):
        return type(value).__name__
    return "function" if callable(value) and not isinstance(value, type) else type(value).__name__


def text_of_value(value: Any) -> str:
    if isinstance(value, _CONTAINERS):
        if len(value) > 60:
            return f"<a {type(value).__name__} of {len(value)} items>"
        first = next(iter(value), None)
        first = next(iter(first), None) if isinstance(first, list) else first
        if not hasattr(first, "trait_names"):  # A widget is slow to describe itself.
            return repr(value)
        return f"<a {type(value).__name__} of {len(value)} items>"
    if value is None or isinstance(value, int | float | str | range | Enum):
        return repr(value)
    return f"<a {kind_of(value)}>"


def readable(text: str) -> str:
    """A value's text for a sentence."""
    text = re.sub(r"<(\w+\.\w+): [^<>]*>", r"\1", text)
    text = text if len(text) <= 70 else f"{text[:66]} ..."
    return text[1:-1] if re.fullmatch(r"<a [\w ]+>", text) else f"`{text.replace('`', chr(39))}`"


class _Recorder:
    def __init__(
        self, recording: Recording, nodes: list[Any], owners: dict[ast.expr, ast.stmt]
    ) -> None:
        self.visits: list[Visit] = []
        self._recording, self._nodes, self._owners = recording, nodes, owners
        self._latest: dict[Any, Visit] = {}
        self._frames: dict[Any, int] = {}

    def at(self, number: int) -> bool:
        if len(self.visits) >= _MOST_VISITS:
            raise _SeenEnough
        frame, statement = sys._getframe(1), self._nodes[number]
        values = frame.f_locals if frame.f_code.co_flags & 1 else {}  # Only in a function.
        texts = dict(zip(values, map(text_of_value, values.values()), strict=True))
        visit = Visit(statement, self._frames.setdefault(frame, len(self._frames)), texts)
        if len(self.visits) < 100 or statement not in self._recording.ran:
            for name, value in values.items():
                self._recording.kinds[name].add(kind_of(value))
                self._recording.seen[name].add(texts[name])
        self._recording.ran.add(statement)
        self._latest[frame, statement] = self._latest[statement] = visit
        self.visits.append(visit)
        return True

    def got(self, number: int, value: Any) -> Any:
        node = self._nodes[number]
        statement = self._owners[node]
        self._recording.kinds[node].add(kind_of(value))
        if self._recording.trial is None or node not in self._recording.samples:
            self._recording.samples[node] = value
        if visit := self._latest.get((sys._getframe(1), statement)) or self._latest.get(statement):
            visit.values[node] = text_of_value(value)
            if value is None or isinstance(value, (int, float, str, *_CONTAINERS)):
                visit.truths[node] = bool(value)
            elif callable(value):
                visit.truths[node] = True
        return value


class _Probes(ast.NodeTransformer):
    def __init__(self, numbers: dict[int, int]) -> None:
        self._numbers = numbers

    def _call(self, name: str, node: ast.AST, *more: ast.expr) -> ast.expr:
        number = ast.Constant(self._numbers[id(node)])
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [number, *more], []), node)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Constant | ast.pattern | ast.arg):
            return node
        kept = {name: getattr(node, name, None) for name in _UNTOUCHED if hasattr(node, name)}
        for name in kept:
            setattr(node, name, None)
        self.generic_visit(node)
        vars(node).update(kept)
        if isinstance(node, ast.While):
            node.test = ast.BoolOp(ast.And(), [self._call("_at_", node), node.test])
        elif isinstance(node, ast.stmt) and not isinstance(node, ast.Global | ast.Nonlocal):
            return [ast.copy_location(ast.Expr(self._call("_at_", node)), node), node]
        elif isinstance(node, ast.expr) and _is_value(node):
            return self._call("_got_", node, node)
        return node


_UNTOUCHED = ("annotation", "returns", "decorator_list", "format_spec")


def _is_value(node: ast.expr) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    has_slice = isinstance(node, ast.Tuple) and any(isinstance(e, ast.Slice) for e in node.elts)
    is_part = isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue)
    return is_read and not is_part and not has_slice
