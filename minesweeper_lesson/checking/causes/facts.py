"""What was seen in the learner's code as it ran, for a mistake that no small change mends."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from ...guard.fault import TookTooLong
from ..exercise import Trial
from ..verdict import Cause
from .edit import Sites, is_print
from .errors import explain_error
from .program import FILE, changed_by
from .recording import Visit, expressions_of
from .telling import place_of, quoted, values_in, what_it_did

NUMBERS = {"int", "float", "bool"}


def facts_of(sites: Sites, trial: Trial) -> Iterator[Cause]:
    """Where the failure comes about. The mistake may lie on an earlier line."""
    for find in (_endless_loop, _endless_recursion, _error, _changed_argument, _wrong_result):
        yield from find(sites, trial)
    yield from _shared_state(sites, trial)
    yield from _unused_parameter(sites, trial)


def fact(sites: Sites, node: Any, name: str, text: str, gist: str = "", visit: int = 0) -> Cause:
    line = node.lineno
    return Cause(
        name, f"{quoted(sites, line)}. {text}", gist or text, place_of(sites, line), None, visit
    )


def values_seen(sites: Sites) -> Iterator[tuple[Visit, Any]]:
    for visit in sites.recording.visits:
        if not is_print(visit.statement):
            yield from [(visit, node) for node in visit.values]


def _endless_loop(sites: Sites, trial: Trial) -> Iterator[Cause]:
    if not trial.raised(TookTooLong):
        return
    late = sites.recording.visits[-150:]
    loops = [visit.statement for visit in late]
    for loop in dict.fromkeys(n for n in loops if isinstance(n, ast.While | ast.For)):
        rounds = [v for v in sites.recording.visits if v.statement is loop][:-1]
        rounds = [v for v in rounds if v.call == rounds[-1].call]
        if (
            isinstance(loop, ast.For)
            or len(rounds) < 3
            or any(False in [v.truths.get(loop.test)] for v in rounds)
        ):
            continue
        names = [n.id for n in ast.walk(loop.test) if getattr(n, "id", "") in rounds[-1].variables]  # type: ignore[attr-defined]
        histories = {name: {v.variables.get(name) for v in rounds[-6:]} for name in names}
        fixed = [n for n, seen in histories.items() if len(seen) == 1 and "<a " not in str(seen)]
        text = f"Its test was still true after {len(rounds)} rounds, and the code did not end."
        if names and fixed == list(histories):
            text += (
                f" In the last rounds nothing in the test changed: {values_in(sites, rounds[-1])}."
            )
        blamed: ast.stmt = loop
        jumps = [v.statement for v in late[-30:] if isinstance(v.statement, ast.Continue)]
        if len(jumps) > 1 and fixed == list(histories) and sites.loops_around(jumps[0])[0] is loop:
            line = place_of(sites, loop.lineno).number
            text, blamed = f"This goes back to line {line} in each round. {text}", jumps[0]
        yield fact(sites, blamed, "never-ends", text, "A loop does not end.", 1)


def _endless_recursion(sites: Sites, trial: Trial) -> Iterator[Cause]:
    if not trial.raised(RecursionError) or not trial.fault:
        return
    calls = [n for n in sites.expressions if isinstance(n, ast.Call)]
    for node in calls:
        function = sites.function_of(node)
        if (
            function
            and sites.code(node.func).split(".")[-1] == function.name
            and sites.statement_of(node) in sites.reached
        ):
            starts = [
                v for v in sites.recording.visits if sites.function_of(v.statement) is function
            ]
            firsts = list({v.call: v for v in reversed(starts)}.values())[::-1]
            states = [tuple(visit.variables.items()) for visit in firsts]
            text = f"`{function.name}` calls itself here, and went deeper than Python allows."
            if not trial.case.heavy and len(set(states)) < len(states):
                text += " It was called again with the very same values."
            name = "still-recursive" if trial.case.heavy else "runaway-recursion"
            yield fact(sites, node, name, text, "The calls go deeper than Python allows.")


def _error(sites: Sites, trial: Trial) -> Iterator[Cause]:
    if trial.raised(TookTooLong):
        return
    own, visits = sites.recording.trial, sites.recording.visits
    meaning = explain_error(trial.fault) if trial.fault else None
    if (
        not (meaning and own and own.fault and own.fault.places and visits)
        or sites.recording.is_cut
    ):
        return
    line = next((p.number for p in own.fault.places[::-1] if p.filename == FILE), 0)
    here = [v for v in visits if v.statement.lineno <= line <= (v.statement.end_lineno or 0)]
    if own.fault.kind is trial.fault.kind and here:  # type: ignore[union-attr]
        visit = max(reversed(here), key=lambda v: v.statement.lineno)
        known = values_in(sites, visit)
        text = f"The error came here{known and ', with '}{known}. {meaning.text}"
        count = sum(v.statement is visit.statement for v in visits)
        yield fact(sites, visit.statement, meaning.name, text, meaning.gist, count - 1)


def _shared_state(sites: Sites, trial: Trial) -> Iterator[Cause]:
    yield from _shared_by_a_class(sites)
    for visit in sites.recording.visits:
        name = re.split(r"[.\[]", changed_by(visit.statement))[0]
        function = sites.function_of(visit.statement)
        declared = [
            n.names for n in ast.walk(function or visit.statement) if isinstance(n, ast.Global)
        ]
        is_outside = name in sites.program.names and name not in sites.variables(function)
        if function and (is_outside or any(name in names for names in declared)):
            text = f"This changes `{name}`, which lives outside the function. All calls share it."
            yield fact(sites, visit.statement, "keeps-state", text, "All calls share one object.")


def _shared_by_a_class(sites: Sites) -> Iterator[Cause]:
    stores = {changed_by(node) for node in sites.statements if isinstance(node, ast.Assign)}
    changed = {changed_by(node).partition("[")[0] for node in sites.reached}
    for node in sites.statements:
        is_made_once = isinstance(node, ast.Assign) and type(sites.parent[node]) is ast.ClassDef
        name = changed_by(node)
        can_change = is_made_once and sites.kinds(vars(node)["value"]) & {"list", "set", "dict"}
        if can_change and f"self.{name}" in changed - stores:
            text = f"This makes one `{name}` for the whole class, and a method changes it."
            yield fact(sites, node, "keeps-state", text, "All objects of a class share a value.")


def _changed_argument(sites: Sites, trial: Trial) -> Iterator[Cause]:
    visits = [visit for visit in sites.recording.visits if sites.function_of(visit.statement)]
    if not trial.changed or not visits:
        return
    names = [a.arg for a in sites.function_of(visits[0].statement).args.args]
    name = dict(zip(trial.case.facts, names, strict=False)).get(trial.changed[0], "")
    own = [visit for visit in visits if visit.call == visits[0].call]
    for visit, following in zip(own, [*own[1:], None], strict=True):
        is_rebound = name in map(ast.unparse, getattr(visit.statement, "targets", []))
        if is_rebound or not following:
            return
        if following.variables.get(name) != visit.variables.get(name):
            text = (
                f"This changes `{name}`, which is the caller's own object and should only be read."
            )
            yield fact(sites, visit.statement, "changes-argument", text, "An argument is changed.")


def _wrong_result(sites: Sites, trial: Trial) -> Iterator[Cause]:
    visits = [visit for visit in sites.recording.visits if sites.function_of(visit.statement)]
    is_call = trial.case.code.rpartition("\n")[2].startswith(f"{sites.program.name}(")
    if trial.fault or not visits or not is_call or sites.recording.is_cut:
        return
    own = [visit for visit in visits if visit.call == visits[0].call]
    last = next((v.statement for v in own[::-1] if v.statement in sites.statements), None)
    if last is None:
        return
    if trial.actual is None and not isinstance(last, ast.Return):
        text = "After this line the function ended with no `return`, so it gave back `None`."
        name = "prints-instead-of-returning" if is_print(last) else "no-return"
        yield fact(sites, last, name, text, "The function ends with no `return`.")
    elif isinstance(last, ast.Return) and (loops := sites.loops_around(last)):
        can_skip = any(type(node) is ast.Continue for node in ast.walk(loops[0]))
        if loops[0].body[-1] is last and not can_skip:
            text = "This `return` ends the function in the first round of the loop."
            yield fact(sites, last, "returns-in-loop", text)
    if isinstance(last, ast.Return) and trial.actual is not None and _is_other_type(trial):
        text = f"{what_it_did(sites, last, 0)} That is not the type of value that is asked for."
        yield fact(sites, last, "wrong-type", text.strip(), "The result is of another type.")


def _is_other_type(trial: Trial) -> bool:
    if trial.misshapen:
        return bool(trial.misshapen.args[0] == "wrong-type")
    kinds = {type(trial.actual).__name__, type(trial.expected).__name__}
    return (
        len(kinds) == 2
        and not kinds <= NUMBERS
        and trial.expected is not None
        and "Raised" not in kinds
    )


def _unused_parameter(sites: Sites, trial: Trial) -> Iterator[Cause]:
    for function in sites.tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == sites.program.name:
            inside = [s for s in sites.statements if function in sites.around(s)]
            read = {getattr(e, "id", "") for s in inside for e in expressions_of(s)}
            for name in [a.arg for a in function.args.args if a.arg not in read]:
                text = f"The function never reads its parameter `{name}`."
                yield fact(sites, function, "ignores-parameter", text, "A parameter is never read.")
