"""Lesson 06: a Game class."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...checking.verdict import Raised
from ...engine.chord import chord_targets
from ...engine.classic import Game
from ...engine.grid import Cell, neighbors
from ...engine.mines import number_grid
from ...engine.states import Mark, State
from ...engine.stopwatch import Stopwatch
from ...engine.validation import check_cell
from ...engine.view import cell_symbol
from ..shared import shapes
from ..shared.boards import (
    NOT_SQUARE,
    all_cells,
    numbers_of,
    on,
    seeded_boards,
    size_of,
    some,
    targets_view,
)
from ..shared.games import game_picture
from .game import GAME_MISTAKES, game_cases


def _timed(topic: str, calls: str, now: int) -> Case:
    lines = [f"watch.{step}" for step in calls.split()]
    return script(topic, "\n".join(["watch = Stopwatch()", *lines, f"watch.seconds({now})"]))


STOPWATCH = Exercise(
    Stopwatch,
    lambda: [
        _timed("new", "", 50),
        _timed("running", "start(100)", 107),
        _timed("exact", "start(100.25)", 107),
        _timed("reading", "start(100) seconds(103)", 107),
        _timed("reading", "seconds(90) start(100)", 107),
        _timed("stopped", "start(100) stop(104)", 120),
        _timed("start twice", "start(100) start(105)", 107),
        _timed("start twice", "start(100) stop(104) start(110)", 120),
        _timed("stop twice", "start(100) stop(104) stop(110)", 120),
        _timed("stop first", "stop(90)", 95),
        _timed("stop first", "stop(90) start(100)", 107),
        _timed("zero", "start(0) start(2)", 7),
        _timed("zero", "start(0) stop(0)", 7),
        script("two", "Stopwatch().start(100)\nStopwatch().seconds(107)"),
        *[
            _timed("any", " ".join(map("{}({})".format, calls, [10, 25, 45])), 70)
            for calls in product(["start", "stop", "seconds"], repeat=3)
        ],
    ],
    to_write=["start", "stop", "seconds"],
    hints=[
        "`self.started_at is None` means not started yet. `self.stopped_at is None` means "
        "not stopped yet.",
        "`start` and `stop` each store `now`, behind one `if`. Running means started "
        "and not stopped.",
        "`seconds` has three cases: not started, running and stopped. Two of them "
        "are a subtraction.",
    ],
    mistakes=[
        Mistake(
            "none-in-arithmetic",
            "The code calculates with a time that is still `None`. Test for that case first. "
            "If the time should be there, was it stored with `self.` in front?",
            shows=lambda t: t.raised(TypeError, "NoneType"),
            errors=True,
        ),
        Mistake(
            "no-return",
            "`seconds` gives back `None` here. Each of its three cases needs a `return`.",
            shows=lambda t: t.actual is None,
        ),
        Mistake("starts-early", "Before `start`, the time is 0.", shows=on("new")),
        Mistake(
            "start-not-stored",
            "The start is forgotten. A name without `self.` lasts only until the method ends.",
            shows=on("running", lambda t: t.actual == 0),
        ),
        Mistake(
            "wrong-difference",
            "While it runs, the time is from the start until `now`: the later minus the earlier.",
            shows=on("running"),
        ),
        Mistake(
            "never-stops",
            "After `stop`, the time is from the start to the stop, and `now` no longer matters. "
            "Is the stop stored on `self`, and does `seconds` look at it?",
            shows=on("stopped"),
        ),
        Mistake(
            "restarts",
            "A second `start` changed the time. The board calls `start` after every move, "
            "so only the first may count.",
            shows=on("start twice"),
        ),
        Mistake("rounds-the-time", "Fractions of a second count too.", shows=on("exact")),
        Mistake(
            "reading-changes-it",
            "`seconds` must only read, and store nothing.",
            shows=on("reading"),
        ),
        Mistake("stops-again", "Only the first `stop` may count.", shows=on("stop twice")),
        Mistake(
            "stops-before-start",
            "A `stop` before the start must do nothing: the stopwatch is not running yet.",
            shows=on("stop first"),
        ),
        Mistake(
            "zero-as-none",
            "A time of 0 is taken for no time at all. In an `if`, 0 is false. Use `is None`.",
            shows=on("zero"),
        ),
        Mistake(
            "keeps-state", "Two stopwatches share a time. Store it on `self`.", shows=on("two")
        ),
    ],
)


def _refusal(topic: str, kind: type[Exception], row: Any, col: Any, *values: object) -> Case:
    def accepts(result: Any) -> bool:
        return result == Raised(kind) and all(str(value) in result.text for value in values)

    wanted = f"raises {kind.__name__}, with {' and '.join(map(str, values))} in its message"
    return call(check_cell, row, col, 2, 4, topic=topic, accepts=accepts, wanted=wanted)


def _check_cases() -> Iterator[Case]:
    for cell in [(0, 0), (1, 3), (0, 2)]:
        yield call(
            check_cell,
            *(*cell, 2, 4),
            topic="good",
            accepts=lambda result: not isinstance(result, Raised),
            wanted="no error",
        )
    for row, col in [(7, 3), (1, 9), (2, 0), (0, 4), (-1, 0), (0, -5), (8, 6)]:
        yield _refusal("off", IndexError, row, col, row, col)
    for odd in (0.5, 9.5, "x"):
        yield _refusal("type", TypeError, odd, 0, odd)
        yield _refusal("type", TypeError, 0, odd, odd)
        yield _refusal("type", TypeError, 7, odd, odd)


CHECK_CELL = Exercise(
    check_cell,
    _check_cases,
    hints=[
        'Start with `check_whole_number("row", row)`, and the same for `col`.',
        "Then ask `in_bounds`. If it says no, `raise IndexError(...)`.",
        'Put the values in the message with an f-string, like `f"({row}, {col}) is '
        'off the board"`.',
    ],
    mistakes=[
        Mistake(
            "refuses-good-cell",
            "This cell is on the board. Look at the `not`, and at the order of rows and columns.",
            shows=on("good", lambda t: t.raised(IndexError)),
            errors=True,
        ),
        Mistake(
            "type-not-checked",
            "The value is not a whole number. Call `check_whole_number` twice, each time with a "
            "name and one value, before you compare the values with anything.",
            shows=on("type"),
            errors=True,
        ),
        Mistake(
            "message-lacks-value",
            "The kind of error is right, but its message does not give both the row "
            "and the column. "
            "Values go into a string only if it has an `f` in front.",
            shows=on("off", lambda t: t.raised(IndexError)),
            errors=True,
        ),
        Mistake(
            "wrong-exception",
            "A cell off the board is an `IndexError`, as it is for a list.",
            shows=on("off", lambda t: t.fault and not t.raised(TypeError, "argument")),
            errors=True,
        ),
        Mistake(
            "negative-index",
            "A negative row or column gets through. Python would read it from the far side.",
            always=lambda t: min(t.row, t.col) < 0,
        ),
        Mistake(
            "does-not-raise",
            "No error is raised for this cell. Printing or returning something lets the caller "
            "go on. Does your test catch this cell, and is there a `raise`? "
            "`check_whole_number` gives back nothing, so it does not belong in an `if`.",
            shows=on("off"),
        ),
    ],
)


def _symbol_cases() -> Iterator[Case]:
    for state in (State.PLAYING, State.READY, State.LOST, State.WON):
        for is_open, mark, number in product([False, True], Mark, [2, 0, -1, 1, 8]):
            mine = number == -1
            if is_open and (mark == Mark.FLAG or state == State.READY):
                continue
            if (is_open and mine and state != State.LOST) or (
                state == State.WON and is_open == mine
            ):
                continue
            yield call(cell_symbol, number, is_open, mark, state)


CELL_SYMBOL = Exercise(
    cell_symbol,
    _symbol_cases,
    tidy=shapes.string,
    hints=[
        "Go down the table in the lesson. Write one `if` with a `return` for each line.",
        "Deal with open cells first. After that, you know that the cell is covered.",
        "`mark.value` is the symbol of a mark, and `str(number)` is the symbol of a number.",
    ],
    mistakes=[
        Mistake(
            "mark-name-not-value",
            "This is the mark's name. Its one-character symbol is its `value`.",
            shows=lambda t: t.mark.name in t.actual,
        ),
        Mistake(
            "opened-mine",
            'A mine that was opened is `"X"`. Test for it before the other mines and the numbers.',
            shows=lambda t: t.expected == "X",
        ),
        Mistake(
            "open-cell-hidden",
            "An open cell shows its number, a 0 too, whatever mark it had before.",
            shows=lambda t: t.is_open,
        ),
        Mistake(
            "leaks-the-truth",
            "The game is not over, and this symbol gives away what is under a covered cell. "
            "Until the end, a covered cell shows only its mark.",
            shows=lambda t: t.state in (State.READY, State.PLAYING) and t.actual not in "#F?",
        ),
        Mistake(
            "mark-not-shown",
            "This covered cell should show the symbol of its mark.",
            shows=lambda t: t.state in (State.READY, State.PLAYING),
        ),
        Mistake(
            "win-not-flagged",
            "After a win, every covered cell is a mine and shows a flag.",
            shows=lambda t: t.state == State.WON,
        ),
        Mistake(
            "flag-after-loss",
            'After a loss, a flag on a mine stays `"F"`, and a flag on a safe cell becomes `"!"`.',
            shows=lambda t: t.mark == Mark.FLAG,
        ),
        Mistake(
            "mines-after-loss",
            'After a loss, exactly the mines with no flag become `"*"`. A question '
            "mark is no flag.",
            shows=lambda t: t.state == State.LOST,
        ),
    ],
)


def _chord_cases() -> Iterator[Case]:
    boards: list[tuple[str, Cell, list[set[Cell]]]] = [
        ("*..", (0, 1), [{(0, 0)}, set(), {(0, 2)}, {(0, 0), (0, 2)}]),
        ("*. ..", (1, 1), [{(0, 0)}, set(), {(0, 1)}, {(0, 0), (0, 1)}]),
        ("*.. ... ..*", (1, 1), [{(0, 0), (2, 2)}, {(0, 0)}]),
        ("*.. ... ..*", (0, 1), [{(0, 0), (2, 2)}, {(2, 2)}]),
        (".. .. .*", (1, 0), [{(2, 1)}]),
        (".. ..", (0, 0), [set(), {(1, 1)}]),
    ]
    for layout, cell, choices in boards:
        yield from [call(chord_targets, numbers_of(layout), *cell, {cell}, f) for f in choices]
    yield call(chord_targets, numbers_of("*. .."), 1, 1, {(1, 1), (0, 1)}, {(0, 0)})
    yield call(chord_targets, numbers_of("*. .."), 1, 1, set(), {(0, 0)})
    yield call(chord_targets, numbers_of("*. .."), 1, 1, set(), {(0, 0), (1, 1)})
    for rows, cols, mines, rng in seeded_boards(24):
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        cell = rng.choice(safe)
        yield call(
            chord_targets, number_grid(rows, cols, mines), *cell, some(safe, rng) | {cell}, mines
        )


def _around(t: Trial) -> set[Cell]:
    return set(neighbors(t.row, t.col, *size_of(t)))


CHORD_TARGETS = Exercise(
    chord_targets,
    _chord_cases,
    tidy=shapes.cell_list,
    picture=targets_view,
    legend="`+` is a cell in the result, `#` is covered, and `F` is a flag.",
    hints=[
        "Two things forbid a chord: the cell is not open, or its flags do not match its number.",
        "Count only the flags among this cell's neighbors. Compare with `numbers[row][col]`.",
        "The targets are the neighbors that `can_open` allows.",
    ],
    mistakes=[
        NOT_SQUARE,
        Mistake(
            "chord-on-covered-cell",
            "This cell is covered. The player cannot see its number, so there is no chord.",
            shows=lambda t: (t.row, t.col) not in t.revealed,
        ),
        Mistake(
            "counts-all-flags",
            "A flag far from this cell changes the result. Count the flags around it only.",
            always=lambda t: t.flags - _around(t),
        ),
        Mistake(
            "knows-the-mines",
            "The result depends on where the mines really are. A chord trusts the flags, and "
            "with a wrong flag it opens a mine.",
            always=lambda t: t.expected and any(t.numbers[r][c] == -1 for r, c in t.missing),
        ),
        Mistake(
            "opens-flags",
            "A cell with a flag is among the targets.",
            shows=lambda t: t.extra & t.flags,
        ),
        Mistake(
            "includes-open-cells",
            "A cell that is already open is among the targets.",
            shows=lambda t: t.extra & t.revealed,
        ),
        Mistake(
            "chord-ignores-flag-count",
            "The flags around this cell are not exactly as many as its number, so the chord "
            "must do nothing. Does your count go up for each flag, and is it compared with `==`?",
            shows=lambda t: not t.expected,
        ),
        Mistake(
            "refuses-zero",
            "A chord on a 0 with no flags around it is allowed too.",
            always=lambda t: t.numbers[t.row][t.col] == 0,
        ),
        Mistake(
            "refuses-good-chord",
            "This cell is open and its flags match its number, so the chord is allowed. "
            "Compare only when you have counted all the neighbors.",
            shows=lambda t: not t.actual,
        ),
    ],
)

GAME = Exercise(
    Game,
    game_cases,
    to_write=["reveal", "mark", "chord"],
    picture=game_picture,
    hints=[
        "Write `reveal` first, then run the cell. Every move starts the same way: "
        "`check_cell(row, col, self.rows, self.cols)`, then `if self._is_over(): return`.",
        "In `reveal`: return unless `can_open` agrees. If `self._mines_laid` is false, pass "
        "`self._choose_mines((row, col))` to `self._lay_mines`. Then `self._open([(row, col)])`.",
        "`mark` hands `(row, col)` and the three sets to `mark_cell`. `chord` asks "
        "`chord_targets`, "
        "and passes the list to `self._open` if it is not empty.",
    ],
    mistakes=GAME_MISTAKES,
)

EXERCISES = [STOPWATCH, CHECK_CELL, CELL_SYMBOL, CHORD_TARGETS, GAME]
