"""`tidy` functions: they accept every right form of a result, and name the wrong forms."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import islice
from typing import Any, NoReturn

from ...authoring import WrongShape
from ...checking.values import plain
from ...engine.grid import Cell

_MOST_CELLS = 100_000  # A generator may have no end.


def wrong_type(value: object, wanted: str) -> NoReturn:
    message = f"The result should be {wanted}, but yours is of type `{type(value).__name__}`."
    raise WrongShape("wrong-type", message)


def truth(value: Any) -> bool:
    if not isinstance(value, int | float) or value not in (True, False):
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
    for row in value:
        if not isinstance(row, list):
            is_flat = isinstance(row, str) or not isinstance(row, Iterable)
            message = f"Each row should be a list, but one is of type `{type(row).__name__}`."
            raise WrongShape("flat-grid" if is_flat else "rows-not-lists", message)
    return value


def cells_in_order(value: Any) -> list[Cell]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        wrong_type(value, "a list of (row, col) pairs")
    return [_cell(item) for item in islice(value, _MOST_CELLS)]


def _cell(item: Any) -> Cell:
    if isinstance(item, Iterable) and not isinstance(item, tuple | str):
        message = f"Each cell should be a tuple, but one is of type `{type(item).__name__}`."
        raise WrongShape("cells-not-tuples", message)
    parts: Any = plain(tuple(item)) if isinstance(item, tuple) else ()
    if [type(part) for part in parts] != [int, int]:
        raise WrongShape("cells-not-pairs", "An item is not a (row, col) pair of whole numbers.")
    return parts[0], parts[1]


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
            "not-a-move", "A move is two whole numbers and a string: row, col and mode."
        )
    if value[2] not in ("reveal", "mark"):
        raise WrongShape("unknown-mode", 'The mode must be exactly `"reveal"` or `"mark"`.')
    return value[0], value[1], value[2]
