"""Symptoms that several lessons share.

A mistake's sentence says what its test shows about a result, or states a rule of the task. It says
nothing about the code. A symptom is tested on the first failure, so the cases before it passed.
"""

from collections.abc import Callable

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
