"""Lesson 01: 2D arrays."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.general import RETURNS_IN_LOOP
from ...checking.verdict import Cells
from ...engine.grid import Cell, in_bounds, make_grid, neighbors
from ..shared import shapes
from ..shared.boards import (
    NO_DIAGONALS,
    NOT_SQUARE,
    SHARED_ROWS,
    SIZES,
    all_cells,
    chosen,
    grid_picture,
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
    hints=[
        "Start with an empty list for the grid, and add one row in each round of a loop.",
        "`[fill] * cols` makes one row. It must run once for each row, so it goes in the loop.",
        "Loop over `range(rows)`, `append` a new row each time, and `return` after the loop.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "The grid lies on its side. The outer list holds the rows, so it has `rows` items.",
            like=[lambda rows, cols, fill: make_grid(cols, rows, fill)],
        ),
        Mistake("returns-in-loop", RETURNS_IN_LOOP, like=[lambda r, c, f: make_grid(1, c, f)]),
        Mistake(
            "assumes-square",
            "One of `rows` and `cols` is used for both sides. A board need not be square.",
            like=[lambda r, c, f: make_grid(r, r, f), lambda r, c, f: make_grid(c, c, f)],
        ),
        SHARED_ROWS,
        Mistake(
            "keeps-state",
            "A second call gives rows from the first one. Each call must make new lists.",
            shows=lambda t: t.case.topic == "twice",
        ),
        Mistake(
            "wrong-row-count",
            "The grid has the wrong number of rows. `range(n)` has exactly `n` rounds. "
            "How many times does your code add a row?",
            shows=lambda t: len(t.actual) != t.rows,
        ),
        Mistake(
            "wrong-row-length",
            "A row has the wrong length. Each needs `cols` items, and starts empty.",
            shows=lambda t: any(len(row) != t.cols for row in t.actual),
        ),
        Mistake(
            "ignores-fill",
            "The size is right, but the cells do not hold the value that was passed as `fill`.",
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
    hints=[
        "A cell can be off the board in four ways: above, below, to the left and to the right.",
        "On a board with 3 rows, the rows are 0, 1 and 2. So 0 is allowed, and `rows` is not.",
        "`0 <= row < rows` tests both ends for the row. The column must pass its own test too.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "The row is compared with the number of columns, or the column with the rows.",
            like=[
                lambda r, c, rows, cols: in_bounds(r, c, cols, rows),
                lambda r, c, rows, cols: in_bounds(r, c, rows, rows),
                lambda r, c, rows, cols: in_bounds(r, c, cols, cols),
            ],
        ),
        Mistake(
            "or-for-and",
            "One passed test is enough for your code. A cell is on the board only if all pass.",
            like=[
                lambda r, c, rows, cols: 0 <= r < rows or 0 <= c < cols,
                lambda r, c, rows, cols: (r >= 0 and c >= 0) or (r < rows and c < cols),
                lambda r, c, rows, cols: True,
            ],
        ),
        Mistake(
            "inverted",
            "Every answer is the opposite of the right one. `True` means on the board.",
            like=[lambda *args: not in_bounds(*args)],
        ),
        Mistake(
            "one-axis-only",
            "Only one of `row` and `col` is tested. A cell can leave the board in both ways.",
            like=[lambda r, c, rows, cols: 0 <= r < rows, lambda r, c, rows, cols: 0 <= c < cols],
        ),
        Mistake(
            "one-past-the-end",
            "The code accepts a cell one step past the edge. Counting starts at 0, so what is "
            "the last row of a board with 2 rows? Look at your `<` and `<=`.",
            always=lambda t: t.actual and _past_the_end(t) == 0,
        ),
        Mistake(
            "negative-index",
            "A negative row or column is accepted. Python reads index -1 as the last item, so "
            "such a cell would land on the far side. Which test keeps it from going below 0?",
            shows=lambda t: t.actual and min(t.row, t.col) < 0,
        ),
        Mistake(
            "no-upper-bound",
            "A row or column that is too large is accepted. Are both compared with the size?",
            shows=lambda t: t.actual and _past_the_end(t) >= 0,
        ),
        Mistake(
            "first-row-left-out",
            "Row 0 or column 0 is refused. Counting starts at 0, so both are on the board.",
            shows=lambda t: not t.actual and 0 in (t.row, t.col) and _past_the_end(t) < -1,
        ),
        Mistake(
            "last-row-left-out",
            "The last row or column is refused. With 3 columns, column 2 is on the board.",
            shows=lambda t: not t.actual and _past_the_end(t) == -1,
        ),
    ],
)


def _steps(t: Trial, cells: set[Cell]) -> set[Cell]:
    return {(row - t.row, col - t.col) for row, col in cells}


def _only_missing(t: Trial) -> bool:
    return bool(t.missing and not t.extra)


_STEPS = [(r, c) for r, c in product([-1, 0, 1], repeat=2) if r or c]


def _lacks_one_step(step: Cell) -> Any:
    return lambda r, c, *size: set(neighbors(r, c, *size)) - {(r + step[0], c + step[1])}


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
    hints=[
        "The neighbors lie in three rows and three columns. Two loops, one inside the other, "
        "visit all nine places.",
        "Leave out two kinds of place: the cell itself, and any that `in_bounds` refuses.",
        "Loop `for r in [row - 1, row, row + 1]`, and likewise for `c`. Append `(r, c)` to a list "
        "when it passes both tests. Return the list after both loops.",
    ],
    mistakes=[
        Mistake(
            "returns-in-loop",
            RETURNS_IN_LOOP,
            always=lambda t: _only_missing(t) and len(t.actual) == 1,
        ),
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
            "One of the eight directions is always missing. Is it in your list of steps?",
            like=[_lacks_one_step(step) for step in _STEPS],
        ),
        Mistake(
            "only-diagonals",
            "Every cell in the same row or column is left out. Only the cell itself should be: "
            "the one where the row and the column are both the same.",
            like=[lambda r, c, *s: [n for n in neighbors(r, c, *s) if n[0] != r and n[1] != c]],
        ),
        Mistake(
            "tests-the-center",
            "Nothing is left out for being off the board. Is `in_bounds` called, and is it "
            "asked about the neighbor and not about the cell in the middle?",
            like=[lambda row, col, *_: [(row + r, col + c) for r, c in _STEPS]],
        ),
        Mistake(
            "thin-board",
            "It fails only on boards with one row or one column. There, a cell is at the first "
            "edge and the last edge at once. Does an `elif` skip one of them?",
            always=lambda t: 1 in (t.rows, t.cols),
            errors=True,
        ),
        NOT_SQUARE,
        NO_DIAGONALS,
        Mistake(
            "last-row-left-out",
            "Neighbors in the last row or column are missing. Those are on the board too.",
            always=lambda t: (
                _only_missing(t) and all(r == t.rows - 1 or c == t.cols - 1 for r, c in t.missing)
            ),
        ),
        Mistake(
            "first-row-left-out",
            "Neighbors in row 0 or column 0 are missing. Counting starts at 0.",
            always=lambda t: _only_missing(t) and all(0 in cell for cell in t.missing),
        ),
        Mistake(
            "range-stops-early",
            "Neighbors below or to the right are missing. `range` stops before its second "
            "number: try `list(range(-1, 1))` in a cell.",
            always=lambda t: t.missing and all(1 in step for step in _steps(t, t.missing)),
        ),
        Mistake(
            "range-starts-late",
            "Neighbors above or to the left are missing. One of the steps must be -1.",
            always=lambda t: t.missing and all(-1 in step for step in _steps(t, t.missing)),
        ),
        Mistake(
            "negative-index",
            "A neighbor with a negative row or column is off the board. Python reads index -1 as "
            "the last row, so a corner would count mines from the opposite side. "
            "Which of your conditions keeps a row or column from going below 0?",
            shows=lambda t: any(min(cell) < 0 for cell in t.extra),
        ),
        Mistake(
            "no-upper-bound",
            "A neighbor lies past the last row or column. With 3 rows, the last one is row 2.",
            shows=lambda t: any(r >= t.rows or c >= t.cols for r, c in t.extra),
        ),
        Mistake(
            "wraps-around",
            "The neighbors wrap around to the far side. Past an edge there is no neighbor.",
            like=[
                lambda row, col, rows, cols: [
                    ((row + r) % rows, (col + c) % cols) for r, c in _STEPS
                ]
            ],
        ),
        Mistake(
            "own-neighbor",
            "The cell is among its own neighbors. Which of the nine places must be left out?",
            shows=lambda t: (t.row, t.col) in t.extra,
        ),
        Mistake(
            "listed-twice",
            "A neighbor is listed twice, so its mine would be counted twice.",
            shows=lambda t: len(set(t.actual)) < len(t.actual),
        ),
        Mistake(
            "too-far",
            "A cell that does not touch this one is listed. A neighbor is at most one step away.",
            shows=lambda t: t.extra,
        ),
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

BOARD_TEXT = Exercise(
    board_text,
    lambda: [call(board_text, grid) for grid in _GRIDS],
    tidy=shapes.string,
    hints=[
        "Make one string for each row first. Then join those strings into one.",
        '`" ".join(...)` needs strings, and a cell may hold a number. `str(value)` converts it.',
        'Collect the line for each row in a list, and return `"\\n".join(lines)`.',
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "Each line shows a column. The outer loop should go through the rows.",
            like=[lambda grid: board_text([list(col) for col in zip(*grid, strict=True)])],
        ),
        Mistake("returns-in-loop", RETURNS_IN_LOOP, like=[lambda grid: board_text(grid[:1])]),
        Mistake(
            "only-last-row",
            "Only the last row is left. Each round of the loop replaces the text. "
            "It should add to it.",
            like=[lambda grid: board_text(grid[-1:])],
        ),
        Mistake(
            "assumes-square",
            "Each line has as many cells as the grid has rows. A row has its own length.",
            like=[lambda grid: board_text([[row[c] for c in range(len(grid))] for row in grid])],
        ),
        Mistake(
            "prints-the-list",
            "`str` of a whole list includes its brackets and commas. Convert each cell by itself.",
            shows=lambda t: "[" in t.actual,
        ),
        Mistake(
            "separator-at-the-end",
            "There is a space after the last cell of a row, or a newline after the last row. "
            "A separator belongs only between two things, which is where `join` puts it.",
            shows=lambda t: "\n".join(map(str.rstrip, t.actual.rstrip().split("\n"))) == t.expected,
        ),
        Mistake(
            "wrong-line-breaks",
            'There must be one line for each row, with `"\\n"` between two rows and nowhere else.',
            shows=lambda t: t.actual.count("\n") != len(t.grid) - 1,
        ),
        Mistake(
            "wrong-separator",
            "The cells are right, but there must be one space between two cells and none in front.",
            shows=lambda t: [*filter(str.isalnum, t.actual)] == [*filter(str.isalnum, t.expected)],
        ),
        Mistake(
            "line-not-reset",
            "A line still holds the rows before it. Where does each line start empty?",
            shows=lambda t: t.actual.split("\n")[1].startswith(t.expected.split("\n")[0]),
        ),
    ],
)

EXERCISES = [MAKE_GRID, IN_BOUNDS, NEIGHBORS, BOARD_TEXT]
