"""The items of a resulting set or list: which line put each in, and whether it may be there."""

import ast
from collections import deque
from collections.abc import Iterator
from typing import Any

from ...language import _
from ..exercise import Invariant, Trial
from ..verdict import Cause
from .analysis import Analysis
from .differences import is_collection
from .recording import Change, Visit, copy_of, shown
from .telling import at_fault, line_of


def broken_invariant(analysis: Analysis, trial: Trial, invariants: list[Invariant]) -> Cause | None:
    """A right answer may put an item in and take it out again, so only one that stayed counts."""
    for change, item in additions(analysis, trial):
        if cause := _first_broken(invariants, trial, item):
            guard = _guard_of(analysis, change.visit)
            if guard:
                text = _("The test on line {line} let it through, into `{name}`.")
            else:
                text = _("Line {line} put it into `{name}`. What should keep it out?")
            step = guard or change.visit
            text = text.format(line=line_of(analysis, step.statement), name=change.name)
            return at_fault(analysis, step, cause.name, f"{cause.text} {text}", cause.gist)
    return None


def _guard_of(analysis: Analysis, step: Visit) -> Visit | None:
    """The run of the `if` whose block holds this step. An earlier one may ask something else."""
    visits, choice = analysis.recording.visits, analysis.parent[step.statement]
    for visit in reversed(visits[: visits.index(step)]) if isinstance(choice, ast.If) else []:
        if visit.statement is choice and visit.call == step.call:
            return visit
    return None


def invariant_in_result(trial: Trial, invariants: list[Invariant]) -> Cause | None:
    """The same from the result alone, where no line can be named."""
    items = trial.actual if is_collection(trial.actual) else []
    for item in sorted(map(copy_of, items), key=repr):
        if cause := _first_broken(invariants, trial, item):
            return cause
    return None


def _first_broken(invariants: list[Invariant], trial: Trial, item: Any) -> Cause | None:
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


def additions(analysis: Analysis, trial: Trial) -> Iterator[tuple[Change, Any]]:
    """Each item that went into the result and stayed there, in the order that they went in."""
    changes = [change for change in analysis.recording.changes if items_of(change.new) is not None]
    last = {change.name: items_of(change.new) or [] for change in changes}
    if trial.fault:  # There is no result, unless it is an argument that the code fills.
        names = _judged_parameters(analysis, trial)
    else:
        result = items_of(copy_of(trial.actual))
        names = {name for name, items in last.items() if result and same_items(items, result)}
    for change in changes:
        for item in items_of(change.new) or [] if change.name in names else []:
            if item not in (items_of(change.old) or []) and item in last[change.name]:
                yield change, item


def _judged_parameters(analysis: Analysis, trial: Trial) -> set[str]:
    judged = trial.case.code.rpartition("\n")[2].split(", ")
    for function in analysis.tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == analysis.program.name:
            pairs = zip(trial.case.facts, function.args.args, strict=False)
            return {theirs.arg for ours, theirs in pairs if ours in judged}
    return set()


def items_of(value: Any) -> list[Any] | None:
    if type(value) in (set, frozenset):
        return sorted(value, key=repr)
    return list(value) if type(value) in (list, deque) else None


def same_items(one: list[Any], other: list[Any]) -> bool:
    return all(item in other for item in one) and all(item in one for item in other)
