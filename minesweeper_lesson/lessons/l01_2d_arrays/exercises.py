"""Lesson 01: 2D arrays."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.verdict import Cells
from ...engine.grid import Cell, in_bounds, make_grid, neighbors
from ...engine.mines import number_grid
from ..shared import shapes
from ..shared.boards import SIZES, all_cells, chosen, fresh_boards, grid_picture
from ..shared.symptoms import (
    NO_DIAGONALS,
    SHARED_ROWS,
    inverted,
    lacks,
    last_row_left_out,
    not_square,
    off_board,
    when,
)
from .answers import board_text


def _grid_cases() -> Iterator[Case]:
    for args in [
        (2, 3, 0),
        (3, 2, "#"),
        (1, 1, 5),
        (1, 4, None),
        (4, 1, "ab"),
        (5, 5, False),
        (12, 31, -1),
    ]:
        yield call(make_grid, *args)
    yield script("write", "grid = make_grid(2, 2, 0)\ngrid[0][0] = 9\ngrid")
    yield script("write", "grid = make_grid(4, 2, 0)\ngrid[1][0] = 8\ngrid[3][1] = 9\ngrid")
    yield script("twice", "old = make_grid(2, 2, 0)\nold[0][0] = 9\nmake_grid(2, 2, 0)")


MAKE_GRID = Exercise(
    make_grid,
    _grid_cases,
    tidy=shapes.grid,
    picture=grid_picture,
    fresh=lambda rng: [
        call(make_grid, r, c, rng.choice([7, "x", None])) for r, c, *_ in fresh_boards(rng)
    ],
    hints=[
        "How many lists does a grid of 2 rows need? Which line of your code must then run "
        "once for each row?",
        "Start with an empty list for the grid. In each round of a loop over `range(rows)`, "
        "make a new row and `append` it. `[fill] * cols` makes one row. Return after the "
        "loop. A loop variable that you do not use is often called `_`.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "The grid lies on its side: it has `cols` rows of `rows` cells.",
            like=[lambda rows, cols, fill: make_grid(cols, rows, fill)],
        ),
        Mistake(
            "assumes-square",
            "The grid is square, but `rows` and `cols` differ.",
            like=[lambda r, c, f: make_grid(r, r, f), lambda r, c, f: make_grid(c, c, f)],
        ),
        SHARED_ROWS,
        when(
            "twice",
            "keeps-state",
            "The new grid has the 9 that was put into the old one.",
            lambda t: 9 in t.actual[0],
        ),
        Mistake(
            "wrong-row-count",
            "The grid does not have `rows` rows.",
            shows=lambda t: len(t.actual) != t.rows,
        ),
        Mistake(
            "wrong-row-length",
            "A row does not have `cols` cells.",
            shows=lambda t: any(len(row) != t.cols for row in t.actual),
        ),
        Mistake(
            "ignores-fill",
            "A cell does not hold the value that was passed as `fill`.",
            shows=lambda t: any(value != t.fill for row in t.actual for value in row),
        ),
    ],
)


def _bounds_cases() -> Iterator[Case]:
    for rows, cols in [(2, 3), (3, 2), (1, 1), (3, 3)]:
        around = product([*range(rows + 2), -1, -2], [*range(cols + 2), -1, -2])
        yield from [call(in_bounds, row, col, rows, cols) for row, col in around]
    for row, col in [(299, 399), (300, 0), (0, 400), (10, 350), (-300, 5)]:
        yield call(in_bounds, row, col, 300, 400)


def _past_the_end(t: Trial) -> int:
    return int(max(t.row - t.rows, t.col - t.cols))


def _bounds_picture(t: Trial, inside: bool) -> Cells:
    return chosen(t, [(t.row, t.col)], "in" if inside else "out", (t.row, t.col))


IN_BOUNDS = Exercise(
    in_bounds,
    _bounds_cases,
    tidy=shapes.truth,
    picture=_bounds_picture,
    legend="The dots are the board.",
    fresh=lambda rng: [
        call(in_bounds, rng.randint(-1, rows), rng.randint(-1, cols), rows, cols)
        for rows, cols, *_ in fresh_boards(rng)
    ],
    hints=[
        "On a board with 3 rows, which is the lowest row, and which the highest? In how many "
        "ways can a cell be off the board?",
        "There are four ways: above, below, left and right. `0 <= row < rows` tests both ends "
        "for the row. The column must pass its own test too.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "This is the answer for a board with `rows` or `cols` in the other's place.",
            like=[
                lambda r, c, rows, cols: in_bounds(r, c, cols, rows),
                lambda r, c, rows, cols: in_bounds(r, c, rows, rows),
                lambda r, c, rows, cols: in_bounds(r, c, cols, cols),
            ],
        ),
        Mistake(
            "or-for-and",
            "This cell is accepted, although it is not inside all four edges.",
            like=[
                lambda r, c, rows, cols: 0 <= r < rows or 0 <= c < cols,
                lambda r, c, rows, cols: (r >= 0 and c >= 0) or (r < rows and c < cols),
            ],
        ),
        inverted(in_bounds),
        Mistake(
            "one-axis-only",
            "One of `row` and `col` makes no difference to the answers.",
            like=[lambda r, c, rows, cols: 0 <= r < rows, lambda r, c, rows, cols: 0 <= c < cols],
        ),
        Mistake(
            "negative-index",
            "A negative row or column is accepted. Python reads index -1 as the last item.",
            shows=lambda t: t.actual is True and min(t.row, t.col) < 0,
        ),
        Mistake(
            "one-past-the-end",
            "A cell one step past the edge is accepted. Counting starts at 0.",
            always=lambda t: t.actual is True and _past_the_end(t) <= 0,
        ),
        Mistake(
            "no-upper-bound",
            "A row or column that is too large is accepted.",
            always=lambda t: t.actual is True,
        ),
        Mistake(
            "first-row-left-out",
            "A cell in row 0 or column 0 is refused. Counting starts at 0.",
            always=lambda t: t.actual is False and 0 in (t.row, t.col),
        ),
        Mistake(
            "last-row-left-out",
            "A cell in the last row or column is refused.",
            always=lambda t: t.actual is False and _past_the_end(t) == -1,
        ),
    ],
)


_STEPS = [(r, c) for r, c in product([-1, 0, 1], repeat=2) if r or c]


def _taking(steps: list[Cell]) -> Callable[..., list[Cell]]:
    """A `neighbors` that takes these steps."""
    return lambda r, c, *size: [(r + a, c + b) for a, b in steps if in_bounds(r + a, c + b, *size)]


_SEVEN_STEPS = [list(steps) for steps in combinations(_STEPS, 7)]


NEIGHBORS = Exercise(
    neighbors,
    lambda: [
        *[call(neighbors, *cell, *size) for size in SIZES for cell in all_cells(*size)],
        # Past 256, `is` no longer works by accident on numbers.
        *[
            call(neighbors, *cell, *size)
            for cell, size in [((300, 1), (302, 2)), ((0, 300), (2, 301))]
        ],
    ],
    tidy=shapes.cell_list,
    picture=lambda t, cells: chosen(t, cells, "+", (t.row, t.col)),
    legend="`o` is the cell, and `+` is a neighbor.",
    fresh=lambda rng: [
        call(neighbors, *min(mines), rows, cols) for rows, cols, mines, _ in fresh_boards(rng)
    ],
    hints=[
        "Which three rows and which three columns are the neighbors of (5, 7) in? Which of "
        "those nine places can you not use?",
        "Loop `for r in [row - 1, row, row + 1]`, and inside it likewise for `c`. Leave out "
        "the cell itself, and any place that `in_bounds` refuses. Append the others to a "
        "list, and return it after both loops.",
    ],
    mistakes=[
        Mistake(
            "pairs-reversed",
            "The pairs are (col, row). The row comes first.",
            like=[lambda *args: [(c, r) for r, c in neighbors(*args)]],
        ),
        Mistake(
            "returns-steps",
            "These are the steps from the cell, not the cells that the steps lead to.",
            like=[lambda row, col, *s: [(r - row, c - col) for r, c in neighbors(row, col, *s)]],
        ),
        Mistake(
            "one-direction-missing",
            "The neighbor in one of the eight directions is missing.",
            like=[_taking(steps) for steps in _SEVEN_STEPS],
        ),
        Mistake(
            "listed-twice",
            "Over all the cases, one direction is missing and another comes twice.",
            like=[_taking([*steps, twice]) for steps in _SEVEN_STEPS for twice in steps],
        ),
        Mistake(
            "only-diagonals",
            "The neighbors in the cell's own row and column are missing.",
            like=[lambda r, c, *s: [n for n in neighbors(r, c, *s) if n[0] != r and n[1] != c]],
        ),
        Mistake(
            "wraps-around",
            "The neighbors wrap around to the far side. Past an edge there is no neighbor.",
            like=[lambda r, c, rows, cols: [((r + a) % rows, (c + b) % cols) for a, b in _STEPS]],
        ),
        not_square(at_least=13),
        Mistake(
            "thin-board",
            "This board has one row or one column, so a cell is at two opposite edges at once.",
            always=lambda t: 1 in (t.rows, t.cols),
            at_least=3,
        ),
        NO_DIAGONALS,
        last_row_left_out(at_least=12),
        Mistake(
            "first-row-left-out",
            "A neighbor in row 0 or column 0 is missing.",
            always=lacks(lambda t, r, c: 0 in (r, c)),
            at_least=12,
        ),
        Mistake(
            "range-stops-early",
            "A neighbor below or to the right is missing.",
            always=lacks(lambda t, r, c: r > t.row or c > t.col),
            at_least=12,
        ),
        Mistake(
            "range-starts-late",
            "A neighbor above or to the left is missing.",
            always=lacks(lambda t, r, c: r < t.row or c < t.col),
            at_least=12,
        ),
        Mistake(
            "negative-index",
            "A listed cell has a negative row or column. Python reads -1 as the last item.",
            shows=lambda t: any(min(cell) < 0 for cell in t.extra),
        ),
        Mistake("no-upper-bound", "A cell past the last row or column is listed.", shows=off_board),
        Mistake(
            "own-neighbor",
            "The cell is among its own neighbors.",
            shows=lambda t: (t.row, t.col) in t.extra,
        ),
        Mistake(
            "listed-twice",
            "A cell is listed twice.",
            shows=lambda t: len(set(t.actual)) < len(t.actual),
        ),
        Mistake("too-far", "A listed cell does not touch this one.", shows=lambda t: t.extra),
    ],
)


_GRIDS: list[list[list[Any]]] = [
    [["a", "b", "c"], ["d", "e", "f"]],
    [["#"]],
    [["#"], ["F"], ["#"]],
    [[0, 1], [2, 3]],
    [[1, -1, "F", 1]],
    [[0, 0], [0, 0], [10, 0], [0, 0]],
]


def _differs_in(pattern: str) -> Callable[[Trial], object]:
    """A symptom: the text is wrong, and would be right if what fits the pattern did not count."""
    return lambda t: (
        t.actual != t.expected and re.sub(pattern, "", t.actual) == re.sub(pattern, "", t.expected)
    )


def _repeats_first_row(t: Trial) -> bool:
    theirs, ours = t.actual.split("\n"), t.expected.split("\n")
    return bool(theirs[1].startswith(ours[0]) and len(theirs[1]) > len(ours[1]))


BOARD_TEXT = Exercise(
    board_text,
    lambda: [call(board_text, grid) for grid in _GRIDS],
    tidy=shapes.string,
    fresh=lambda rng: [call(board_text, number_grid(*board[:3])) for board in fresh_boards(rng)],
    hints=[
        "The result has two kinds of gap: spaces and new lines. What does each one stand between?",
        "Make one string for each row: turn its values into strings with `str`, and join them "
        'with a space. Collect these lines in a list, and join them with `"\\n"`.',
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "Each line shows a column, and not a row.",
            like=[lambda grid: board_text([list(col) for col in zip(*grid, strict=True)])],
        ),
        Mistake(
            "only-last-row",
            "The text has the last row alone.",
            like=[lambda grid: board_text(grid[-1:])],
        ),
        Mistake(
            "assumes-square",
            "Each line has as many cells as the grid has rows.",
            like=[lambda grid: board_text([[row[c] for c in range(len(grid))] for row in grid])],
        ),
        Mistake(
            "prints-the-list",
            "The text has the brackets of a list in it.",
            shows=lambda t: "[" in t.actual,
        ),
        Mistake(
            "separator-at-the-end",
            "There is a space after the last cell of a row, or a newline after the last row.",
            shows=_differs_in(r" +(?=\n)|\s+\Z"),
        ),
        Mistake(
            "wrong-line-breaks",
            "The text needs one newline between two rows, and no other.",
            shows=lambda t: t.actual.count("\n") != len(t.grid) - 1,
        ),
        Mistake(
            "wrong-separator",
            "There must be one space between two cells, and no other.",
            shows=_differs_in("[ ,]"),
        ),
        Mistake(
            "line-not-reset", "The second line repeats the first row.", shows=_repeats_first_row
        ),
    ],
)

EXERCISES = [MAKE_GRID, IN_BOUNDS, NEIGHBORS, BOARD_TEXT]
