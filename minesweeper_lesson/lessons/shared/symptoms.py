"""Symptoms that several lessons share.

A mistake's sentence says what its test shows about a result, or states a rule of the task. It says
nothing about the code. A symptom is tested on the first failure, so the cases before it passed.
"""

from collections.abc import Callable
from typing import Any

from ...authoring import Mistake, Trial
from ...engine.grid import Cell
from .boards import all_cells, size_of


def when(
    topic: str,
    name: str,
    message: str,
    symptom: Callable[[Trial], object] = lambda trial: True,
    errors: bool = False,
) -> Mistake:
    """A mistake that a script with this topic shows."""
    return Mistake(
        name, message, shows=lambda t: t.case.topic == topic and symptom(t), errors=errors
    )


def off_board(trial: Trial) -> set[Cell]:
    return set(trial.actual) - set(all_cells(*size_of(trial)))


def not_square(at_least: int) -> Mistake:
    """`at_least` is more than the cases with one row or column, which fail for other reasons."""
    return Mistake(
        "rows-cols-swapped",
        "This board is not square, and the square ones that were tried went right.",
        always=lambda t: len(set(size_of(t))) == 2,
        at_least=at_least,
        errors=True,
    )


def inverted(reference: Callable[..., Any]) -> Mistake:
    return Mistake(
        "inverted",
        "Each answer is the opposite of the right one.",
        like=[lambda *args: not reference(*args)],
    )


def lacks(test: Callable[[Trial, int, int], object]) -> Callable[[Trial], bool]:
    """A symptom: cells are missing, and each passes the test."""
    return lambda t: bool(t.missing) and all(test(t, *cell) for cell in t.missing)


def last_row_left_out(at_least: int) -> Mistake:
    return Mistake(
        "last-row-left-out",
        "A neighbor in the last row or column is missing.",
        always=lacks(lambda t, r, c: r == size_of(t)[0] - 1 or c == size_of(t)[1] - 1),
        at_least=at_least,
    )


def _shares_rows(t: Trial) -> bool:
    rows = [id(row) for row in t.actual if isinstance(row, list)]
    return len(set(rows)) < len(rows)


def _lacks_diagonals(t: Trial) -> bool:
    return bool(t.missing) and not t.extra and all(r != t.row and c != t.col for r, c in t.missing)


SHARED_ROWS = Mistake(
    "shared-rows",
    "Several rows are one and the same list, so a change to one shows in the others.",
    shows=_shares_rows,
)
NO_DIAGONALS = Mistake(
    "no-diagonals",
    "Neighbors that touch at a corner must be there too.",
    always=_lacks_diagonals,
    at_least=3,
)
MINE_ON_CLICK = Mistake(
    "click-not-safe",
    "There is a mine on the first click.",
    shows=lambda t: t.first_click in t.actual,
)
