"""Lesson 03: recursion."""

from collections.abc import Iterator

from ...authoring import Case, Exercise, Mistake, Trial, call
from ...checking.verdict import Cells
from ...engine.flood import can_open
from ..shared import shapes
from ..shared.boards import all_cells, player_view
from ..shared.floods import FLOOD_MISTAKES, LEGEND, SPREADS_FROM_MINE, flood_cases, on_a_mine
from .answers import reveal_line, reveal_recursive


def _line_cases() -> Iterator[Case]:
    for line in [[0], [0, 0], [0, 1, -1], [-1, 1, 0], [1, -1, 1, 0, 0, 0, 1, -1, 1, 0]]:
        for col in [col for col, number in enumerate(line) if number != -1]:
            yield call(reveal_line, line, col, set(), result="revealed")
    yield call(reveal_line, [0, 0, 0], 0, {0}, result="revealed")
    yield call(reveal_line, [0] * 30, 0, set(), result="revealed")
    yield on_a_mine(reveal_line, {0}, [-1, 1], 0, set())


def _line_picture(t: Trial, revealed: set[int]) -> Cells:
    numbers = dict(enumerate(t.line))
    shown = {col: str(numbers.get(col, "off")) for col in revealed}
    return {(0, int(col)): shown.get(col, "#") for col in {*numbers, *shown}}


REVEAL_LINE = Exercise(
    reveal_line,
    _line_cases,
    picture=_line_picture,
    legend="`#` is covered.",
    hints=[
        "Write the base cases first: off the left end, off the right end, and already open.",
        "If no base case applies, add `col` to `revealed`. Do that before any further call.",
        "If `line[col]` is 0, call `reveal_line` twice: with `col - 1`, and with `col + 1`.",
    ],
    mistakes=[
        SPREADS_FROM_MINE,
        Mistake(
            "nothing-added",
            "`revealed` is unchanged. Add the position to the set that was passed in.",
            like=[lambda line, col, revealed: revealed],
        ),
        Mistake(
            "no-spread",
            "Only the clicked position opens. From a 0, the function must call itself.",
            like=[lambda line, col, revealed: revealed | {col}],
        ),
        Mistake(
            "has-a-limit",
            "Only a long line fails. Do not count the steps: the base cases end the flood.",
            always=lambda t: len(t.line) > 20,
        ),
        Mistake(
            "no-visited-check",
            "The calls go left and right between the same positions for ever. An open position "
            "is a base case. Do you test for it, and add the position before the next call?",
            shows=lambda t: t.raised(RecursionError),
            errors=True,
        ),
        Mistake(
            "adds-the-number",
            "`revealed` gets the number that is in a cell. It should get the position, `col`.",
            shows=lambda t: t.line[t.col] in t.actual and t.col not in t.actual and not t.revealed,
        ),
        Mistake(
            "negative-index",
            "The flood runs off the left end. Python reads index -1 as the last item, so it "
            "does not complain at once. Which base case stops it below 0?",
            shows=lambda t: min(t.actual) < 0,
        ),
        Mistake(
            "off-board",
            "The flood runs off an end of the line. Positions go from 0 to `len(line) - 1`. "
            "Test that before you read `line[col]` or add to `revealed`.",
            shows=lambda t: t.raised(IndexError) or max(t.actual) >= len(t.line),
            errors=True,
        ),
        Mistake(
            "spreads-from-open-cell",
            "This position was already open, so nothing should happen.",
            shows=lambda t: t.col in t.revealed,
        ),
        Mistake(
            "spreads-from-numbers",
            "The flood goes on past a number. Only a 0 may spread.",
            shows=lambda t: t.extra,
        ),
        Mistake(
            "border-left-covered",
            "Numbers stay covered. A number opens too. It just does not spread.",
            always=lambda t: all(t.line[col] != 0 for col in t.missing),
        ),
        Mistake(
            "end-left-out",
            "Only an end of the line stays covered. Both 0 and `len(line) - 1` are on the line.",
            always=lambda t: (
                t.missing <= {0, len(t.line) - 1} or t.col in (0, len(t.line) - 1) and not t.actual
            ),
        ),
        Mistake(
            "one-direction",
            "The flood goes one way only. It needs two calls, and a `return` in front of the "
            "first would skip the second.",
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


CAN_OPEN = Exercise(
    can_open,
    _can_open_cases,
    tidy=shapes.truth,
    hints=[
        "The sets hold pairs. `(row, col) in revealed` says whether this cell is open.",
        "The cell must be in neither set. Join two `not in` tests with `and`.",
    ],
    mistakes=[
        Mistake(
            "always-true",
            "The result is always `True`. Both tests must hold, so they need `and`, not `or`. "
            "And each must look for the whole pair `(row, col)`.",
            like=[lambda *_: True],
        ),
        Mistake(
            "inverted",
            "Every answer is the opposite of the right one. `True` means that it can be opened.",
            like=[lambda *args: not can_open(*args)],
        ),
        Mistake(
            "pairs-reversed",
            "The code looks for (col, row). The row comes first.",
            like=[lambda row, col, *sets: can_open(col, row, *sets)],
        ),
        Mistake(
            "opens-flags",
            "A cell with a flag must not be opened. Is the pair looked up in all of `flags`, "
            "whatever `revealed` holds?",
            always=lambda t: t.actual and (t.row, t.col) in t.flags,
        ),
        Mistake(
            "no-visited-check",
            "A cell that is open cannot be opened again. Is the pair looked up in `revealed` too?",
            always=lambda t: t.actual and (t.row, t.col) in t.revealed,
        ),
        Mistake(
            "refuses-covered-cell",
            "This cell is in neither set, so it can be opened. Look at each `in` and `not in`.",
            shows=lambda t: not t.actual,
        ),
    ],
)

REVEAL_RECURSIVE = Exercise(
    reveal_recursive,
    lambda: flood_cases(reveal_recursive),
    tidy=shapes.cell_set,
    picture=player_view,
    legend=LEGEND,
    hints=[
        "It has the same three parts as `reveal_line`: stop, open, spread.",
        "Stop if `can_open` says no. Otherwise add `(row, col)`. Spread only if the number is 0.",
        "To spread, loop over `neighbors(row, col, len(numbers), len(numbers[0]))` and call "
        "`reveal_recursive` with each one's row and column, and the same `numbers`, "
        "`revealed` and `flags`.",
    ],
    mistakes=FLOOD_MISTAKES,
)

EXERCISES = [REVEAL_LINE, CAN_OPEN, REVEAL_RECURSIVE]
