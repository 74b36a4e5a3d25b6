"""The four bug hunts in the engine."""

import random
from collections.abc import Iterator
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.literal import Source
from ...checking.verdict import Cells
from ...engine.flood import can_open
from ...engine.grid import Cell, Numbers
from ...engine.mines import safe_zone
from ...guard.fault import TookTooLong
from ...render.picture import cells_of
from ..shared import shapes
from ..shared.boards import all_cells, chosen, numbers_of, off_board, on, player_view
from ..shared.floods import FLOOD_MISTAKES, LEGEND, positions
from .answers import choose_mines, is_cleared, mines_to_find, open_area

_SAME_SEED = """
    first = choose_mines(6, 6, 8, (0, 0), random.Random(1))
    second = choose_mines(6, 6, 8, (0, 0), random.Random(1))
    first == second
"""
_EVERY_CELL = """
    used = set()
    for seed in range(100):
        used.update(choose_mines(4, 4, 3, (0, 0), random.Random(seed)))
    len(used)
"""


def _outside(rows: int, cols: int, click: Cell) -> set[Cell]:
    return set(all_cells(rows, cols)) - safe_zone(rows, cols, 0, click)


def _mirrored(rows: int, cols: int, count: int, click: Cell, _: object) -> set[Cell]:
    """The bug, with every mine turned round to make up for it."""
    return {cell[::-1] for cell in choose_mines(rows, cols, count, click[::-1], random.Random(1))}


def _mine_cases() -> Iterator[Case]:
    # The mines fill all the room, so only one answer is right, and its picture shows the zone.
    boards = [(4, 4, (0, 3)), (4, 4, (3, 0)), (4, 4, (0, 0)), (5, 5, (1, 3)), (5, 5, (2, 2))]
    for rows, cols, click in [*boards, (2, 5, (1, 4)), (5, 3, (3, 0)), (1, 6, (0, 2))]:
        count = len(_outside(rows, cols, click))
        yield call(choose_mines, rows, cols, count, click, Source("random.Random(1)"))
    for count in (3, 0):
        yield script("count", f"len(choose_mines(4, 5, {count}, (0, 4), random.Random(1)))")
    yield script("same seed", _SAME_SEED)
    yield script("every cell", _EVERY_CELL)


_WRONG_COUNT = (
    "The number of mines is not `count`. Taking mines away afterwards hides the symptom, and "
    "leaves the cause. Keep the right cells out of the draw."
)

CHOOSE_MINES = Exercise(
    choose_mines,
    _mine_cases,
    bug=("y, x = first_click", "x, y = first_click"),
    tidy=shapes.cell_set,
    picture=lambda t, cells: chosen(t, cells, "*", t.first_click),
    legend="`*` is a mine. `o` is the first click, if it has no mine.",
    hints=[
        "After a click on (0, 4), the x-ray shows a corner with no mines. Which corner is it?",
        "A click on (0, 4) keeps the cells around (4, 0) free. Which two values changed places?",
        "`first_click` is (row, col). Follow its first value: which name does it get, and is that "
        "name compared with `row` or with `col`?",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "The bug is still there: an area is kept free, but it is not around the click. "
            "Compare where the click is with where the free cells are.",
            shows=lambda t: t.actual == _outside(t.rows, t.cols, t.first_click[::-1]),
        ),
        Mistake(
            "zone-too-large",
            "Too few cells are allowed, so the mines do not fit. Only the click and its neighbors "
            "stay free. Is the old, wrong area still kept free too? Print `allowed` to see.",
            shows=lambda t: t.raised(ValueError, "larger than population"),
            errors=True,
        ),
        Mistake(
            "rows-cols-swapped",
            "Some mines are off the board. Each must be a (row, col) pair, with the row first. "
            "A square board hides this.",
            like=[_mirrored],
            shows=off_board,
        ),
        Mistake(
            "wrong-count",
            _WRONG_COUNT,
            shows=lambda t: t.case.topic == "count" or len(t.actual) != t.count,
        ),
        Mistake(
            "click-not-safe",
            "The first click can still get a mine. Print the cells that are kept out of the draw, "
            "and compare them with the click.",
            shows=lambda t: t.first_click in t.actual,
        ),
        Mistake(
            "neighbors-not-safe",
            "The clicked cell is free here, but a neighbor has a mine. All its neighbors must stay "
            "free too. Which cells does your code keep out of the draw?",
            shows=lambda t: t.extra and not t.case.topic,
        ),
        Mistake(
            "ignores-seed",
            "One seed gave two different boards. Every random choice must come from `rng`.",
            shows=on("same seed"),
        ),
        Mistake(
            "cells-never-chosen",
            "Over 100 games, some allowed cells never got a mine. The choice must stay random.",
            shows=on("every cell"),
        ),
    ],
)

OPEN_AREA = Exercise(
    open_area,
    lambda: [
        call(open_area, *position, result="revealed")
        for position in positions()
        if can_open(*position[1:])
    ],
    bug=("cell not in revealed and", "cell not in stack and"),
    tidy=shapes.cell_set,
    picture=player_view,
    legend=LEGEND,
    hints=[
        "Put `print(r, c, stack)` under the line with `pop`, run that code cell, and try the "
        'board `[".."]` again. Which cells get a turn?',
        "(0, 0) gets a second turn. It was taken off the stack, so it is allowed on again.",
        "The stack forgets a cell at `pop`. Which collection remembers every cell that has had "
        "its turn? Test that one before you append.",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "The flood still hangs. Print each cell that comes off the stack, on this tiny board. "
            "Does a cell get a second turn, and which test should have stopped that?",
            shows=lambda t: t.raised(TookTooLong) and t.numbers != [[0]],
            errors=True,
        ),
        Mistake(
            "stops-early",
            "The flood ends now, but an open 0 still has covered neighbors. Stopping the loop "
            "early hides the symptom. It should end because no cell is left to visit.",
            shows=lambda t: (
                not t.extra
                and len(t.actual - t.revealed) > 1
                and any(t.numbers[r][c] == 0 for r, c in t.missing)
            ),
        ),
        *FLOOD_MISTAKES,
    ],
)

_VIEWS = ["F #", "# F", "## ##", "F# #F", "FF #1", "F? ?#", "1F1 111 ?FF", "F F F", "#", "02F 0FF"]


def _flags(lines: list[str], symbols: str = "F") -> int:
    return sum(symbol in symbols for symbol in "".join(lines))


MINES_TO_FIND = Exercise(
    mines_to_find,
    lambda: [call(mines_to_find, view.split(), mines) for mines in (4, 1) for view in _VIEWS],
    bug=("    flags = 0\n    for line in view:\n", "    for line in view:\n        flags = 0\n"),
    tidy=shapes.number,
    given_picture=lambda t: cells_of(t.view),
    legend="`F` is a flag, and `?` is a question mark.",
    hints=[
        "Put a flag in each row in turn. In which row does the counter notice it?",
        "Step through the loop, and watch `flags`. It goes up. On which line does it go down?",
        "A line inside a loop runs in every round. Which line should run only once, before it?",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "The bug is still there: only the flags in the last row count. "
            "Watch `flags` when the loop goes on to a new row.",
            like=[lambda view, mines: mines - _flags(view[-1:])],
        ),
        Mistake(
            "first-row-only",
            "Now only the first row counts. Does the function return before the loop has ended?",
            like=[lambda view, mines: mines - _flags(view[:1])],
        ),
        Mistake(
            "no-flag-counts",
            "No flag counts now. Watch `flags`: does it go up, and does it keep its value?",
            like=[lambda view, mines: mines],
        ),
        Mistake(
            "last-cell-only",
            "Only a flag on the very last cell counts. `flags` starts again even more often now.",
            like=[lambda view, mines: mines - (view[-1][-1] == "F")],
        ),
        Mistake(
            "one-flag-per-row",
            "A row with two flags counts as one. Every flag must count.",
            like=[lambda view, mines: mines - sum("F" in line for line in view)],
        ),
        Mistake(
            "question-counts-as-flag",
            "Question marks lower the counter too. Only a flag may.",
            like=[lambda view, mines: mines - _flags(view, "F?")],
        ),
        Mistake(
            "stops-at-zero",
            "The counter stops at 0. With more flags than mines, it must go below 0.",
            like=[lambda view, mines: max(0, mines - _flags(view))],
        ),
        Mistake(
            "wrong-sign",
            "The flags are counted well, but the result is not the mines minus the flags.",
            like=[lambda v, m: m + _flags(v), lambda v, m: _flags(v) - m, lambda v, m: _flags(v)],
        ),
    ],
)


def _safe(numbers: Numbers) -> set[Cell]:
    return {cell for cell, text in cells_of(numbers).items() if text != "-1"}


def _cleared_cases() -> Iterator[Case]:
    for layout in [".* *.", ".*. *** .*.", "..*. ....", ".. *. .. ..", ".", "*.", ". *"]:
        numbers = numbers_of(layout)
        yield call(is_cleared, numbers, _safe(numbers))
        for cell in sorted(_safe(numbers)):
            yield call(is_cleared, numbers, _safe(numbers) - {cell})


def _skipping(rows: int, cols: int) -> Any:
    """An is_cleared that leaves out this many of the last rows and columns."""

    def wrong(numbers: Numbers, revealed: set[Cell]) -> bool:
        looked_at = all_cells(len(numbers) - rows, len(numbers[0]) - cols)
        return _safe(numbers).intersection(looked_at) <= revealed

    return wrong


def _covered(t: Trial) -> Cell:
    (cell,) = _safe(t.numbers) - t.revealed
    return cell  # type: ignore[no-any-return]


def _cleared_picture(t: Trial) -> Cells:
    covered = {cell: "*" if text == "-1" else "#" for cell, text in cells_of(t.numbers).items()}
    return covered | {(r, c): str(t.numbers[r][c]) for r, c in t.revealed}


IS_CLEARED = Exercise(
    is_cleared,
    _cleared_cases,
    bug=(
        "range(last_row + 1):\n        for col in range(last_col + 1):",
        "range(last_row):\n        for col in range(last_col):",
    ),
    tidy=shapes.truth,
    given_picture=_cleared_picture,
    legend="`*` is a mine, and `#` is a safe cell that is still covered.",
    hints=[
        "Put `print(row, col)` into the inner loop, and try the corners again. Which cells of the "
        "3×3 board are never printed?",
        "`range(2)` gives 0 and 1. It stops before its argument.",
        "Both loops stop one step too soon. The last row and the last column need a turn too.",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "The bug is still there: a covered cell at the bottom or on the right goes unnoticed. "
            "Which cells do the loops visit?",
            like=[_skipping(1, 1)],
        ),
        Mistake(
            "half-fixed",
            "The last row counts now, but the last column does not. A bug often has a twin.",
            like=[_skipping(0, 1)],
        ),
        Mistake(
            "half-fixed",
            "The last column counts now, but the last row does not. A bug often has a twin.",
            like=[_skipping(1, 0)],
        ),
        Mistake(
            "off-board",
            "A loop now goes past the edge of the board. Print the last `row` and `col` that it "
            "reaches, and compare them with the size of this board.",
            shows=lambda t: t.raised(IndexError),
            errors=True,
        ),
        Mistake(
            "never-wins",
            "Every safe cell is open, and the result is `False`. Mines stay covered in a won game.",
            always=lambda t: t.expected is True,
        ),
        Mistake(
            "first-cells-left-out",
            "Now a covered cell in the top row or the left column goes unnoticed. "
            "The loops must still start at 0.",
            always=lambda t: 0 in _covered(t),
            at_least=3,
        ),
        Mistake(
            "zeros-left-out",
            "A covered 0 goes unnoticed. A 0 is a safe cell too. Only -1 is a mine.",
            always=lambda t: cells_of(t.numbers)[_covered(t)] == "0",
            at_least=2,
        ),
    ],
)
