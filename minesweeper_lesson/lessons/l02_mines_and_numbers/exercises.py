"""Lesson 02: mines and numbers."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.general import RETURNS_IN_LOOP
from ...checking.literal import Source
from ...engine.grid import Cell, Numbers
from ...engine.layout import read_layout
from ...engine.mines import number_grid, place_mines, safe_zone
from ...guard.fault import TookTooLong
from ...render.picture import cells_of
from ..shared import shapes
from ..shared.boards import (
    NOT_SQUARE,
    SHARED_ROWS,
    all_cells,
    chosen,
    grid_picture,
    numbers_of,
    off_board,
    on,
    seeded_boards,
    some,
)
from .answers import xray


def _zone_cases() -> Iterator[Case]:
    boards = [(2, 3, (0, 0)), (3, 3, (0, 1)), (4, 4, (1, 2)), (4, 3, (3, 2)), (1, 5, (0, 2))]
    yield from [call(safe_zone, rows, cols, 0, click) for rows, cols, click in boards]
    for rows, cols, click in boards:
        room = rows * cols - len(safe_zone(rows, cols, 0, click))
        for count in (1, room, room + 1, rows * cols - 1):
            yield call(safe_zone, rows, cols, count, click)
    yield call(safe_zone, 1, 1, 0, (0, 0))


SAFE_ZONE = Exercise(
    safe_zone,
    _zone_cases,
    tidy=shapes.cell_set,
    picture=lambda t, cells: chosen(t, cells, "+", t.first_click),
    legend="`+` is kept free. `o` is the first click, if it is not kept free.",
    hints=[
        "`row, col = first_click` takes the pair apart, so that you can call `neighbors`.",
        "Make a set of the neighbors and add the click. The mines must fit in the other cells.",
        "There are `rows * cols - len(zone)` other cells. If `count` is more than that, "
        "return `{first_click}`.",
    ],
    mistakes=[
        Mistake(
            "neighbors-not-safe",
            "The zone is always the click alone. Do the neighbors really get into the set that "
            "you return, and does your test for room point the right way?",
            like=[lambda rows, cols, count, click: {click}],
        ),
        NOT_SQUARE,
        Mistake(
            "off-board",
            "The zone has cells that are off the board. `neighbors` leaves those out.",
            shows=off_board,
        ),
        Mistake(
            "click-not-safe",
            "The first click itself is missing. `neighbors` does not include it.",
            shows=lambda t: t.first_click not in t.actual,
        ),
        Mistake(
            "shrinks-too-early",
            "Only the click is kept free, although the mines would fit around the whole zone. "
            "Count the cells outside this zone: an exact fit is still a fit.",
            shows=lambda t: len(t.actual) == 1,
        ),
        Mistake(
            "no-room-for-mines",
            "The mines do not fit in the cells outside this zone. Count those cells. "
            "What should the zone be then?",
            shows=lambda t: len(t.expected) == 1 and t.count > 1,
        ),
        Mistake(
            "wrong-zone",
            "The zone is not the square around the click. Does `neighbors` get the row first?",
            shows=lambda t: len(t.expected) > 1,
        ),
    ],
)


def _placement(rows: int, cols: int, count: int, click: Cell, seed: int) -> Case:
    allowed = set(all_cells(rows, cols)) - safe_zone(rows, cols, count, click)
    return call(
        place_mines,
        *(rows, cols, count, click, Source(f"random.Random({seed})")),
        accepts=lambda mines: len(mines) == count and mines <= allowed,
        wanted=f"{count} different cell{'s' * (count != 1)} on the board, none in the safe zone",
    )


_SAME_SEED = """
    first = place_mines(6, 6, 8, (0, 0), random.Random(1))
    second = place_mines(6, 6, 8, (0, 0), random.Random(1))
    first == second
"""
_EVERY_CELL = """
    used = set()
    for seed in range(200):
        used.update(place_mines(4, 5, 3, (0, 1), random.Random(seed)))
    used
"""
_FAIR = """
    rng = random.Random(0)
    mines = [cell for _ in range(800) for cell in place_mines(3, 4, 2, (0, 0), rng)]
    sorted(mines.count(cell) for cell in set(mines))
"""


def _placement_cases() -> Iterator[Case]:
    # Roomy boards come first: on a full one, most mistakes look alike, because nothing fits.
    for seed, board in product(range(8), [(3, 4, 2, (0, 0)), (5, 4, 5, (3, 1)), (5, 5, 6, (1, 3))]):
        yield _placement(*board, seed)
    yield script("same seed", _SAME_SEED)
    yield script("every cell", _EVERY_CELL, facts={"rows": 4, "cols": 5, "first_click": (0, 1)})
    yield script(
        "fair",
        _FAIR,
        # 70 is over five standard deviations, so a fair draw does not fail by chance.
        accepts=lambda counts: all(abs(count - 200) < 70 for count in counts),
        wanted="eight counts, each near 200",
    )
    tight = [
        (1, 1, 0, (0, 0)),
        (3, 4, 0, (0, 0)),
        (12, 1, 1, (11, 0)),
        (3, 3, 0, (1, 1)),
        (1, 5, 2, (0, 4)),
        (3, 3, 5, (0, 0)),
    ]
    full = [(2, 2, 3, (1, 0)), (3, 3, 1, (1, 1)), (4, 5, 12, (1, 2)), (9, 9, 80, (4, 4))]
    for board, seed in product(tight + full, range(3)):
        yield _placement(*board, seed)


def _is_cross(t: Trial) -> bool:
    row, col = t.first_click
    return not t.extra and all(r == row or c == col for r, c in t.missing) and len(t.missing) > 3


def _is_full(t: Trial) -> bool:
    return len(safe_zone(t.rows, t.cols, t.count, t.first_click)) == 1 and t.count > 0


PLACE_MINES = Exercise(
    place_mines,
    _placement_cases,
    tidy=shapes.cell_set,
    picture=lambda t, cells: chosen(t, cells, "*", t.first_click),
    legend="`*` is a mine. `o` is the first click, unless a mine covers it.",
    hints=[
        "Ask `safe_zone` which cells must stay free. Then list all the others.",
        "Two loops, over `range(rows)` and `range(cols)`, visit every cell. "
        "Keep each one that is `not in` the zone.",
        "`rng.sample(allowed, count)` picks different cells. It returns a list, and "
        "you need a set.",
    ],
    mistakes=[
        Mistake(
            "ignores-rng",
            "The same seed gave two different boards. Every random choice must come from `rng`, "
            "not from the `random` module or a new generator.",
            shows=on("same seed"),
        ),
        Mistake(
            "not-random",
            "Every seed gives the same mines. Is `rng` doing the choosing, and is its result used?",
            shows=on("every cell", lambda t: len(t.actual) == 3),
        ),
        Mistake(
            "row-and-column-kept-free",
            "The first click's whole row and column never get a mine. A cell is the clicked one "
            "only when its row and its column are both the same.",
            shows=on("every cell", _is_cross),
        ),
        Mistake(
            "cells-never-chosen",
            "In 200 games, the marked cells never got a mine. Does each `range` or draw reach "
            "from the first row and column to the last?",
            shows=on("every cell", lambda t: t.missing),
        ),
        Mistake(
            "unfair",
            "Some cells get a mine much more often than others. Each allowed cell should be "
            "equally likely.",
            shows=on("fair"),
        ),
        Mistake(
            "dense-board",
            "On this board the mines do not fit outside the click's neighbors, so the code can "
            "never find enough cells. Which of your functions already knows what to do then?",
            shows=lambda t: _is_full(t) and (t.fault or len(t.actual) < t.count),
            errors=True,
        ),
        Mistake(
            "sample-needs-a-list",
            "`rng.sample` and `rng.choice` pick from a list. They cannot pick from a set.",
            shows=lambda t: t.raised(TypeError, "Population") or t.raised(TypeError, "'set' obj"),
            errors=True,
        ),
        Mistake(
            "retry-never-ends",
            "The loop keeps drawing and never has enough mines. Does every good draw get stored, "
            "and can a draw reach every allowed cell?",
            shows=lambda t: t.raised(TookTooLong),
            errors=True,
        ),
        Mistake(
            "off-board",
            "A mine is off the board. `randint(a, b)` can return `b` itself, unlike `range`. "
            "Check too that rows and columns have not changed places.",
            shows=off_board,
        ),
        Mistake(
            "too-many-mines",
            "There are more mines than `count`. How many rounds does your loop make?",
            shows=lambda t: len(t.actual) > t.count,
        ),
        Mistake(
            "too-few-mines",
            "There are fewer mines than `count`. A set keeps a cell once even if it is drawn "
            "twice, and a draw that is thrown away needs another in its place.",
            shows=lambda t: len(t.actual) < t.count,
        ),
        Mistake(
            "click-not-safe",
            "There is a mine on the first click. Which cells does your code refuse?",
            shows=lambda t: t.first_click in t.actual,
        ),
        Mistake(
            "neighbors-not-safe",
            "There is a mine next to the first click, although the board has room elsewhere. "
            "The whole safe zone must stay free.",
            shows=lambda t: t.actual & safe_zone(t.rows, t.cols, t.count, t.first_click),
        ),
    ],
)


def _number_cases() -> Iterator[Case]:
    small = [".", "*.", ". *", "*..", "*.*", "**.", "*. ..", "... ..*", ".. *. ..", "*.. ... ..."]
    for layout in [*small, "... .*. ...", "... ... ..*", "**. ... ...", "*** *.* ***"]:
        yield call(number_grid, *read_layout(layout.split()))
    for rows, cols, _, rng in seeded_boards(20):
        yield call(number_grid, rows, cols, some(all_cells(rows, cols), rng))


def _wrong_cells(t: Trial) -> dict[Cell, tuple[Any, int]]:
    """cell: (theirs, ours)"""
    pairs = {(r, c): (t.actual[r][c], t.expected[r][c]) for r, c in all_cells(t.rows, t.cols)}
    return {cell: pair for cell, pair in pairs.items() if pair[0] != pair[1]}


def _all_wrong(t: Trial, test: Any) -> bool:
    wrong = _wrong_cells(t)
    return bool(wrong) and all(test(*cell, *pair) for cell, pair in wrong.items())


def _four_ways(rows: int, cols: int, mines: set[Cell]) -> Numbers:
    def count(row: int, col: int) -> int:
        return sum(abs(r - row) + abs(c - col) == 1 for r, c in mines)

    return [[-1 if (r, c) in mines else count(r, c) for c in range(cols)] for r in range(rows)]


def _on_edge(t: Trial, row: int, col: int) -> bool:
    return row in (0, t.rows - 1) or col in (0, t.cols - 1)


NUMBER_GRID = Exercise(
    number_grid,
    _number_cases,
    tidy=shapes.grid,
    picture=grid_picture,
    legend="-1 is a mine.",
    hints=[
        "Start from a grid of zeros. Each mine raises the number of each of its neighbors by one.",
        "`for row, col in mines:` visits the mines, and `neighbors` gives the cells to raise.",
        "Two mines can touch. Write the -1s in a second loop, after all the counting.",
    ],
    mistakes=[
        SHARED_ROWS,
        Mistake(
            "no-diagonals",
            "Mines that touch a cell at its corner are not counted. A cell has eight neighbors.",
            like=[_four_ways],
        ),
        NOT_SQUARE,
        Mistake(
            "rows-cols-swapped",
            "The board is mirrored along its diagonal. A grid is read as `grid[row][col]`.",
            shows=lambda t: t.actual == number_grid(t.rows, t.cols, {m[::-1] for m in t.mines}),
        ),
        Mistake(
            "index-off-board",
            "The code uses a place that the grid does not have. Is the row always first, and "
            "does `neighbors` choose the cells?",
            shows=lambda t: t.raised(IndexError),
            errors=True,
        ),
        Mistake(
            "wrong-size",
            "The grid needs `rows` rows with `cols` numbers each.",
            shows=lambda t: cells_of(t.actual).keys() != cells_of(t.expected).keys(),
        ),
        Mistake(
            "count-set-to-one",
            "A cell next to several mines shows 1. Each mine should raise the count, not set it.",
            always=lambda t: _all_wrong(t, lambda r, c, theirs, ours: theirs == 1 < ours),
        ),
        Mistake(
            "count-overwrites-mine",
            "A mine that touches another mine lost its -1, because it was raised like any other "
            "neighbor. In which order do you count, and write the mines?",
            always=lambda t: len(t.mines) > 1 and _all_wrong(t, lambda r, c, _, ours: ours == -1),
        ),
        Mistake(
            "mines-not-marked",
            "A cell with a mine must hold -1.",
            always=lambda t: _all_wrong(t, lambda r, c, _, ours: ours == -1),
        ),
        Mistake(
            "negative-index",
            "Cells at an edge count mines from the opposite edge. Python reads index -1 as the "
            "last item. Which of your functions gives only neighbors that are on the board?",
            always=lambda t: _all_wrong(t, lambda r, c, a, b: a > b and _on_edge(t, r, c)),
        ),
        Mistake(
            "last-row-left-out",
            "Only the last row or column is wrong. `range(n)` already stops before `n`.",
            always=lambda t: _all_wrong(t, lambda r, c, *_: r == t.rows - 1 or c == t.cols - 1),
        ),
        Mistake(
            "count-too-low",
            "Some mines are not counted. Every mine must reach all of its neighbors.",
            always=lambda t: _all_wrong(t, lambda r, c, theirs, ours: 0 <= theirs < ours),
        ),
        Mistake(
            "count-too-high",
            "Some numbers are too high. Does the count start again from 0 for each cell?",
            always=lambda t: _all_wrong(t, lambda r, c, theirs, ours: 0 <= ours < theirs),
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
    hints=[
        "Build a new grid, one row at a time. Do not write into `numbers`.",
        "For each number there are three cases: -1, 0, and all the others. Use `if`, "
        "`elif`, `else`.",
        "Start an empty list inside the outer loop. In the last case, append `str(number)`.",
    ],
    mistakes=[
        SHARED_ROWS,
        Mistake("returns-in-loop", RETURNS_IN_LOOP, like=[lambda numbers: xray(numbers)[:1]]),
        Mistake(
            "wrong-size",
            "The new grid must have the same rows and columns as `numbers`. Does each number add "
            "exactly one symbol? Two separate `if`s can both add one.",
            shows=lambda t: cells_of(t.actual).keys() != cells_of(t.expected).keys(),
        ),
        Mistake(
            "mine-not-shown",
            'A mine is -1 in `numbers`, and should become `"*"`.',
            shows=lambda t: _shown_for(t, -1) - {"*"},
        ),
        Mistake(
            "zero-not-hidden",
            'A 0 should become `"."`, so that the numbers stand out.',
            shows=lambda t: _shown_for(t, 0) - {"."},
        ),
        Mistake(
            "numbers-not-strings",
            'The digits are still numbers. `1` and `"1"` print alike, but they are not equal.',
            shows=lambda t: cells_of(t.actual) == cells_of(t.expected),
        ),
        Mistake(
            "wrong-digit",
            "Every number from 1 to 8 should become its own digit.",
            shows=lambda t: any(_shown_for(t, n) - {str(n)} for n in range(1, 9)),
        ),
    ],
)

EXERCISES = [SAFE_ZONE, PLACE_MINES, NUMBER_GRID, XRAY]
