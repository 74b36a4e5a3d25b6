"""Changes that put a statement somewhere else, or indent it differently."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .edit import JUMPS, LOOPS, Edit, Sites, Slot, indented, is_print
from .statements import is_start_value, moved_text, removal


def moves(sites: Sites) -> Iterator[Edit]:
    """A statement, or the first or last few of a block, in another place."""
    for parent, block in sites.blocks():
        block = [node for node in block if node in sites.statements]
        runs = [(node, node) for node in block]
        runs += [(node, block[-1]) for node in block[:-1]] + list(pairwise(block))
        for first, last in dict.fromkeys(runs):
            if sites.owns_lines(first) and not (first is last and is_print(first)):
                for slot in sites.slots:
                    yield from _move(sites, first, last, slot)
        if isinstance(parent, LOOPS) and block and isinstance(block[-1], ast.If):
            yield from _decided_after_loop(sites, parent, block[-1])


def _move(sites: Sites, first: Any, last: Any, slot: Slot) -> Iterator[Edit]:
    start, end = sites.line_span(first, last)
    is_here = slot.parent is sites.parent[first] and (slot.after is first or slot.before is last)
    outermost = [n for n in [slot.parent, *sites.around(slot.parent)] if type(n) is ast.FunctionDef]
    if is_here or start < slot.offset < end or outermost[-1] not in sites.around(first):
        return
    if {first, last} & {slot.parent, *sites.around(slot.parent)}:
        return
    gone = removal(sites, first, last)
    if gone[2] and isinstance(sites.parent[first], ast.If):
        return  # The test would be left with nothing to decide.
    is_reached = first in sites.reached or (slot.after or slot.before) in sites.reached
    between = sites.text[min(slot.offset, end) : max(slot.offset, start)]
    stays = not re.sub(r"#.*|else *:", "", between).strip() or slot.offset == end
    if not is_reached or gone[0] < slot.offset < gone[1] or isinstance(slot.before, JUMPS):
        return
    if not stays and (
        first is not last
        or slot.parent not in [*sites.around(first)]
        and first.end_lineno > first.lineno
    ):
        return
    inside = sites.loops_around(first)
    target = [n for n in [slot.parent, *sites.around(slot.parent)] if isinstance(n, LOOPS)]
    kind = "wrong-indentation" if stays else "wrong-place"
    is_block = first is not last
    more = 0.5 if len(target) > len(inside) else 0.1
    cost = 1.05 + more * is_block if stays else 2.0 + between.count("\n") / 50
    if isinstance(last, ast.Return) and len(target) < len(inside):
        kind, cost = "returns-in-loop", cost - 0.2
    elif not stays and is_start_value(first) and target != inside:
        kind, cost = "not-reset" if len(target) > len(inside) else "reset-in-loop", cost - 0.8
    elif not stays and slot.parent is sites.parent[first] and between.count("\n") < 4:
        cost -= 0.4
    if not stays:
        cost += 1.1 if hasattr(first, "body") else 0.7 * (first not in sites.reached)
    new = slot.offset, slot.offset, moved_text(sites, first, last, slot.indent)
    node = last if kind == "returns-in-loop" else first
    yield Edit(cost, kind, node, (gone, new), is_reached=True)


def _decided_after_loop(sites: Sites, loop: Any, choice: ast.If) -> Iterator[Edit]:
    """The `elif` and `else` that return in the first round belong after the loop."""
    rest = choice.orelse[0] if choice.orelse else None
    if isinstance(rest, ast.If) and sites.code(rest).startswith("elif"):
        start, end = sites.line_span(rest)
        text = textwrap.dedent(sites.text[start:end])[2:]
        returns = [node for node in ast.walk(rest) if isinstance(node, ast.Return)]
        for node in [node for node in returns if node in sites.reached][-1:]:
            splice = start, end, indented(text, sites.indent_of(loop))
            yield Edit(1.0, "returns-in-loop", node, (splice,))
