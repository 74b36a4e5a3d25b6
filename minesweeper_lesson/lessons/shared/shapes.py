"""`tidy` functions: they accept every right form of a result, and name the wrong forms."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import islice
from typing import Any, NoReturn

from ...authoring import WrongShape
from ...engine.grid import Cell

_MOST_CELLS = 100_000  # A generator may have no end.


def wrong_type(value: object, wanted: str) -> NoReturn:
    message = f"The result should be {wanted}, but yours is of type `{type(value).__name__}`."
    raise WrongShape("wrong-type", message)


def truth(value: Any) -> bool:
    if isinstance(value, tuple):
        raise WrongShape(
            "wrong-type",
            "The result should be `True` or `False`, but a comma has made it a tuple. "
            "Inside a test, a pair needs its own round brackets: `(row, col)`.",
        )
    if value not in (True, False):
        wrong_type(value, "`True` or `False`")
    return bool(value)


def number(value: object) -> object:
    return value if isinstance(value, int | float) else wrong_type(value, "a number")


def string(value: Any) -> str:
    if not isinstance(value, str):
        wrong_type(value, "a string")
    return str(value)


def grid(value: Any) -> Any:
    if not isinstance(value, list):
        wrong_type(value, "a list of rows")
    if any(isinstance(row, tuple) for row in value):
        raise WrongShape("rows-not-lists", "Each row must be a list. A tuple cannot be changed.")
    if not all(isinstance(row, list) for row in value):
        raise WrongShape(
            "flat-grid",
            "A grid is a list of lists, but the items of your list are not lists. "
            "Does each row get a list of its own, which then goes into the grid?",
        )
    return value


def cells_in_order(value: Any) -> list[Cell]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        wrong_type(value, "a list of (row, col) pairs")
    cells = list(islice(value, _MOST_CELLS))
    for cell in cells:
        if isinstance(cell, list):
            raise WrongShape(
                "cells-not-tuples",
                "A cell must be a tuple, with round brackets. Later your cells go into sets, "
                "and a set cannot hold a list.",
            )
        if not isinstance(cell, tuple) or [type(part) for part in cell] != [int, int]:
            raise WrongShape(
                "cells-not-pairs",
                "Each item should be one (row, col) pair of whole numbers. Note that `set(pair)` "
                "takes the pair apart, while `{pair}` is a set that holds it.",
            )
    return cells


def cell_list(value: Any) -> list[Cell]:
    return sorted(cells_in_order(value))


def cell_set(value: Any) -> set[Cell]:
    if not isinstance(value, set | frozenset):
        wrong_type(value, "a set (an empty one is `set()`)")
    return set(cells_in_order(value))


def columns_of(template: str) -> int:
    """How many columns a GridBox's template gives, in any CSS. It is 0 for a faulty one."""
    text = re.sub(r"\w+(?<!repeat)\([^()]*\)", "auto", template)
    text = re.sub(r"repeat\(\s*(\d+)\s*,([^()]*)\)", lambda m: f" {m[2]} " * int(m[1]), text)
    size = r"[\d.]+[a-z%]+|auto|m(in|ax)-content"
    return len(text.split()) if all(re.fullmatch(size, word) for word in text.split()) else 0


def member_of(kind: type[Enum]) -> Callable[[Any], Any]:
    """A notebook has its own copy of each enum, so members are matched by name."""

    def tidy(value: Any) -> Any:
        if not isinstance(value, Enum) or type(value).__name__ != kind.__name__:
            example = f"{kind.__name__}.{next(iter(kind)).name}"
            wrong_type(value, f"a member of `{kind.__name__}`, such as `{example}`")
        return kind.__members__.get(value.name, value)

    return tidy


def move(value: Any) -> tuple[int, int, str]:
    if not isinstance(value, tuple | list):
        wrong_type(value, "a tuple, (row, col, mode)")
    kinds = [type(part) for part in value]
    if kinds == [str, str, str] and value[0].isdigit():
        raise WrongShape("number-is-text", "The row and the column must be numbers, not strings.")
    if kinds != [int, int, str]:
        raise WrongShape(
            "not-a-move",
            "A move is three values in this order: row, col and mode. Take a cell apart first.",
        )
    if value[2] not in ("reveal", "mark"):
        raise WrongShape("unknown-mode", 'The mode must be exactly `"reveal"` or `"mark"`.')
    return value[0], value[1], value[2]
