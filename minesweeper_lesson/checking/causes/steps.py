"""The first wrong step: the line that put a wrong value into the result.

The idea is that of Ko and Myers' Whyline. It is read from a recorded run of the failing case.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum

from ...language import _
from ..exercise import Trial
from ..verdict import Cause, Raised
from .analysis import LOOPS, Analysis, is_print
from .differences import is_collection, is_grid, wrong_cells, wrong_keys
from .experiments import Experiments
from .items import additions, items_of, same_items
from .program import changed_by
from .recording import Opaque, Visit, copy_of, expressions_of, shown
from .telling import at_fault, is_plain, line_of, main_part, seen, visits_of, what_it_did

_MOST_SUSPECTS = 3  # With more, the passing cases only stop early.
_MOST_CASES = 10  # on each side of a comparison


def wrong_step(analysis: Analysis, trial: Trial) -> Cause | None:
    """Where the wrong part of the result came from."""
    if analysis.recording.is_cut or trial.fault:
        return None
    for find in (_changed_argument, _no_result, _extra_item, _lost_item, _wrong_cell, _returned):
        if cause := find(analysis, trial):
            return cause
    return None


def _changed_argument(analysis: Analysis, trial: Trial) -> Cause | None:
    before = [copy_of(trial.case.facts[name]) for name in trial.changed]
    for change in analysis.recording.changes:
        is_rebound = change.name in map(ast.unparse, getattr(change.visit.statement, "targets", []))
        if change.old in before and not is_rebound:
            text = _("Line {line} changes `{name}`, which is the caller's own object.")
            text = text.format(line=line_of(analysis, change.visit.statement), name=change.name)
            gist = _("The code changes an argument that it should only read.")
            return at_fault(analysis, change.visit, "changes-argument", text, gist)
    return None


def _last_visit(analysis: Analysis, trial: Trial) -> Visit | None:
    """The last statement of the answer's own call, where the case's result is what that returns."""
    visits = [
        visit for visit in analysis.recording.visits if visit.statement in analysis.statements
    ]
    visits = [visit for visit in visits if analysis.function_of(visit.statement)]
    if not visits or not trial.case.code.rpartition("\n")[2].startswith(
        f"{analysis.program.name}("
    ):
        return None
    return [visit for visit in visits if visit.call == visits[0].call][-1]


def _no_result(analysis: Analysis, trial: Trial) -> Cause | None:
    last = _last_visit(analysis, trial)
    if trial.actual is not None or isinstance(trial.expected, Raised) or last is None:
        return None
    line, gist = line_of(analysis, last.statement), _("The function ends with no value to return.")
    own = [visit for visit in analysis.recording.visits if visit.call == last.call]
    is_bare = isinstance(last.statement, ast.Return) and last.statement.value is None
    if is_bare and len(own) > 1 and is_print(own[-2].statement):
        last = own[-2]
    if is_print(last.statement):
        text = _("`print` shows a value. The caller gets only what is returned.")
        return at_fault(analysis, last, "prints-instead-of-returning", text, text)
    if isinstance(last.statement, ast.Return):
        return seen(
            analysis, last, "no-return", _("Line {line} returned `None`.").format(line=line), gist
        )
    text = _("After line {line}, the function ended with no `return`.").format(line=line)
    return seen(analysis, last, "no-return", text, gist)


def _extra_item(analysis: Analysis, trial: Trial) -> Cause | None:
    if not (is_collection(trial.actual) and is_collection(trial.expected)):
        return None
    extra = [(c, item) for c, item in additions(analysis, trial) if item not in trial.expected]
    if not extra:
        return None
    change, item = min(extra, key=lambda pair: shown(pair[1]))  # the one that the verdict names
    text = _("Line {line} put `{item}` into `{name}`.")
    line = line_of(analysis, change.visit.statement)
    text = text.format(line=line, item=shown(item), name=change.name)
    return seen(analysis, change.visit, "extra-item", text, _("The result has an item too many."))


def _lost_item(analysis: Analysis, trial: Trial) -> Cause | None:
    if not (is_collection(trial.actual) and is_collection(trial.expected)):
        return None
    missing = [item for item in trial.expected if item not in trial.actual]
    last = {change.name: items_of(change.new) for change in analysis.recording.changes}
    for change in reversed(analysis.recording.changes):
        old, new = items_of(change.old), items_of(change.new)
        is_result = new is not None and same_items(last[change.name] or [], list(trial.actual))
        for item in missing if old and is_result and trial.actual else []:
            if item in (old or []) and item not in (new or []):
                text = _("`{item}` was in `{name}` until line {line}.")
                line = line_of(analysis, change.visit.statement)
                text = text.format(line=line, item=shown(item), name=change.name)
                return seen(analysis, change.visit, "lost-item", text, _("An item is lost again."))
    return None


def _wrong_cell(analysis: Analysis, trial: Trial) -> Cause | None:
    if not (is_grid(trial.actual) and is_grid(trial.expected)):
        return None
    last = {change.name: change.new for change in analysis.recording.changes}
    for row, col in list(wrong_cells(trial.actual, trial.expected))[:1]:
        for change in reversed(analysis.recording.changes):
            with suppress(LookupError, TypeError):
                old, new = change.old[row][col], change.new[row][col]
                if old != new and last[change.name] == trial.actual:
                    text = _("Line {line} changed it from `{old}` to `{new}`.")
                    line = line_of(analysis, change.visit.statement)
                    text = text.format(line=line, old=shown(old), new=shown(new))
                    return seen(analysis, change.visit, "wrong-cell", text, _("A cell is wrong."))
    return None


def _returned(analysis: Analysis, trial: Trial) -> Cause | None:
    """For a number or a word: the line that last changed it, or the test that led to it."""
    last = _last_visit(analysis, trial)
    is_small = type(trial.actual) in (int, float, str, bool) or isinstance(trial.actual, Enum)
    if not (last and isinstance(last.statement, ast.Return) and (is_small or trial.misshapen)):
        return _last_stored(analysis, trial)
    gist, name = (
        _("The function returns a wrong value."),
        analysis.code(last.statement.value or last.statement),
    )
    changes = [c for c in analysis.recording.changes if (c.name, c.visit.call) == (name, last.call)]
    if changes and is_plain(changes[-1].new):
        step = changes[-1].visit
        text = _("`{name}` became `{value}` on line {line}, and that was returned.")
        line = line_of(analysis, step.statement)
        text = text.format(name=name, value=shown(changes[-1].new), line=line)
        return seen(analysis, step, "wrong-result", text, gist)
    if cause := missing_row(analysis, [last]) or _no_test_held(analysis, last):
        return cause
    step = last
    if isinstance(last.statement.value, ast.Constant | ast.Attribute | ast.UnaryOp):
        own = [visit for visit in analysis.recording.visits if visit.call == last.call]
        if len(own) < 2 or analysis.parent[last.statement] is not own[-2].statement:
            return None  # Nothing else returned first, so no one test led here.
        step = own[-2]
    text = what_it_did(analysis, step.statement, visits_of(analysis, step.statement).index(step))
    return seen(analysis, step, "wrong-result", text, gist) if text else None


def missing_row(analysis: Analysis, visits: list[Visit]) -> Cause | None:
    """One of these steps looks for a key that a table of the learner's does not have."""
    for visit in visits:
        for table, key in _lookups_in(visit.statement):
            rows, sought = visit.values.get(table), visit.values.get(key, Opaque(""))
            stores = [
                each for each in analysis.statements if changed_by(each).split("[")[0] == table.id
            ]
            is_written_out = len(stores) == 1 and type(main_part(stores[0])) is ast.Dict
            if is_written_out and type(rows) is dict and is_plain(sought) and sought not in [*rows]:
                text = _("`{table}` has no row for `{key}`, which line {line} looks up.")
                text = text.format(table=table.id, key=shown(sought), line=line_of(analysis, key))
                return at_fault(analysis, stores[0], "missing-row", text, _("A table lacks a row."))
    return None


def _lookups_in(statement: ast.stmt) -> Iterator[tuple[ast.Name, ast.expr]]:
    for node in expressions_of(statement):
        match node:
            case ast.Subscript(ast.Name() as table, key):
                yield table, key
            case ast.Call(ast.Attribute(ast.Name() as table, "get"), [key, *_]):
                yield table, key


def _no_test_held(analysis: Analysis, last: Visit) -> Cause | None:
    """A yes or no that is given at the end, after a row of tests that were all false."""
    own = [visit for visit in analysis.recording.visits if visit.call == last.call]
    tests = [visit for visit in own if isinstance(visit.statement, ast.If)]
    value = getattr(main_part(last.statement), "value", None)
    if type(value) is not bool or not tests or any(isinstance(v.statement, LOOPS) for v in own):
        return None
    if any(test.values.get(main_part(test.statement), True) for test in tests):
        return None
    text = _("None of your tests catches this case, so line {line} returned `{value}`.")
    text = text.format(line=line_of(analysis, last.statement), value=value)
    return at_fault(analysis, last, "missing-case", text, _("No test catches this case."))


def _last_stored(analysis: Analysis, trial: Trial) -> Cause | None:
    """For a dictionary: the line that stored the first of its wrong values."""
    if type(trial.actual) is not dict or type(trial.expected) is not dict:
        return None
    for key in wrong_keys(trial.actual, trial.expected)[:1]:
        for change in reversed(analysis.recording.changes):
            old, new = (each.get(key) if type(each) is dict else None for each in change[2:4])
            if old != new == copy_of(trial.actual[key]):
                text = _("Line {line} stored that value.")
                text = text.format(line=line_of(analysis, change.visit.statement))
                gist = _("The function returns a wrong value.")
                return seen(analysis, change.visit, "wrong-result", text, gist)
    return None


def failing_line(analysis: Analysis, experiments: Experiments) -> Cause | None:
    """A line that runs in every failing case, and in no passing one, as Hypothesis looks for."""
    others = experiments.sample(False, _MOST_CASES)
    failing = [experiments.failure.case, *[c for c in others if c is not experiments.failure.case]]
    passing = experiments.sample(True, _MOST_CASES)
    if min(len(passing), len(failing)) < 2:
        return None
    suspects = analysis.reached - experiments.record(analysis.program, passing).ran
    for case in failing[1:]:
        if suspects:
            suspects &= experiments.record(analysis.program, [case]).ran
    steps = [node for node in analysis.statements if node in suspects and not is_print(node)]
    if not 0 < len(steps) <= _MOST_SUSPECTS:
        return None
    text = _("Line {line} ran in {wrong} wrong cases, and in none of {right} right ones.")
    text = text.format(line=line_of(analysis, steps[0]), wrong=len(failing), right=len(passing))
    return at_fault(analysis, steps[0], "wrong-branch", text, _("One branch of the code is wrong."))


def first_loop(analysis: Analysis) -> Cause | None:
    for visit in analysis.recording.visits:
        function = analysis.function_of(visit.statement)
        if function and isinstance(visit.statement, LOOPS):
            return at_fault(analysis, visit, "", "", "")
    return None
