"""Lesson 05: state machines."""

from collections.abc import Iterator

from ...authoring import Case, Exercise, Mistake, Trial, WrongShape, call
from ...checking.verdict import Cells
from ...engine.grid import Cell
from ...engine.states import (
    Event,
    Mark,
    State,
    judge_move,
    mark_at,
    mark_cell,
    next_mark,
    next_state,
)
from ..shared.boards import all_cells, seeded_boards, some
from ..shared.shapes import member_of

_MISSING_ROW = Mistake(
    "missing-row",
    "The table has no row for this case. A `KeyError` shows the key that was looked up. "
    "Add that row, or say what happens when there is none. A member and a string with its "
    'name are different keys: write `Mark.FLAG`, and not `"FLAG"`.',
    shows=lambda t: t.raised(KeyError),
    errors=True,
)

NEXT_MARK = Exercise(
    next_mark,
    lambda: [call(next_mark, mark) for mark in [*Mark, *reversed(Mark)]],
    tidy=member_of(Mark),
    hints=[
        "Make a dictionary with three rows, one for each arrow of the diagram.",
        "A row looks like `Mark.NONE: Mark.FLAG`. Then return `table[mark]`.",
    ],
    mistakes=[
        _MISSING_ROW,
        Mistake(
            "cycle-does-not-close",
            "After the last mark, the cycle must go back to the first.",
            shows=lambda t: t.raised(IndexError) and t.mark == Mark.QUESTION,
            errors=True,
        ),
        Mistake(
            "cycle-reversed",
            "The cycle runs backwards. In each row, the key is the mark that the cell has now.",
            like=[lambda mark: next_mark(next_mark(mark))],
        ),
        Mistake(
            "mark-unchanged",
            "The same mark comes back. Every mark leads to a different one, and the last "
            "leads back to the first.",
            shows=lambda t: t.actual == t.mark,
        ),
        Mistake(
            "skips-a-mark",
            "One step of the cycle is jumped over. The order is none, flag, question, none.",
            shows=lambda t: t.actual == next_mark(t.expected),
        ),
    ],
)


def _mark_cases() -> Iterator[Case]:
    cell = (0, 1)
    for revealed, flags, questions in [(set(), set(), set()), ({(0, 0)}, {(0, 2)}, {(0, 3)})]:
        for sets in [
            (revealed, flags, questions),
            (revealed, flags | {cell}, questions),
            (revealed, flags, questions | {cell}),
            (revealed | {cell}, flags, questions),
        ]:
            yield call(mark_cell, cell, *sets, result="flags, questions")
    for col in range(4):
        line = set(all_cells(1, 4))
        yield call(mark_cell, (0, col), set(), line, set(), result="flags, questions")
        yield call(mark_cell, (0, col), set(), set(), line, result="flags, questions")


def _marks_picture(t: Trial, result: tuple[set[Cell], set[Cell]]) -> Cells:
    def symbol(cell: Cell) -> str:
        marks = "F" * (cell in result[0]) + "?" * (cell in result[1])
        return marks or ("open" if cell in t.revealed else "#")

    return {(0, col): symbol((0, col)) for col in range(4)}


def _before(t: Trial) -> Mark:
    return mark_at(t.cell, t.flags, t.questions)


MARK_CELL = Exercise(
    mark_cell,
    _mark_cases,
    picture=_marks_picture,
    legend="`F` is in `flags`, and `?` is in `questions`.",
    hints=[
        "If the cell is in `revealed`, return at once. Otherwise `mark_at` and `next_mark` "
        "tell you its new mark.",
        "Store the new mark in a variable first. Only then take the cell out of both sets with "
        "`discard`, and add it to the set for that mark.",
    ],
    mistakes=[
        Mistake(
            "nothing-changed",
            "Neither set changes. Does your code reach an `add` or a `discard`? Compare a mark "
            'with a member such as `Mark.FLAG`, not with the string `"FLAG"`.',
            like=[lambda cell, revealed, flags, questions: (flags, questions)],
        ),
        Mistake(
            "remove-for-discard",
            "`remove` is an error if the value is not in the set. `discard` is not.",
            shows=lambda t: t.raised(KeyError, str(t.cell)),
            errors=True,
        ),
        Mistake(
            "marks-open-cell",
            "An open cell got a mark. Only a covered cell can have one.",
            shows=lambda t: t.cell in t.revealed,
        ),
        Mistake(
            "flag-left-behind",
            "After flag to question, the cell is still in `flags`. The mine counter is mines "
            "minus `len(flags)`, so it would be wrong from now on.",
            shows=lambda t: _before(t) == Mark.FLAG and t.cell in t.actual[0] & t.actual[1],
        ),
        Mistake(
            "question-left-behind",
            "The question mark is never removed. The cell must leave `questions`.",
            shows=lambda t: _before(t) == Mark.QUESTION and t.cell in t.actual[1],
        ),
        Mistake(
            "touches-other-cells",
            "Something other than this cell was added or removed. Use `add` and `discard`.",
            shows=lambda t: [s - {t.cell} for s in t.actual] != [s - {t.cell} for s in t.expected],
        ),
        Mistake(
            "new-mark-not-added",
            "The cell never gets into a set. Does your code reach an `add`? Compare the new mark "
            'with a member such as `Mark.FLAG`, not with the string `"FLAG"`.',
            like=[lambda cell, revealed, flags, questions: (flags - {cell}, questions - {cell})],
        ),
        Mistake(
            "wrong-step",
            "The cell does not move exactly one step. Find its old mark before you change a set. "
            "With separate `if`s, the second one sees what the first one did.",
            shows=lambda t: mark_at(t.cell, *t.actual) != mark_at(t.cell, *t.expected),
        ),
    ],
)


def _state(value: object) -> object:
    if type(value).__name__ == "Event":
        raise WrongShape(
            "wrong-type",
            "The result is the event, and not a state. `get(a, b)` looks up only `a`, and gives "
            "`b` if that is missing. A key that is a pair needs its own round brackets.",
        )
    return member_of(State)(value)


NEXT_STATE = Exercise(
    next_state,
    lambda: [call(next_state, state, event) for state in State for event in Event],
    tidy=_state,
    hints=[
        "Each arrow of the diagram is one row. Its key is the pair `(state, event)`.",
        "A row looks like `(State.READY, Event.SAFE): State.PLAYING`. Five arrows "
        "change the state.",
        "`table.get((state, event), state)` gives back the same state when there is no row.",
    ],
    mistakes=[
        _MISSING_ROW,
        Mistake(
            "state-never-changes",
            "The same state always comes back. In a key, the state comes before the event. And in "
            "an `if`, each side of `or` needs its own `==`, or the test is always true.",
            like=[lambda state, event: state],
        ),
        Mistake(
            "moves-after-the-end",
            "The game was over, and an event changed it. No arrow leaves WON or LOST.",
            shows=lambda t: t.state in (State.WON, State.LOST),
        ),
        Mistake(
            "never-starts",
            "The game stays READY. Is there a row for this pair, with the state first in its key?",
            shows=lambda t: t.actual == State.READY == t.state,
        ),
        Mistake(
            "first-move-cannot-end",
            "One move can take the game from READY straight to its end. Three arrows leave READY.",
            shows=lambda t: t.state == State.READY and t.actual == State.PLAYING,
        ),
        Mistake(
            "won-lost-swapped",
            "Winning and losing have changed places. CLEARED means that every safe cell is open.",
            shows=lambda t: {t.actual, t.expected} == {State.WON, State.LOST},
        ),
        Mistake(
            "never-ends",
            "This event should end the game. Two arrows leave PLAYING.",
            shows=lambda t: t.actual == State.PLAYING,
        ),
        Mistake(
            "safe-move-leaves-play",
            "After a safe move with more to do, the game is PLAYING.",
            shows=lambda t: t.event == Event.SAFE,
        ),
    ],
)


def _judge_cases() -> Iterator[Case]:
    # Columns on the board ".*...": (opened now, open before).
    for now, before in [
        ([0], []),
        ([1], []),
        ([0], [2, 3, 4]),
        ([0], [2, 3]),
        ([1], [0, 2, 3]),
        ([0, 2], [3, 4]),
        ([0, 1], [2]),
        ([1, 0], [2]),
        ([0, 1], [2, 3, 4]),
    ]:
        opened = [(0, col) for col in now]
        yield call(judge_move, opened, {(0, col) for col in now + before}, {(0, 1)}, 4)
    yield call(judge_move, [(0, 0)], {(0, 0)}, {(0, 1), (0, 2)}, 1)
    yield call(judge_move, [(0, 0)], {(0, 0)}, set(), 1)
    yield call(judge_move, [(0, 0), (0, 2)], {(0, 0), (0, 1), (0, 2)}, {(0, 0), (0, 2)}, 3)
    for rows, cols, mines, rng in seeded_boards(12):
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        opened = [*some(sorted(mines), rng), rng.choice(safe)]
        yield call(judge_move, opened, {*opened, *safe[rng.randrange(3) :]}, mines, len(safe))
    large = (
        "revealed = {(0, col) for col in range(300)}\njudge_move([(0, 0)], revealed, set(), 300)"
    )
    yield Case(large, topic="large")


JUDGE_MOVE = Exercise(
    judge_move,
    _judge_cases,
    tidy=member_of(Event),
    hints=[
        "There are three results, and the order of the tests matters. Which must come first?",
        "Loop over `opened`. If any of them is in `mines`, the answer is `Event.HIT_MINE`.",
        "After the loop, compare `len(revealed)` with `safe_total`.",
    ],
    mistakes=[
        Mistake(
            "is-for-equals",
            "It fails only with large numbers. Compare numbers with `==`: `is` asks whether they "
            "are the same object, which small numbers happen to be.",
            shows=lambda t: t.case.topic == "large",
        ),
        Mistake(
            "several-mines-missed",
            "It fails only when a move opens several mines. One or more is a hit.",
            always=lambda t: len(t.mines & {*t.opened}) > 1,
        ),
        Mistake(
            "one-cell-only",
            "Only one of the opened cells is looked at. A mine can be anywhere in the list, so "
            "decide that there is none only after the loop.",
            always=lambda t: len(t.opened) > 1 and t.expected == Event.HIT_MINE,
        ),
        Mistake(
            "mine-counts-as-win",
            "A mine was opened, and it made the count of open cells come out right, so the code "
            "called it a win. Which test must come first?",
            shows=lambda t: (t.actual, t.expected) == (Event.CLEARED, Event.HIT_MINE),
        ),
        Mistake(
            "mine-not-noticed",
            "A mine was opened. `opened` is a list, so look up each of its cells in `mines`.",
            shows=lambda t: t.expected == Event.HIT_MINE,
        ),
        Mistake(
            "false-alarm",
            "None of the opened cells is in `mines`, so nothing was hit.",
            shows=lambda t: t.actual == Event.HIT_MINE,
        ),
        Mistake(
            "win-miscounted",
            "The board is cleared exactly when `revealed` has `safe_total` cells, and `len` "
            "counts them. "
            "`opened` holds this move only, and `safe_total` already leaves out the mines.",
            shows=lambda t: Event.CLEARED in (t.actual, t.expected),
        ),
    ],
)

EXERCISES = [NEXT_MARK, MARK_CELL, NEXT_STATE, JUDGE_MOVE]
