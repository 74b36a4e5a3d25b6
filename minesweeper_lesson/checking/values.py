"""Comparing results, whatever a learner's code returns."""

from collections.abc import Iterator
from itertools import islice
from math import isclose, isnan
from typing import Any

_DEEPEST = 8
_MOST_ITEMS = 100_000  # A generator may have no end.
_PLAIN = (int, str, bool, type(None), float)


def plain(value: Any, depth: int = 0) -> Any:
    """With numpy's numbers as Python's own. A container that holds none stays the same object."""
    kind = type(value)
    if kind in _PLAIN or depth > _DEEPEST:
        return value
    if kind in (list, tuple, set, frozenset):
        items = [plain(item, depth + 1) for item in value]
        is_same = all(new is old for new, old in zip(items, value, strict=True))
        return value if is_same else kind(items)
    if kind is dict:
        return dict(plain(list(value.items()), depth))
    if kind.__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        return value.item()
    return value


def listed(value: Any) -> Any:
    return list(islice(value, _MOST_ITEMS)) if isinstance(value, Iterator) else value


def same(actual: Any, expected: Any) -> bool:
    """As `==`, except that floats may differ by rounding, and an array equals only an array."""
    arrays = [type(value).__name__ == "ndarray" for value in (actual, expected)]
    if any(arrays):
        return all(arrays) and same(actual.tolist(), expected.tolist())
    if isinstance(expected, float) and isinstance(actual, int | float):
        return isclose(actual, expected, abs_tol=1e-12) or (isnan(actual) and isnan(expected))
    for kind in (list, tuple):
        if isinstance(actual, kind) and isinstance(expected, kind):
            return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(actual, dict) and isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(
            same(actual[k], expected[k]) for k in actual
        )
    try:
        return bool(actual == expected)
    except Exception:  # A result so far off that it cannot even be compared.
        return False
