"""A repair in words: the learner's own line, and what it did. Never the change itself."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from ...guard.fault import Place
from ..verdict import Cause
from .edit import Edit, Sites
from .narrowing import narrowed
from .program import FILE
from .recording import Recording, Visit, expressions_of, readable
from .search import Repair


@cache
def _kinds() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))


def is_plain(cause: Cause) -> bool:
    return cause.name in _kinds()["plain"]


def tell(repair: Repair, sites: Sites, after: Recording) -> Cause:
    """`after` is the failing case once the first change is made."""
    edit, statement = repair.edits[0], sites.statement_of(repair.edits[0].node)
    why = (_kinds()["plain"] | _kinds()["other"])[edit.kind]
    why = why if edit.part or "{part}" not in why else ""
    said = why.replace("{part}", f"`{' '.join(edit.part.split())}`")
    number = _first_wrong_visit(sites.recording, after, statement)
    if _is_gap(edit):
        words = [_gap(sites, edit, statement), said, _state_at(sites, edit, statement, number)]
    else:
        did = what_it_did(sites, statement, number, edit.node)
        words = [f"{quoted(sites, edit.node.lineno)}.", did, said]
    text = " ".join(filter(None, [*words, _proof(repair, sites)]))
    repaired = repair.programs[-1].source.rstrip() + "\n" if repair.is_whole else None
    place = place_of(sites, edit.node.lineno)
    change = narrowed(sites.program, repair.programs[0])
    return Cause(edit.kind, text, _gist(edit, why), place, repaired, number, change)


def _is_gap(edit: Edit) -> bool:
    start, end, new = edit.splices[0]
    adds_lines = start == end and new.endswith("\n") and len(edit.splices) == 1
    return adds_lines and edit.kind.startswith(("missing", "goes-on", "no-return"))


def _gap(sites: Sites, edit: Edit, statement: ast.stmt) -> str:
    offset, _, new = edit.splices[0]
    side = "after" if offset > sites.span(statement)[0] else "before"
    if side == "after" and not new.startswith(sites.indent_of(statement)):
        side = "after the block that ends with"
    return f"Something is missing {side} {quoted(sites, edit.node.lineno, 'line')}."


def _gist(edit: Edit, why: str) -> str:
    if _is_gap(edit) and edit.kind != "no-return":
        return "A step is missing."
    if not why or why.startswith("Look at"):
        return "One line needs a small change."
    gist = why.replace("{part}", "something")
    return f"On one line: {gist[0].lower()}{gist[1:]}"


def place_of(sites: Sites, line: int) -> Place:
    return sites.program.places[line - 1]


def quoted(sites: Sites, line: int, word: str = "Line") -> str:
    """Such as: Line 6, `seen.union(spots)`. A helper in another cell is named too."""
    place, main = place_of(sites, line), sites.program.name
    is_apart = any(
        p.function == main and p.filename != place.filename for p in sites.program.places
    )
    code = place.text.partition("  #")[0].replace("`", "'").strip()
    where = f" of the code cell or file with `{place.function}`" if is_apart else ""
    return f"{word} {place.number}{where}, `{code if len(code) < 110 else code[:105] + ' ...'}`"


def _proof(repair: Repair, sites: Sites) -> str:
    first = repair.edits[0]
    change = "one more step" if _is_gap(first) else "a small change"
    if not repair.is_whole:
        return f"With {change} there, this case passes. Others still fail, so there is more."
    if len(repair.edits) == 2:
        second = repair.programs[0].lines_in(sites.program).get(repair.edits[1].node.lineno)
        if second == first.node.lineno:
            return "With two small changes there, every case passes."
        return (
            "It takes changes in two places to make every case pass, so there may be two "
            "mistakes. Start with this one, then check again."
        )
    lines = {sites.text.count("\n", 0, start) for start, _, _ in first.splices}
    if first.is_repeated and len(lines) > 1:
        return f"With the same small change in {len(lines)} places, every case passes."
    return f"With {change} there, every case passes."


def _first_wrong_visit(before: Recording, after: Recording, statement: ast.stmt) -> int:
    """Which run of the statement comes last before the two programs part."""
    lines = after.program.lines_in(before.program)
    theirs = [visit for visit in after.visits if visit.statement.lineno in lines]
    count = 0
    entries = {visit.call: at for at, visit in reversed(list(enumerate(before.visits)))}
    callers = {at - 1 for at in entries.values()}  # Their outcome comes after their callee's.
    for at, (old, new) in enumerate(zip(before.visits, [*theirs, None], strict=False)):
        if new is None or lines[new.statement.lineno] != old.statement.lineno:
            break
        if any(new.variables.get(name, text) != text for name, text in old.variables.items()):
            break
        count += old.statement is statement
        if _outcome(old) != _outcome(new) and (at not in callers or old.statement is statement):
            break
    return max(0, count - 1)


def _main_part(statement: Any) -> Any:
    parts = (getattr(statement, name, None) for name in ("test", "iter", "value"))
    return next(filter(None, parts), None)


def _outcome(visit: Visit) -> object:
    part = _main_part(visit.statement)
    is_test = isinstance(visit.statement, ast.If | ast.While)
    return (visit.truths if is_test else visit.values).get(part)


def what_it_did(sites: Sites, statement: Any, number: int, focus: Any = None) -> str:
    recording = sites.recording
    visits = [visit for visit in recording.visits if visit.statement is statement]
    if isinstance(statement, ast.FunctionDef | ast.Try) or not sites.function_of(statement):
        return ""
    if not visits:
        return "" if recording.is_cut else "In this case it never ran."
    visit = visits[number]
    did = "it stopped with the error above" if _has_failed(sites, visit) else _deed(sites, visit)
    known = values_in(sites, visit, focus, but=_main_part(statement) if "`" in did else None)
    when = "In this case" if len(visits) == 1 else f"On its {_ordinal(number + 1)} run in this case"
    if did:
        return f"{when} {did}{known and ', with '}{known}."
    return known and f"{when} it had {known}."


def _deed(sites: Sites, visit: Visit) -> str:
    statement, part = visit.statement, _main_part(visit.statement)
    if isinstance(statement, ast.If | ast.While):
        return f"its test was {str(visit.truths[part]).lower()}" if part in visit.truths else ""
    text = repr(part.value) if isinstance(part, ast.Constant) else visit.values.get(part)
    if text is None:
        return ""
    if isinstance(statement, ast.Assign):
        return f"it set `{sites.code(statement.targets[0])}` to {readable(text)}"
    verb = {ast.Return: "returned", ast.For: "looped over"}.get(type(statement))
    return f"it {verb} {readable(text)}" if verb else ""


def _has_failed(sites: Sites, visit: Visit) -> bool:
    recording, statement = sites.recording, visit.statement
    fault = recording.trial and recording.trial.fault
    if not fault or not issubclass(fault.kind, Exception) or visit is not recording.visits[-1]:
        return False
    body = getattr(statement, "body", None)
    last = max(statement.lineno, body[0].lineno - 1) if body else statement.end_lineno
    lines = [place.number for place in fault.places if place.filename == FILE]
    return bool(lines) and statement.lineno <= lines[-1] <= (last or 0)


def values_in(sites: Sites, visit: Visit, focus: Any = None, but: Any = None) -> str:
    """Such as: `row` = `0` and `col` = `-1`. Those inside `focus` come first."""
    inside = set(ast.walk(focus)) if focus else set()
    nodes = sorted(expressions_of(visit.statement), key=lambda node: node not in inside)
    found: dict[str, str] = {}
    for node in nodes:
        code, text = sites.code(node), visit.values.get(node, "<")
        is_variable = isinstance(node, ast.Name) or re.fullmatch(r"self(\.\w+)+", code)
        is_lazy = any(isinstance(n, ast.Lambda) for n in sites.around(node))
        is_shown = not text.startswith("<") or ": " in text
        if is_variable and node is not but and is_shown and not is_lazy and not code.isupper():
            found.setdefault(code, text)
    return _listed(dict(list(found.items())[:4]))


def _state_at(sites: Sites, edit: Edit, statement: ast.stmt, number: int) -> str:
    """The values at the gap, where it lies right beside a statement that ran."""
    visits = sites.recording.visits
    runs = [at for at, visit in enumerate(visits) if visit.statement is statement]
    if not runs:
        return ""
    visit, is_after = visits[runs[number]], edit.splices[0][0] > sites.span(statement)[0]
    later = [v for v in visits[runs[number] + is_after :] if v.call == visit.call]
    there = later[0].variables if later else {}
    if edit.kind == "missing-case" and not is_after:
        short = [n for n, text in there.items() if not text.startswith("<a ") and len(text) < 40]
        said = _listed({name: there[name] for name in ([edit.part] if edit.part else short[:5])})
        return said and f"It has {said}."
    is_beside = edit.splices[0][2].startswith(sites.indent_of(statement))
    if edit.part in there and is_beside and not there[edit.part].startswith("<a "):
        return f"In this case it was {readable(there[edit.part])} there."
    return ""


def _listed(values: dict[str, str]) -> str:
    said = [f"`{name} = {readable(text)[1:]}" for name, text in values.items()]
    return " and ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 // 10 != 1 else 0, "th")
    return f"{number}{ending}"
