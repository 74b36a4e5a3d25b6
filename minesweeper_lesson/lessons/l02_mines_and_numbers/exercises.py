"""Lesson 02: mines and numbers."""

import random
from collections.abc import Iterator
from itertools import product

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.literal import Source
from ...engine.grid import Cell
from ...engine.mines import place_mines, safe_zone
from ..shared import shapes
from ..shared.boards import all_cells, chosen, fresh_boards
from ..shared.symptoms import NO_MINE_ON_CLICK, ON_BOARD, SQUARE, no_cell, touches, when
from .grids import NUMBER_GRID, XRAY
from .plans import MINE_PLANS


def _zone_cases() -> Iterator[Case]:
    boards = [(2, 3, (0, 0)), (3, 3, (0, 1)), (4, 4, (1, 2)), (4, 3, (3, 2)), (1, 5, (0, 2))]
    yield from [call(safe_zone, rows, cols, 0, click) for rows, cols, click in boards]
    for rows, cols, click in boards:
        room = rows * cols - len(safe_zone(rows, cols, 0, click))
        for count in (1, room, room + 1, rows * cols - 1):
            yield call(safe_zone, rows, cols, count, click)
    yield call(safe_zone, 1, 1, 0, (0, 0))


def _fresh_clicks(rng: random.Random) -> Iterator[tuple[int, int, int, Cell]]:
    for rows, cols, *_ in fresh_boards(rng):
        yield rows, cols, rng.randrange(rows * cols), rng.choice(all_cells(rows, cols))


SAFE_ZONE = Exercise(
    safe_zone,
    _zone_cases,
    tidy=shapes.cell_set,
    picture=lambda t, cells: chosen(t, cells, "+", t.first_click),
    legend="`+` is kept free. `o` is the first click, if it is not kept free.",
    fresh=lambda rng: [call(safe_zone, *board) for board in _fresh_clicks(rng)],
    hints=[
        "The zone of a corner has 4 cells. On a board of 6 cells, how many mines fit outside "
        "it, and how did you work that out?",
        "`row, col = first_click` takes the pair apart. Make a set of its neighbors, and add "
        "the click. There are `rows * cols - len(zone)` other cells. If `count` is more than "
        "that, return `{first_click}`.",
    ],
    mistakes=[
        Mistake(
            "shrinks-too-early",
            "The zone is the click alone, although the mines fit outside its neighbors.",
            shows=lambda t: t.missing and t.actual == {t.first_click},
        ),
        Mistake(
            "no-room-for-mines",
            "The mines do not fit outside the click's neighbors, so the zone is the click alone.",
            shows=lambda t: t.extra and len(t.expected) == 1 and t.count > 0,
        ),
    ],
    invariants=[
        ON_BOARD,
        no_cell(
            "wrong-zone",
            "`{item}` does not touch the first click.",
            lambda t, cell: not touches(cell, t.first_click),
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
    fresh=lambda rng: [_placement(*board, rng.randrange(100)) for board in _fresh_clicks(rng)],
    hints=[
        "In the lottery, what was in the list that we drew from? What is that list here?",
        "Ask `safe_zone` which cells must stay free. With two loops, list every cell that is "
        "`not in` it. `rng.sample` picks from that list. It returns a list, and you need a "
        "set.",
    ],
    mistakes=[
        when("same seed", "ignores-rng", "One seed in `rng` must always give the same mines."),
        when(
            "every cell",
            "row-and-column-kept-free",
            "In 200 games, allowed cells in the click's row or column never got a mine.",
            _is_cross,
        ),
        when(
            "every cell",
            "cells-never-chosen",
            "In 200 games, an allowed cell never got a mine.",
            lambda t: t.missing,
        ),
        when("fair", "unfair", "The allowed cells do not get a mine equally often."),
        Mistake(
            "dense-board",
            "The mines do not fit outside the click's neighbors, so only the click stays free.",
            shows=lambda t: _is_full(t) and (t.fault or len(t.actual) < t.count),
            errors=True,
        ),
        Mistake(
            "too-few-mines",
            "There are fewer mines than `count`. Each mine needs a cell of its own.",
            shows=lambda t: len(t.actual) < t.count,
        ),
    ],
    plans=MINE_PLANS,
    features=[SQUARE],
    invariants=[
        ON_BOARD,
        NO_MINE_ON_CLICK,
        no_cell(
            "neighbors-not-safe",
            "`{item}` is in the safe zone, so it must have no mine.",
            lambda t, cell: cell in safe_zone(t.rows, t.cols, t.count, t.first_click),
        ),
    ],
)


EXERCISES = [SAFE_ZONE, PLACE_MINES, NUMBER_GRID, XRAY]
