"""Changes that put a statement somewhere else, or indent it differently."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..analysis import JUMPS, LARGE, LOOPS, SMALL, TYPICAL, Analysis, Edit, Slot, indented, is_print
from .statements import is_start_value, moved_text, removal


def moves(analysis: Analysis) -> Iterator[Edit]:
    """A statement, or the first or last few of a block, in another place."""
    for parent, block in analysis.blocks():
        block = [node for node in block if node in analysis.statements]
        runs = [(node, node) for node in block]
        runs += [(node, block[-1]) for node in block[:-1]] + list(pairwise(block))
        for first, last in dict.fromkeys(runs):
            if analysis.owns_lines(first) and not (first is last and is_print(first)):
                for slot in analysis.slots:
                    yield from _move(analysis, first, last, slot)
        if isinstance(parent, LOOPS) and block and isinstance(block[-1], ast.If):
            yield from _decided_after_loop(analysis, parent, block[-1])


def _move(analysis: Analysis, first: Any, last: Any, slot: Slot) -> Iterator[Edit]:
    start, end = analysis.line_span(first, last)
    is_here = slot.parent is analysis.parent[first] and (slot.after is first or slot.before is last)
    outermost = [
        n for n in [slot.parent, *analysis.around(slot.parent)] if type(n) is ast.FunctionDef
    ]
    if is_here or start < slot.offset < end or outermost[-1] not in analysis.around(first):
        return
    if {first, last} & {slot.parent, *analysis.around(slot.parent)}:
        return
    gone = removal(analysis, first, last)
    if gone[2] and isinstance(analysis.parent[first], ast.If):
        return  # The test would be left with nothing to decide.
    is_reached = first in analysis.reached or (slot.after or slot.before) in analysis.reached
    between = analysis.text[min(slot.offset, end) : max(slot.offset, start)]
    stays = not re.sub(r"#.*|else *:", "", between).strip() or slot.offset == end
    if not is_reached or gone[0] < slot.offset < gone[1] or isinstance(slot.before, JUMPS):
        return
    is_loop = isinstance(first, LOOPS)
    is_far = slot.parent not in analysis.around(first) and first.end_lineno > first.lineno
    if not stays and (first is not last or is_loop or is_far):
        return  # That would be another plan, and no slip.
    if isinstance(analysis.parent[first], ast.If) and first not in analysis.reached:
        return  # To run one branch for every case is seldom what was meant.
    inside = analysis.loops_around(first)
    target = [n for n in [slot.parent, *analysis.around(slot.parent)] if isinstance(n, LOOPS)]
    kind = "wrong-indentation" if stays else "wrong-place"
    cost = SMALL if stays else LARGE
    if isinstance(last, ast.Return) and len(target) < len(inside):
        kind, cost = "returns-in-loop", TYPICAL if stays else LARGE
    elif not stays and is_start_value(first) and target != inside:
        kind, cost = "not-reset" if len(target) > len(inside) else "reset-in-loop", SMALL
    new = slot.offset, slot.offset, moved_text(analysis, first, last, slot.indent)
    node = last if kind == "returns-in-loop" else first
    yield Edit(cost, kind, node, (gone, new), is_reached=True)


def _decided_after_loop(analysis: Analysis, loop: Any, choice: ast.If) -> Iterator[Edit]:
    """The `elif` and `else` that return in the first round belong after the loop."""
    rest = choice.orelse[0] if choice.orelse else None
    if isinstance(rest, ast.If) and analysis.code(rest).startswith("elif"):
        start, end = analysis.line_span(rest)
        text = textwrap.dedent(analysis.text[start:end])[2:]
        returns = [node for node in ast.walk(rest) if isinstance(node, ast.Return)]
        for node in [node for node in returns if node in analysis.reached][-1:]:
            splice = start, end, indented(text, analysis.indent_of(loop))
            yield Edit(TYPICAL, "returns-in-loop", node, (splice,))
