"""Lesson 02's exercises on the grid of numbers."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from ...authoring import Case, Exercise, Feature, Mistake, Trial, call
from ...engine.grid import Cell, Numbers, neighbors
from ...engine.layout import read_layout
from ...engine.mines import number_grid
from ...render.picture import cells_of
from ..shared import shapes
from ..shared.boards import (
    Boards,
    all_cells,
    fresh_boards,
    grid_picture,
    numbers_of,
    seeded_boards,
    some,
)
from ..shared.symptoms import SHARED_ROWS, SQUARE, touches
from .answers import xray


def _number_cases() -> Iterator[Case]:
    small = [".", "*.", ". *", "*..", "*.*", "**.", "*. ..", "... ..*", ".. *. ..", "*.. ... ..."]
    for layout in [*small, "... .*. ...", "... ... ..*", "**. ... ...", "*** *.* ***"]:
        yield call(number_grid, *read_layout(layout.split()))
    yield from _scattered(seeded_boards(20))


def _scattered(boards: Boards) -> Iterator[Case]:
    for rows, cols, _, rng in boards:
        yield call(number_grid, rows, cols, some(all_cells(rows, cols), rng))


def _each_wrong(test: Callable[[Trial, Cell, Any, int], object]) -> Callable[[Trial], object]:
    """A symptom: each wrong cell passes the test, which gets their number and ours too."""

    def symptom(t: Trial) -> object:
        cells = [((r, c), t.actual[r][c], t.expected[r][c]) for r, c in all_cells(t.rows, t.cols)]
        wrong = [(cell, theirs, ours) for cell, theirs, ours in cells if theirs != ours]
        return wrong and all(test(t, *each) for each in wrong)

    return symptom


def _four_ways(rows: int, cols: int, mines: set[Cell]) -> Numbers:
    def count(row: int, col: int) -> int:
        return sum(abs(r - row) + abs(c - col) == 1 for r, c in mines)

    return [[-1 if (r, c) in mines else count(r, c) for c in range(cols)] for r in range(rows)]


def _is_crowded_mine(t: Trial, cell: Cell, theirs: Any, ours: int) -> bool:
    return ours == -1 and not t.mines.isdisjoint(neighbors(*cell, t.rows, t.cols))


def _is_high_at_edge(t: Trial, cell: Cell, theirs: Any, ours: int) -> bool:
    return bool(theirs > ours) and len(neighbors(*cell, t.rows, t.cols)) < 8


NUMBER_GRID = Exercise(
    number_grid,
    _number_cases,
    tidy=shapes.grid,
    picture=grid_picture,
    legend="-1 is a mine.",
    fresh=lambda rng: _scattered(fresh_boards(rng)),
    hints=[
        "One mine lies on a board of zeros. Which numbers does it change? What if one of "
        "those cells is a mine too?",
        "Start from a grid of zeros. For each mine, add 1 to each of its `neighbors`. Two "
        "mines can touch, so write the -1s in a second loop, after all the counting.",
    ],
    mistakes=[
        SHARED_ROWS,
        Mistake(
            "no-diagonals", "A mine that touches at a corner is not counted.", like=[_four_ways]
        ),
        Mistake(
            "count-set-to-one",
            "A cell next to several mines holds 1.",
            always=_each_wrong(lambda t, cell, theirs, ours: theirs == 1 < ours),
        ),
        Mistake(
            "count-overwrites-mine",
            "A mine that touches another mine does not hold -1.",
            always=_each_wrong(_is_crowded_mine),
        ),
        Mistake(
            "negative-index",
            "Only numbers at the edge of the board are wrong, and they are too high.",
            always=_each_wrong(_is_high_at_edge),
            at_least=8,
        ),
    ],
    features=[
        SQUARE,
        Feature(
            "You are right on all {count} boards where no two mines touch. Here, two mines touch.",
            lambda t: not any(touches(*pair) for pair in combinations(t.mines, 2)),
        ),
    ],
)


def _shown_for(t: Trial, number: int) -> set[Any]:
    return {t.actual[r][c] for (r, c), text in cells_of(t.numbers).items() if text == str(number)}


def _xray_cases() -> Iterator[Case]:
    for layout in ["*..", ".", "*.. ...", "** .. ..", "... ... .*.", "*** *.* ***"]:
        yield call(xray, numbers_of(layout))
    yield call(xray, [[-1, 0, 1, 2, 3], [4, 5, 6, 7, 8], [4, 5, 6, 7, 8]])


XRAY = Exercise(
    xray,
    _xray_cases,
    tidy=shapes.grid,
    picture=grid_picture,
    fresh=lambda rng: [call(xray, number_grid(*board[:3])) for board in fresh_boards(rng)],
    hints=[
        "How many kinds of number are there? Where will you put their symbols, if `numbers` "
        "must not change?",
        "Build a new grid like `times_table` in lesson 01, with a new list for each row. For "
        "each number there are three cases: -1, 0, and all the others. In the last case, "
        "append `str(number)`.",
    ],
    mistakes=[
        SHARED_ROWS,
        Mistake(
            "numbers-not-strings",
            'A digit is still a number. `1` and `"1"` print alike, but they are not equal.',
            shows=lambda t: any(n in _shown_for(t, n) for n in range(1, 9)),
        ),
    ],
)
