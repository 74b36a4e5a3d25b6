"""Every change worth trying on a program, the most ordinary first."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..analysis import LARGE, Analysis, Edit
from .additions import additions
from .calls import call_edits
from .moves import moves
from .names import function_edits, name_edits
from .operators import operator_edits
from .statements import statement_edits


def edits_of(analysis: Analysis, usual: set[ast.stmt]) -> list[Edit]:
    """Those that can change the failing case. `usual` statements are the reference's too."""

    def marked(edit: Edit) -> Edit:
        is_altered = not any("\n" in new for _, _, new in edit.splices)
        return edit._replace(is_unlikely=is_altered and analysis.statement_of(edit.node) in usual)

    local = list(_local_edits(analysis))
    edits = [*local, *_at_all_sites(analysis, local), *additions(analysis), *moves(analysis)]
    edits = [marked(edit) for edit in edits if edit.is_reached]
    return sorted(edits, key=_order)


def _order(edit: Edit) -> tuple[int, bool, int, int]:
    """The smallest first. A step that is missing is pointed out as late as it can stand."""
    line = edit.node.lineno
    return edit.cost, edit.is_unlikely, len(edit.splices), -line if edit.slot else line


def _local_edits(analysis: Analysis) -> Iterator[Edit]:
    """Also on lines that did not run, because an edit is tried at all its sites at once."""
    found: list[Edit] = []
    for node in analysis.expressions:
        for edits in (operator_edits, name_edits, call_edits):
            found += edits(analysis, node)
    for node in analysis.statements:
        is_function = isinstance(node, ast.FunctionDef)
        found += function_edits(analysis, node) if is_function else statement_edits(analysis, node)
    for edit in found:
        is_reached = analysis.statement_of(edit.node) in analysis.reached
        yield edit if is_reached else edit._replace(is_reached=False)


def _at_all_sites(analysis: Analysis, edits: list[Edit]) -> Iterator[Edit]:
    """One misunderstanding often shows in several places: on a line, in a loop, or everywhere."""
    families: dict[Any, dict[Any, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.cost == LARGE or isinstance(getattr(edit.node, "ctx", None), ast.Store):
            continue
        changes = tuple(_essence(analysis.text[a:b], new) for a, b, new in edit.splices)
        family = edit.family or (changes, type(getattr(analysis.parent[edit.node], "op", None)))
        statement = analysis.statement_of(edit.node)
        loops = analysis.loops_around(statement)
        for scope in dict.fromkeys([statement, *loops[:1], analysis.function_of(statement), None]):
            families[edit.kind, family, scope].setdefault(edit.splices[0][:2], edit)
    for alike in families.values():
        members = sorted(alike.values(), key=lambda edit: edit.splices)
        splices = sorted(splice for edit in members for splice in edit.splices)
        overlap = any(a[1] > b[0] for a, b in pairwise(splices))
        reached = [edit for edit in members if edit.is_reached]
        if len(members) > 1 and reached and not overlap:
            yield reached[0]._replace(splices=tuple(splices))


def _essence(old: str, new: str) -> tuple[str, str]:
    """Both texts, without the start and the end that they share."""
    while old and new and old[0] == new[0]:
        old, new = old[1:], new[1:]
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return old, new
