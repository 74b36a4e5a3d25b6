"""The first wrong step: the line that put a wrong value into the result, or into an object's state.

The idea is that of Ko and Myers' Whyline. It is read from a recorded run of the failing case.
"""

import ast
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import Any

from ...language import _
from ..exercise import Invariant, Trial
from ..runner import Runner
from ..verdict import Cause, Raised
from .analysis import LOOPS, Analysis, is_print
from .differences import is_collection, is_grid, wrong_cells, wrong_keys
from .experiments import Experiments
from .recording import Change, Visit, copy_of, shown
from .telling import at_fault, is_plain, line_of, seen, visits_of, what_it_did

_MOST_SUSPECTS = 3  # With more, the passing cases only stop early.
_MOST_CASES = 10  # on each side of a comparison


def broken_invariant(analysis: Analysis, trial: Trial, invariants: list[Invariant]) -> Cause | None:
    """A right answer may put an item in and take it out again, so only one that stayed counts."""
    for change, item in _additions(analysis, trial):
        for rule in invariants:
            if _breaks(rule, trial, item):
                text = _("Line {line} put it into `{name}`. What should keep it out?")
                text = text.format(line=line_of(analysis, change.visit.statement), name=change.name)
                message = _(rule.message).format(item=shown(item))
                gist = _("An item that breaks a rule was put into the result.")
                return at_fault(analysis, change.visit, rule.name, f"{message} {text}", gist)
    return None


def invariant_in_result(trial: Trial, invariants: list[Invariant]) -> Cause | None:
    """The same from the result alone, where no line can be named."""
    items = trial.actual if is_collection(trial.actual) else []
    for item in sorted(map(copy_of, items), key=repr):
        for rule in invariants:
            if _breaks(rule, trial, item):
                gist = _("An item that breaks a rule was put into the result.")
                return Cause(rule.name, _(rule.message).format(item=shown(item)), gist)
    return None


def _breaks(rule: Invariant, trial: Trial, item: Any) -> bool:
    try:
        return not rule.allows(trial, item)
    except Exception:  # The item is not of the kind that the rule speaks of.
        return False


def _additions(analysis: Analysis, trial: Trial) -> Iterator[tuple[Change, Any]]:
    """Each item that went into the result and stayed there, in the order that they went in."""
    changes = [change for change in analysis.recording.changes if _items(change.new) is not None]
    last = {change.name: _items(change.new) or [] for change in changes}
    if trial.fault:  # There is no result, unless it is an argument that the code fills.
        names = _judged_parameters(analysis, trial)
    else:
        result = _items(copy_of(trial.actual))
        names = {name for name, items in last.items() if result and _same_items(items, result)}
    for change in changes:
        for item in _items(change.new) or [] if change.name in names else []:
            if item not in (_items(change.old) or []) and item in last[change.name]:
                yield change, item


def _judged_parameters(analysis: Analysis, trial: Trial) -> set[str]:
    judged = trial.case.code.rpartition("\n")[2].split(", ")
    for function in analysis.tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == analysis.program.name:
            pairs = zip(trial.case.facts, function.args.args, strict=False)
            return {theirs.arg for ours, theirs in pairs if ours in judged}
    return set()


def _items(value: Any) -> list[Any] | None:
    if type(value) in (set, frozenset):
        return sorted(value, key=repr)
    return list(value) if type(value) in (list, deque) else None


def _same_items(one: list[Any], other: list[Any]) -> bool:
    return all(item in other for item in one) and all(item in one for item in other)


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
    extra = [(c, item) for c, item in _additions(analysis, trial) if item not in trial.expected]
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
    last = {change.name: _items(change.new) for change in analysis.recording.changes}
    for change in reversed(analysis.recording.changes):
        old, new = _items(change.old), _items(change.new)
        is_result = new is not None and _same_items(last[change.name] or [], list(trial.actual))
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
    step = last
    if isinstance(last.statement.value, ast.Constant | ast.Attribute | ast.UnaryOp):
        own = [visit for visit in analysis.recording.visits if visit.call == last.call]
        if len(own) < 2 or analysis.parent[last.statement] is not own[-2].statement:
            return None  # Nothing else returned first, so no one test led here.
        step = own[-2]
    text = what_it_did(analysis, step.statement, visits_of(analysis, step.statement).index(step))
    return seen(analysis, step, "wrong-result", text, gist) if text else None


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


def wrong_state(analysis: Analysis, trial: Trial, runner: Runner) -> Cause | None:
    """For a case of several steps: the first after which it goes wrong, and what that changed."""
    step = first_wrong_statement(trial, runner) if not analysis.recording.is_cut else None
    if step is None:
        return None
    lines = range(step.lineno, (step.end_lineno or 0) + 1)
    changes = [
        c for c in analysis.recording.changes if c.visit.case_line in lines and is_plain(c.new)
    ]
    changes = [c for c in changes if c.name.startswith("self.") and is_plain(c.old)]
    first = _("It first goes wrong with `{step}`.").format(step=ast.unparse(step))
    gist = _("One step leaves the object in a wrong state.")
    if len({change.name for change in changes}) != 1:  # Of several, some are right.
        calls = [node for node in ast.parse(trial.case.code).body[:-1] if type(node) is ast.Expr]
        return Cause("wrong-state", first, gist) if len(calls) > 1 else None
    change = changes[0]
    text = _("Line {line} changed `{name}` from `{old}` to `{new}`.").format(
        line=line_of(analysis, change.visit.statement),
        name=change.name,
        old=shown(change.old),
        new=shown(change.new),
    )
    return seen(analysis, change.visit, "wrong-state", f"{first} {text}", gist)


def first_wrong_statement(trial: Trial, runner: Runner) -> ast.stmt | None:
    """Cut the case short after each of its calls in turn, and see whether it is still right."""
    *steps, result = ast.parse(trial.case.code).body
    if trial.case.accepts or not all(isinstance(step, ast.Assign | ast.Expr) for step in steps):
        return None
    was_right = False
    for count in range(1, len(steps) + 1):
        short = replace(trial.case, code="\n".join(map(ast.unparse, [*steps[:count], result])))
        try:
            is_right = runner.run(short, steps=runner.few_steps(trial.case)).passed
        except ValueError:  # The result needs a name that a later step gives.
            continue
        if was_right and not is_right and isinstance(steps[count - 1], ast.Expr):
            return steps[count - 1]
        if not is_right:
            return None
        was_right = True
    return None
