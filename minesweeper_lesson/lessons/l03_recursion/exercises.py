"""Lesson 03: recursion."""

import random
from collections.abc import Iterator

from ...authoring import Case, Exercise, Mistake, Trial, call
from ...checking.verdict import Cells
from ...engine.flood import can_open
from ...engine.mines import number_grid
from ..shared import shapes
from ..shared.boards import all_cells, fresh_boards, player_view, some
from ..shared.floods import (
    FLOOD_MISTAKES,
    LEGEND,
    SPREADS_FROM_MINE,
    flood_cases,
    fresh_floods,
    on_a_mine,
)
from ..shared.symptoms import inverted
from .answers import reveal_line, reveal_recursive


def _line_cases() -> Iterator[Case]:
    for line in [[0], [-1, 1, 0], [0, 1, -1], [0, 0], [1, -1, 1, 0, 0, 0, 1, -1, 1, 0]]:
        for col in [col for col, number in enumerate(line) if number != -1]:
            yield call(reveal_line, line, col, set(), result="revealed")
    yield call(reveal_line, [0, 0, 0], 0, {0}, result="revealed")
    yield call(reveal_line, [0] * 30, 0, set(), result="revealed")
    yield on_a_mine(reveal_line, {0}, [-1, 1], 0, set())


def _fresh_lines(rng: random.Random) -> Iterator[Case]:
    for _ in range(15):
        col, *mines = rng.sample(range(9), rng.randint(1, 3))
        (line,) = number_grid(1, 9, {(0, mine) for mine in mines})
        yield call(reveal_line, line, col, set(), result="revealed")


def _lacks_an_end(t: Trial) -> object:
    ends = {0, len(t.line) - 1}
    return t.missing & ends and (t.missing <= ends or t.col in ends and not t.actual)


def _line_picture(t: Trial, revealed: set[int]) -> Cells:
    numbers = dict(enumerate(t.line))
    shown = {col: str(numbers.get(col, "off")) for col in revealed}
    return {(0, int(col)): shown.get(col, "#") for col in {*numbers, *shown}}


REVEAL_LINE = Exercise(
    reveal_line,
    _line_cases,
    picture=_line_picture,
    legend="`#` is covered.",
    fresh=_fresh_lines,
    hints=[
        "In `explore`, a room had doors. Where can the flood go from a position, and in which "
        "cases must it not go on?",
        "Return at once if `col` is off the left end, off the right end, or already open. "
        "Otherwise add it to `revealed`, before any further call. If its number is 0, call "
        "`reveal_line` for `col - 1` and for `col + 1`.",
    ],
    mistakes=[
        SPREADS_FROM_MINE,
        Mistake(
            "nothing-added",
            "`revealed` is as it was before the call.",
            like=[lambda *args: args[2]],
        ),
        Mistake(
            "no-spread",
            "The clicked 0 opens, but nothing beside it does.",
            like=[lambda line, col, revealed: revealed | {col}],
        ),
        Mistake(
            "has-a-limit",
            "The flood stops before the end of this long line.",
            shows=lambda t: len(t.line) > 20 and t.missing,
        ),
        Mistake(
            "no-visited-check",
            "Two zeros touch on this line, and the flood does not end.",
            shows=lambda t: t.raised(RecursionError) and t.line == [0, 0],
            errors=True,
        ),
        Mistake(
            "adds-the-number",
            "`revealed` has the clicked cell's number, and not its position.",
            shows=lambda t: t.line[t.col] in t.extra and t.col in t.missing,
        ),
        Mistake(
            "negative-index",
            "A position below 0 was opened. Python reads index -1 as the last item.",
            shows=lambda t: min(t.actual) < 0,
        ),
        Mistake(
            "off-board",
            "The flood must stay on the line, whose positions go from 0 to `len(line) - 1`.",
            shows=lambda t: t.raised(IndexError, "list index") or max(t.actual) >= len(t.line),
            errors=True,
        ),
        Mistake(
            "spreads-from-open-cell",
            "The clicked position was already open, but more opened.",
            shows=lambda t: t.col in t.revealed and t.extra,
        ),
        Mistake(
            "spreads-from-numbers", "The flood goes on past a number.", shows=lambda t: t.extra
        ),
        Mistake(
            "border-left-covered",
            "A number that should open stays covered.",
            always=lambda t: t.missing and all(t.line[col] != 0 for col in t.missing),
        ),
        Mistake("end-left-out", "An end of the line stays covered.", always=_lacks_an_end),
        Mistake(
            "one-direction",
            "One side of the click stays covered where it should open.",
            always=lambda t: max(t.missing) < t.col or min(t.missing) > t.col,
        ),
    ],
)


def _can_open_cases() -> Iterator[Case]:
    for cell in [(0, 1), (2, 2)]:
        for revealed, flags in [(set(), set()), ({cell}, set()), (set(), {cell})]:
            yield call(can_open, *cell, revealed, flags)
    revealed, flags = {(0, 0), (0, 1), (2, 1)}, {(0, 2), (1, 1), (2, 2)}
    yield from [call(can_open, *cell, revealed, flags) for cell in all_cells(3, 3)]


def _fresh_sets(rng: random.Random) -> Iterator[Case]:
    for rows, cols, flags, _ in fresh_boards(rng):
        cells = all_cells(rows, cols)
        yield call(can_open, *rng.choice(cells), some(cells, rng) - flags, flags)


CAN_OPEN = Exercise(
    can_open,
    _can_open_cases,
    tidy=shapes.truth,
    fresh=_fresh_sets,
    hints=[
        "What kind of value do the two sets hold? How do you ask whether this cell is in one "
        "of them?",
        "The sets hold pairs, so test `(row, col)`. It must be in neither set: join two `not "
        "in` tests with `and`.",
    ],
    mistakes=[
        Mistake("always-true", "Each cell that was tried gives `True`.", like=[lambda *_: True]),
        inverted(can_open),
        Mistake(
            "pairs-reversed",
            "This is the answer for (col, row). The row comes first.",
            like=[lambda row, col, *sets: can_open(col, row, *sets)],
        ),
        Mistake(
            "opens-flags",
            "This cell has a flag, so it cannot be opened.",
            shows=lambda t: t.actual is True and (t.row, t.col) in t.flags,
        ),
        Mistake(
            "no-visited-check",
            "This cell is open, so it cannot be opened again.",
            shows=lambda t: t.actual is True and (t.row, t.col) in t.revealed,
        ),
        Mistake(
            "refuses-covered-cell",
            "This cell is in neither set, so it can be opened.",
            shows=lambda t: t.expected and t.actual is False,
        ),
    ],
)


def _recursive_cases() -> Iterator[Case]:
    yield from flood_cases(reveal_recursive)
    # Whichever way a right answer spreads, one of these takes it many calls deep.
    for rows, cols in [(1, 12), (12, 1)]:
        numbers = number_grid(rows, cols, set())
        yield call(reveal_recursive, numbers, 0, 0, set(), set(), result="revealed")


REVEAL_RECURSIVE = Exercise(
    reveal_recursive,
    _recursive_cases,
    recursive=True,
    tidy=shapes.cell_set,
    picture=player_view,
    legend=LEGEND,
    fresh=lambda rng: fresh_floods(reveal_recursive, rng),
    hints=[
        "Your `reveal_line` stops, opens and spreads. What does each of these mean for a cell "
        "on a board?",
        "Stop if `can_open` says no. Otherwise add `(row, col)` to `revealed`. If its number "
        "is 0, loop over its `neighbors`, and call `reveal_recursive` for each. The board has "
        "`len(numbers)` rows and `len(numbers[0])` columns.",
    ],
    mistakes=FLOOD_MISTAKES,
)

EXERCISES = [REVEAL_LINE, CAN_OPEN, REVEAL_RECURSIVE]
