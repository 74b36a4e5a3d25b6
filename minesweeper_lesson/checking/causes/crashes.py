"""Code that does not come to its end: an error, an endless loop or endless recursion."""

import ast
import re
from typing import Any

from ...guard.fault import TookTooLong
from ...language import _
from ..exercise import Trial
from ..verdict import Cause
from .analysis import Analysis
from .errors import explain_error
from .program import FILE
from .recording import Change, Opaque, Visit, expressions_of, kind_of, shown
from .telling import at_fault, is_plain, line_of, main_part, paragraph, seen, values_in, visits_of

_LATE = 6  # rounds of a loop that are looked at


def why_it_stopped(analysis: Analysis, trial: Trial) -> Cause | None:
    if trial.raised(TookTooLong):
        return _endless_loop(analysis)
    if trial.raised(RecursionError):
        return _endless_recursion(analysis, trial)
    return _error(analysis, trial)


def _endless_loop(analysis: Analysis) -> Cause | None:
    late = [visit.statement for visit in analysis.recording.visits[-150:]]
    gist = _("A loop does not end.")
    for loop in dict.fromkeys(node for node in late if isinstance(node, ast.While)):
        rounds = visits_of(analysis, loop)[:-1]
        rounds = [visit for visit in rounds if visit.call == rounds[-1].call]
        if len(rounds) < _LATE or not all(visit.values.get(loop.test, True) for visit in rounds):
            continue
        line = line_of(analysis, loop)
        text = _("The loop on line {line} was still running at the limit.").format(line=line)
        earlier = [visit.variables for visit in rounds[:-1]]
        values = values_in(analysis, rounds[-1])
        if rounds[-1].variables in earlier and values:
            text = _("The loop on line {line} goes in circles: it comes back to {values}.")
            text = text.format(line=line, values=values)
        return seen(analysis, rounds[1], "never-ends", text, gist)
    return None


def _endless_recursion(analysis: Analysis, trial: Trial) -> Cause | None:
    firsts = {visit.call: visit for visit in reversed(analysis.recording.visits)}
    calls = [visit for visit in reversed(firsts.values()) if analysis.function_of(visit.statement)]
    gist = _("The calls go deeper than Python allows.")
    visits, earlier = analysis.recording.visits, []
    for first in calls:
        function = analysis.function_of(first.statement)
        small = {n: v for n, v in first.variables.items() if type(v) in (int, tuple)}
        is_recursive = (
            sum(analysis.function_of(each.statement) is function for each in calls) > _LATE
        )
        caller = visits[visits.index(first) - 1]
        if (function, small) in earlier and small and is_recursive and _calls(caller, function):
            text = _(
                "`{function}` is called for `{values}` again and again. What should stop that?"
            )
            values = ", ".join(f"{name} = {shown(value)}" for name, value in small.items())
            text = text.format(function=function.name, values=values)
            return seen(analysis, caller, "runaway-recursion", text, gist)
        earlier.append((function, small))
    return None


def _calls(visit: Visit, function: ast.FunctionDef) -> bool:
    called = [
        ast.unparse(n.func) for n in expressions_of(visit.statement) if isinstance(n, ast.Call)
    ]
    return function.name in [name.rpartition(".")[2] for name in called]


def _error(analysis: Analysis, trial: Trial) -> Cause | None:
    own = analysis.recording.trial
    meaning = explain_error(trial.fault) if trial.fault else None
    if not (meaning and trial.fault and own and own.raised(trial.fault.kind) and own.fault):
        return None
    if not own.fault.places or own.fault.places[-1].filename != FILE:
        return None
    line = own.fault.places[-1].number
    here = [
        v for v in analysis.recording.visits if v.statement.lineno <= line <= _end_of(v.statement)
    ]
    if not here:
        return None
    visit = max(reversed(here), key=lambda each: each.statement.lineno)
    culprit = _culprit(visit, own.fault.span, own.fault.text)
    if culprit is not None:
        value = visit.values[culprit]
        text = _("Line {line} stopped because `{code}` was `{value}`.")
        text = text.format(
            line=line_of(analysis, culprit), code=analysis.code(culprit), value=shown(value)
        )
        origin = _origin(analysis, visit, culprit)
        if origin and origin.statement is not visit.statement:
            source = _("That value comes from line {line}.")
            source = source.format(line=line_of(analysis, origin.statement))
            return seen(
                analysis,
                origin,
                meaning.name,
                paragraph([text, source, meaning.text]),
                meaning.gist,
            )
    elif values := values_in(analysis, visit):
        text = _("Line {line} stopped, with {values}.")
        text = text.format(line=line_of(analysis, visit.statement), values=values)
    else:
        text = ""
    tell = at_fault if meaning.place else seen
    return tell(analysis, visit, meaning.name, paragraph([text, meaning.text]), meaning.gist)


def _end_of(statement: Any) -> int:
    """Its last line, or for a block that of its head."""
    body = getattr(statement, "body", None)
    return int(max(statement.lineno, body[0].lineno - 1) if body else statement.end_lineno)


def _culprit(visit: Visit, span: tuple[int | None, ...], message: str) -> ast.expr | None:
    """The operand of the failing expression that the error is about, if only one can be meant."""
    nodes = [node for node in expressions_of(visit.statement) if _span_of(node) == span]
    failing = nodes[0] if nodes and nodes[0] not in visit.values else None
    if (
        failing is None
        or isinstance(getattr(failing, "ctx", None), ast.Store)
        and not isinstance(failing, ast.Subscript | ast.Attribute)
    ):
        is_unpacked = "unpack" in message or "not iterable" in message
        operands = [main_part(visit.statement)] if is_unpacked else []
    else:
        operands = list(ast.iter_child_nodes(failing))
    operands = [each for each in operands if is_plain(visit.values.get(each, Opaque("")))]
    if isinstance(failing, ast.Subscript) and re.search("out of range", message):
        return failing.slice if failing.slice in operands else None
    if "values to unpack" not in message:
        words = re.findall(r"\w+", message)
        operands = [each for each in operands if kind_of(visit.values[each]) in words]
    return operands[0] if len(operands) == 1 else None


def _span_of(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def _origin(analysis: Analysis, visit: Visit, node: ast.expr) -> Visit | None:
    """The step that made this value, followed back through variables and containers."""
    value, name, visits = visit.values[node], analysis.code(node), analysis.recording.visits
    earlier = visits[: visits.index(visit)]
    changes = [change for change in analysis.recording.changes if change.visit in earlier]
    for other in reversed(earlier):
        if other.call != visit.call and not name.startswith("self."):
            continue
        statement = other.statement
        is_loop = isinstance(statement, ast.For) and name in map(
            ast.unparse, ast.walk(statement.target)
        )
        if is_loop or any(c.visit is other and c.name == name for c in changes):
            return _put_in(changes, main_part(statement), value) or other
    return _put_in(changes, node, value)


def _put_in(changes: list[Change], source: Any, value: Any) -> Visit | None:
    """Where the value went into the container that `source` takes it from."""
    names = {ast.unparse(node) for node in ast.walk(source)} if source else set()
    for change in changes:
        if change.name in names and _holds(change.new, value) and not _holds(change.old, value):
            return change.visit
    return None


def _holds(container: Any, value: Any) -> bool:
    is_container = hasattr(container, "__iter__") and not isinstance(container, str | range)
    return is_container and any(type(item) is type(value) and item == value for item in container)
