"""Lesson 04: an explicit stack."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import eq
from typing import Any

from ...authoring import Case, Exercise, Mistake, call, script
from ...engine.flood import cells_to_visit, reveal_with_stack
from ...engine.grid import Cell
from ...guard.fault import TookTooLong
from ..shared import shapes
from ..shared.boards import (
    NO_DIAGONALS,
    NOT_SQUARE,
    all_cells,
    off_board,
    on,
    player_view,
    targets_view,
)
from ..shared.floods import FLOOD_MISTAKES, LEGEND, Position, flood_cases, positions
from .answers import reveal_with_queue

_ON_A_MINE: Position = ([[-1, 1]], 0, 0, set(), set())

CELLS_TO_VISIT = Exercise(
    cells_to_visit,
    lambda: [
        call(cells_to_visit, numbers, row, col, revealed | {(row, col)}, flags)
        for numbers, row, col, revealed, flags in [*positions(), _ON_A_MINE]
        if (row, col) not in flags
    ],
    tidy=shapes.cell_list,
    picture=targets_view,
    legend=f"`+` is a cell in the result. {LEGEND}",
    hints=[
        "Start with an empty list. If the cell's number is not 0, it stays empty.",
        "Loop over the neighbors, and keep each one that `can_open` allows. Open nothing here.",
    ],
    mistakes=[
        Mistake(
            "always-empty",
            "The result is always empty. The cell in the middle is already open, "
            "so ask `can_open` about each neighbor and not about that cell.",
            like=[lambda *_: []],
        ),
        NOT_SQUARE,
        NO_DIAGONALS,
        Mistake(
            "off-board", "A cell is off the board. `neighbors` leaves those out.", shows=off_board
        ),
        Mistake(
            "spreads-from-numbers",
            "This cell is not a 0, so the flood goes nowhere from here.",
            shows=lambda t: t.numbers[t.row][t.col] != 0,
        ),
        Mistake(
            "opens-flags",
            "A cell with a flag is in the result. Which of your functions refuses it?",
            shows=lambda t: t.extra & t.flags,
        ),
        Mistake(
            "no-visited-check",
            "A cell that is already open is in the result. Which of your functions refuses it?",
            shows=lambda t: t.extra & t.revealed,
        ),
        Mistake(
            "border-left-covered",
            "Neighbors with a number are missing. Only the cell in the middle has to be a 0.",
            always=lambda t: t.missing and all(t.numbers[r][c] != 0 for r, c in t.missing),
        ),
        Mistake(
            "last-row-left-out",
            "Neighbors in the last row or column are missing. `neighbors` includes those.",
            always=lambda t: (
                t.missing
                and all(r + 1 == len(t.numbers) or c + 1 == len(t.numbers[0]) for r, c in t.missing)
            ),
            at_least=8,
        ),
        Mistake(
            "flag-blocks-others",
            "Cells are missing only when there is a flag. A flag keeps out its own cell alone.",
            always=lambda t: t.missing and t.flags,
        ),
    ],
)


def _large_cases(flood: Callable[..., Any]) -> Iterator[Case]:
    for topic, rows, cols in [("long", 1, 4000), ("large", 100, 100)]:
        code = f"""
            numbers = [[0] * {cols} for _ in range({rows})]
            revealed = set()
            {flood.__name__}(numbers, 0, 0, revealed, set())
            len(revealed)
        """
        total = rows * cols
        yield script(topic, code, accepts=partial(eq, total), wanted=str(total), heavy=True)


_LOOP_MISTAKES = [
    Mistake(
        "still-recursive",
        "Small boards work, but this one needs too many nested calls. So the code still uses "
        "recursion, itself or through another function. Let the loop do all the spreading.",
        shows=lambda t: t.case.heavy and t.raised(RecursionError),
        errors=True,
    ),
    Mistake(
        "too-slow",
        "Small boards work, but this one takes too long. `in` on a list reads the whole list "
        "each time, while a set answers at once. Does your loop search a list?",
        shows=lambda t: t.case.heavy and t.raised(TookTooLong),
        errors=True,
    ),
    Mistake(
        "pops-when-empty",
        "The code takes a cell when none is waiting. The loop should run only while one is.",
        shows=lambda t: t.raised(IndexError, "pop from"),
        errors=True,
    ),
    Mistake(
        "pair-taken-apart",
        "Something that should be a (row, col) pair is a single number. `[row, col]` "
        "and `deque((row, col))` both hold two numbers. A list of one pair has both "
        "kinds of bracket.",
        shows=lambda t: t.raised(TypeError, "unpack non-iterable int"),
        errors=True,
    ),
    *FLOOD_MISTAKES,
]

REVEAL_WITH_STACK = Exercise(
    reveal_with_stack,
    lambda: [*flood_cases(reveal_with_stack), *_large_cases(reveal_with_stack)],
    tidy=shapes.cell_set,
    picture=player_view,
    legend=LEGEND,
    hints=[
        "Before the loop: stop if the first cell cannot be opened. Otherwise open it, "
        "and make a list that holds it as a pair.",
        "`while stack:` runs until the list is empty. Each round starts with `row, "
        "col = stack.pop()`.",
        "For each cell from `cells_to_visit`, do two things: add it to `revealed`, "
        "and append it to the stack.",
    ],
    mistakes=_LOOP_MISTAKES,
)


def _order_case(rows: int, cols: int, row: int, col: int) -> Case:
    def nearest_first(order: list[Cell]) -> bool:
        steps = [max(abs(r - row), abs(c - col)) for r, c in order]
        return sorted(order) == all_cells(rows, cols) and steps == sorted(steps)

    return script(
        "order",
        f"numbers = {[[0] * cols] * rows}\nreveal_with_queue(numbers, {row}, {col}, set(), set())",
        facts={"rows": rows, "cols": cols},
        tidy=_list_of_cells,
        accepts=nearest_first,
        wanted=f"every cell once, from ({row}, {col}) outward",
    )


def _list_of_cells(value: Any) -> list[Cell]:
    if isinstance(value, set):
        shapes.wrong_type(value, "a list, because a set keeps no order")
    return shapes.cells_in_order(value)


def _queue_cases() -> Iterator[Case]:
    yield from flood_cases(reveal_with_queue)
    yield from [
        _order_case(*args) for args in [(1, 2, 0, 0), (1, 5, 0, 2), (1, 7, 0, 3), (7, 7, 3, 3)]
    ]
    for start in ["set(), {(0, 0)}", "{(0, 0)}, set()", "{(0, 1)}, set()", "set(), set()"]:
        yield script("new", f"reveal_with_queue([[0, 1, -1]], 0, 0, {start})", tidy=_list_of_cells)
    yield from _large_cases(reveal_with_queue)


REVEAL_WITH_QUEUE = Exercise(
    reveal_with_queue,
    _queue_cases,
    tidy=shapes.cell_set,
    picture=player_view,
    legend=LEGEND,
    hints=[
        "Copy your `reveal_with_stack`. Make the container `deque([(row, col)])`.",
        "Take cells from the other end, with `popleft()`.",
        "Keep a list `order`, and append each cell as you take it from the queue. "
        "Return it at the end, and return `[]` if the first cell cannot be opened.",
    ],
    mistakes=[
        Mistake(
            "order-incomplete",
            "A cell is in the list more than once. Open a cell when it joins the queue, and not "
            "when it leaves. Otherwise two neighbors can both add it.",
            shows=on("order", lambda t: len(t.actual) > t.rows * t.cols + 1),
        ),
        Mistake(
            "order-incomplete",
            "The right cells open, but the list should name each of them exactly once, "
            "the first cell too.",
            shows=on("order", lambda t: sorted(t.actual) != all_cells(t.rows, t.cols)),
        ),
        Mistake(
            "not-a-queue",
            "A far cell comes before a near one. A queue gives back the cell that has waited "
            "longest. From which end do you take? And do you keep a list of your own? "
            "A set such as `revealed` has no order.",
            shows=on("order"),
        ),
        Mistake(
            "order-not-new-cells",
            "The list should hold exactly the cells that this call opened, numbers too.",
            shows=on("new"),
        ),
        *_LOOP_MISTAKES,
    ],
)

EXERCISES = [CELLS_TO_VISIT, REVEAL_WITH_STACK, REVEAL_WITH_QUEUE]
