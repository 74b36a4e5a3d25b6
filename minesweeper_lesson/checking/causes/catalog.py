"""Every change worth trying on a program, the most ordinary first."""

import ast
import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from os.path import commonprefix
from typing import Any

from ..runner import Runner
from .additions import additions
from .borrowed import borrowed_edits
from .calls import call_edits
from .edit import Edit, Sites
from .moves import moves
from .names import function_edits, name_edits
from .operators import operator_edits
from .statements import statement_edits
from .suspicion import Suspicion

# Edits from the reference take long to make, and wait until those below this cost are tried.
_CHEAP = 1.3


def edits_of(
    sites: Sites, ours: Sites | None, runner: Runner, charge: Callable[[int], None]
) -> Iterator[Edit]:
    """Only those that can change the failing case. `charge` is told how many were made."""
    suspicion = Suspicion(sites, ours, runner)

    def in_order(edits: Iterable[Edit]) -> list[Edit]:
        found = [edit._replace(cost=suspicion.cost(edit)) for edit in edits if edit.is_reached]
        charge(len(found))
        return sorted(found, key=lambda edit: (edit.cost, -edit.node.lineno, edit.splices))

    local = list(_local_edits(sites))
    own = in_order([*local, *_at_all_sites(sites, local), *additions(sites), *moves(sites)])
    yield from (edit for edit in own if edit.cost < _CHEAP)
    borrowed = in_order(borrowed_edits(sites, ours, suspicion) if ours else [])
    yield from heapq.merge([e for e in own if e.cost >= _CHEAP], borrowed, key=lambda e: e.cost)


def _local_edits(sites: Sites) -> Iterator[Edit]:
    """Also on lines that did not run, because an edit is tried at all its sites at once."""
    found: list[Edit] = []
    for node in sites.expressions:
        for edits in (operator_edits, name_edits, call_edits):
            found += edits(sites, node)
    for node in sites.statements:
        found += (function_edits if isinstance(node, ast.FunctionDef) else statement_edits)(
            sites, node
        )
    for edit in found:
        is_reached = sites.statement_of(edit.node) in sites.reached
        yield edit if is_reached else edit._replace(is_reached=False)


def _at_all_sites(sites: Sites, edits: list[Edit]) -> Iterator[Edit]:
    """One misunderstanding often shows in several places: on a line, in a block, or everywhere."""
    families: dict[Any, dict[Any, Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.cost > 1.7 or isinstance(getattr(edit.node, "ctx", None), ast.Store):
            continue
        changes = tuple(_essence(sites.text[a:b], new) for a, b, new in edit.splices)
        family = edit.family or (changes, type(getattr(sites.parent[edit.node], "op", None)))
        statement = sites.statement_of(edit.node)
        loops = sites.loops_around(statement)
        for scope in {statement, *loops[:1], sites.function_of(statement), None}:
            families[edit.kind, family, scope].setdefault(edit.splices[0][:2], edit)
    for alike in families.values():
        members = sorted(alike.values(), key=lambda edit: edit.splices)
        splices = sorted(splice for edit in members for splice in edit.splices)
        overlap = any(a[1] > b[0] for a, b in pairwise(splices))
        reached = [edit for edit in members if edit.is_reached]
        if len(members) > 1 and reached and not overlap:
            yield reached[0]._replace(
                cost=reached[0].cost + 0.25, splices=tuple(splices), is_repeated=True
            )


def _essence(old: str, new: str) -> tuple[str, str]:
    start = len(commonprefix([old, new]))
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    return old[start : len(old) - end], new[start : len(new) - end]
