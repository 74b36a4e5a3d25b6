"""The ways in which a notebook can be run. They differ only if that changes what a name means."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .documents import Unit, bound_names, defined_name

_Meanings = dict[str, "_Found"]  # the statement that sets each name last


@dataclass(frozen=True)
class Statement:
    unit: int
    index: int
    place: str
    is_import: bool
    is_trial: bool  # It tries something out, and is unlikely to define anything that matters.
    is_unused_import: bool  # by all but bare calls, such as those that plot a demonstration


@dataclass(frozen=True)
class Reading:
    statements: list[Statement]
    notes: list[str]  # for the report, if this one is graded


class _Found(NamedTuple):
    statement: Statement
    node: ast.stmt
    run_count: int | None


def readings_of(
    units: list[Unit], answers: list[str], is_new: Callable[[ast.stmt], bool], taken: set[str]
) -> list[Reading]:
    """As the cells last ran, as they stand on the page, and each without its demonstrations.

    `taken` are the answers that come from modules.
    """
    page = _without_blanks(_statements(units, answers), answers, is_new, taken)
    definitions = [found.node for found in page if defined_name(found.node)]
    read = {n.id for node in definitions for n in ast.walk(node) if isinstance(n, ast.Name)}
    needed = read | set(answers)
    orders = {"the order in which its cells last ran": _as_run(page), "page order": page}
    by_run, by_page = (_meanings(order, needed) for order in orders.values())
    disputed = [name for name in by_page if _text(by_run[name]) != _text(by_page[name])]
    readings = []
    for words, order in list(orders.items())[: 2 if disputed else 1]:
        last = _meanings(order, needed)
        notes = [
            f"{name} has several versions. The one in {last[name].statement.place} was graded."
            for name in last
            if name in disputed or name in answers and _has_versions(name, page)
        ]
        if disputed:
            notes.append(
                f"Run order and page order disagree on {', '.join(disputed)}. "
                f"It scores at least as well in {words}, so that was graded."
            )
        readings.append(Reading([found.statement for found in order], notes))
        if clashes := _clashes(order, needed, answers):
            kept = [found.statement for found in order if found.statement not in clashes]
            left_out = [
                f"Left out {at.place}, which gives `{name}` a new value after the answers."
                for at, name in clashes.items()
            ]
            readings.append(Reading(kept, notes + left_out[:5]))
    return readings


def _statements(units: list[Unit], answers: list[str]) -> list[_Found]:
    own = {defined_name(node) for unit in units for node in unit.body}
    lasting = [node for unit in units for node in unit.body if not isinstance(node, ast.Expr)]
    used = {part.id for node in lasting for part in ast.walk(node) if isinstance(part, ast.Name)}
    return [
        _Found(
            Statement(
                number,
                at,
                f"{unit.label}, line {node.lineno}",
                isinstance(node, ast.Import | ast.ImportFrom),
                _is_trial(node, own),
                _is_unused_import(node, used | set(answers)),
            ),
            node,
            unit.run_count,
        )
        for number, unit in enumerate(units)
        for at, node in enumerate(unit.body)
    ]


def _is_trial(node: ast.stmt, own: set[str]) -> bool:
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return not defined_name(node) and (isinstance(node, ast.Expr | ast.While) or bool(names & own))


def _is_unused_import(node: ast.stmt, used: set[str]) -> bool:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return False
    bound = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return "*" not in bound and not bound & used


def _without_blanks(
    page: list[_Found], answers: list[str], is_new: Callable[[ast.stmt], bool], taken: set[str]
) -> list[_Found]:
    """Neither the starter's version nor one with a syntax error ever replaces an answer."""

    def merit(node: ast.stmt) -> int:
        return is_new(node) + (is_new(node) and "raise SyntaxError(" not in ast.unparse(node))

    merits = {id(f.node): merit(f.node) for f in page if defined_name(f.node) in answers}
    best = dict.fromkeys(taken, 1)
    for node in (found.node for found in page if id(found.node) in merits):
        best[defined_name(node)] = max(best.get(defined_name(node), 0), merits[id(node)])
    if "Game" in taken:  # So is the GameOver that goes with it.
        page = [found for found in page if defined_name(found.node) != "GameOver"]
    return [f for f in page if merits.get(id(f.node), 0) >= best.get(defined_name(f.node), 0)]


def _as_run(page: list[_Found]) -> list[_Found]:
    """Cells that never ran come first, so that they only fill gaps."""
    return sorted(page, key=lambda found: found.run_count or 0)


def _meanings(order: list[_Found], needed: set[str]) -> _Meanings:
    return {name: found for found in order for name in bound_names(found.node) if name in needed}


def _text(found: _Found) -> str:
    return ast.dump(found.node)


def _has_versions(name: str, page: list[_Found]) -> bool:
    return len({_text(found) for found in page if defined_name(found.node) == name}) > 1


def _clashes(order: list[_Found], needed: set[str], answers: list[str]) -> dict[Statement, str]:
    """Statements in later cells that take over a name which the answers use, such as `list`."""
    clashes, known = {}, set(vars(builtins))
    ends = [at for at, found in enumerate(order) if defined_name(found.node) in answers]
    for at, found in enumerate(order if ends else []):
        is_later = at > ends[-1] and found.statement.unit != order[ends[-1]].statement.unit
        stored = {*bound_names(found.node)} if defined_name(found.node) else _stored(found.node)
        if is_later and not defined_name(found.node) and (taken := stored & known & needed):
            clashes[found.statement] = min(taken)
        known |= stored
    return clashes


def _stored(node: ast.stmt) -> set[str]:
    names = [n for n in ast.walk(node) if isinstance(n, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
