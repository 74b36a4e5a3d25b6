"""The difference between two boards, so that a move sends only what it changed."""

from collections.abc import Sequence
from typing import Any

Rows = Sequence[Sequence[Any]]
Span = tuple[int, int, Sequence[Any]]  # (row, first column, the values from there on)

_LAYERS = ("view", "odds", "xray")  # Each is None, or has a value for every cell.


def patch_between(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`whole` has the values to replace, and `spans` the pieces of rows. See patches.js."""
    whole = {key: value for key, value in new.items() if value != old[key]}
    layers = [key for key in _LAYERS if key in whole and same_shape(old[key], new[key])]
    spans = {key: spans_between(old[key], whole.pop(key)) for key in layers}
    return {"whole": whole, "spans": spans}


def same_shape(old: Rows | None, new: Rows | None) -> bool:
    return old is not None and new is not None and [*map(len, old)] == [*map(len, new)]


def spans_between(old: Rows, new: Rows) -> list[Span]:
    spans = []
    for row, (before, after) in enumerate(zip(old, new, strict=True)):
        if before != after:
            cols = [col for col, value in enumerate(after) if value != before[col]]
            spans.append((row, cols[0], after[cols[0] : cols[-1] + 1]))
    return spans
