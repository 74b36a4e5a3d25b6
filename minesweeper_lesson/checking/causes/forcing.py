"""Finding a line that is wrong in a way that no small change mends.

One test or value at a time is forced to come out differently. If that alone makes the failing
cases pass, the line decides them. Zhang, Gupta and Gupta call this predicate switching (ICSE 2006).
"""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from ..case import Case
from ..exercise import Trial
from ..verdict import Cause
from .edit import Sites
from .experiments import Experiments, progress
from .program import Program
from .recording import Visit
from .suspicion import Suspicion
from .telling import place_of, quoted, what_it_did

_MOST_RUNS = 14  # of one test, that are tried
_MOST_FLIPS = 4


def forced_cause(lab: Experiments, theirs: Sites, ours: Sites | None) -> Cause | None:
    suspicion = Suspicion(theirs, ours, lab.runner)
    others = [case for case in lab.sample(False, 4) if case is not lab.failure.case][-2:]
    found = []
    for statement, node in _suspects(theirs, suspicion, ours):
        start, end = theirs.span(node)
        program = theirs.program.changed([(start, start, "_force_(("), (end, end, "))")])
        is_test = theirs.kinds(node) == {"bool"} or isinstance(statement, ast.If | ast.While)
        force = _flips if is_test else _other_values(ours)
        if (visit := force(lab, program, lab.failure.case)) is not None:
            mended = sum(force(lab, program, case) is not None for case in others)
            found.append((-mended, statement.lineno, visit, is_test, statement))
    if not found or -min(found)[0] < min(1, len(others)):
        return None
    *_, visit, is_test, statement = min(found, key=lambda entry: entry[:2])
    other = "come out the other way" if is_test else "give another value"
    words = [
        f"{quoted(theirs, statement.lineno)}.",
        what_it_did(theirs, statement, visit),
        f"When the check makes this line {other}, and changes nothing else, this case passes.",
    ]
    name, gist = (
        ("wrong-test", "A test decides") if is_test else ("wrong-value", "A value comes out")
    )
    place = place_of(theirs, statement.lineno)
    return Cause(name, " ".join(filter(None, words)), f"{gist} wrongly.", place, None, visit)


def _suspects(sites: Sites, suspicion: Suspicion, ours: Sites | None) -> Iterator[tuple[Any, Any]]:
    """Tests, and assignments of a value that the reference never has."""
    known = {text for v in ours.recording.visits for text in v.values.values()} if ours else set()
    compared = _compared(ours.recording.visits if ours else [])
    for statement in sites.statements:
        if statement not in sites.reached or suspicion.is_in_reference(statement):
            continue
        visits = [visit for visit in sites.recording.visits if visit.statement is statement]
        if isinstance(statement, ast.If | ast.While):
            sides = _compared(visits)
            if not isinstance(statement.test, ast.Name) and not (sides and sides <= compared):
                yield statement, statement.test
        elif isinstance(statement, ast.Assign) and sites.function_of(statement):
            value = statement.value
            is_new = {visit.values.get(value) for visit in visits} - known - {None}
            is_sum = sites.kinds(value) <= {"int", "bool"} and not suspicion.is_computed(value)
            is_worked_out = isinstance(value, ast.Call | ast.BinOp | ast.Compare | ast.BoolOp)
            is_empty = isinstance(value, ast.Call) and not value.args
            if is_worked_out and not is_empty and (is_new or is_sum):
                yield statement, value


def _compared(visits: list[Visit]) -> set[frozenset[str]]:
    """The pairs of values that were compared, where neither is written out."""
    tests = [(v, node) for v in visits for node in v.values if isinstance(node, ast.Compare)]
    pairs = [
        frozenset(v.values.get(side, "") for side in (n.left, n.comparators[0])) for v, n in tests
    ]
    return {pair for pair in pairs if "" not in pair}


def _forced(
    lab: Experiments, program: Program, case: Case, change: Callable[[int, Any], Any]
) -> tuple[Trial | None, int]:
    """The trial, and how often the place ran."""
    count = 0

    def force(value: Any) -> Any:
        nonlocal count
        count += 1
        return change(count - 1, value)

    trial = None if lab.is_spent(1.1) else next(lab.run(program, [case], _force_=force), None)
    return trial, count


def _flips(lab: Experiments, program: Program, case: Case) -> int | None:
    """The first run of the test among a few that, turned round, make the case pass."""

    def run(flipped: set[int]) -> tuple[Trial | None, int]:
        return _forced(lab, program, case, lambda at, value: not value if at in flipped else value)

    flipped: set[int] = set()
    best, count = run(flipped)
    for _ in range(_MOST_FLIPS):
        before = best
        for at in sorted(set(range(min(count, _MOST_RUNS))) - flipped):
            trial = run(flipped | {at})[0]
            if trial and trial.passed:
                return min(flipped | {at})
            if trial and best and progress(trial, best) > 0 and not trial.fault:
                best, chosen = trial, at
        if best is before:
            break
        flipped.add(chosen)
    return None


def _other_values(ours: Sites | None) -> Callable[[Experiments, Program, Case], int | None]:
    def force(lab: Experiments, program: Program, case: Case) -> int | None:
        changes: list[Any] = [
            lambda _, value, step=step: value + step if type(value) is int else value
            for step in (-1, 1, -2, 2, -3, 3, 4, 5)
        ]
        theirs: list[Any] = []
        _forced(lab, program, case, lambda _, value: theirs.append(value) or value)  # type: ignore[func-returns-value]
        if theirs and type(theirs[0]) in (list, set, dict, tuple) and ours:
            samples = lab.record(ours.program, [case]).samples.values()
            alike = {repr(value): value for value in samples if type(value) is type(theirs[0])}
            changes = [lambda *_, value=value: deepcopy(value) for value in alike.values()]
        elif not theirs or type(theirs[0]) is not int:
            return None
        trials = (_forced(lab, program, case, change)[0] for change in changes[:10])
        return 0 if any(trial and trial.passed for trial in trials) else None

    return force
