"""Lesson 11: beyond the notebook."""

import re
from collections.abc import Iterator
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call, script
from ...engine.terminal import parse_move, play_text
from ...guard.fault import TookTooLong
from ..shared import shapes
from ..shared.boards import on
from ..shared.games import game_picture
from .files import LOAD_TIMES, RECORD_TIME, SET_ASIDE

_MOVES = ["2 3", "m 2 3", "0 0", "m 4 0", "12 25", "m 10 7", "  2   3 ", " m  2 3 ", "M 2 3"]
_NO_MOVES = ["", "2", "23", "m", "m 2", "a b", "2 b", "m a 3", "1.5 2", "1 2 3", "x 2 3", "a 2 3"]

PARSE_MOVE = Exercise(
    parse_move,
    lambda: [
        call(parse_move, text) for text in [*_MOVES, *_NO_MOVES, "m 1 2 3", "2 3 m", "mm 2 3", " "]
    ],
    tidy=lambda value: value if value is None else shapes.move(value),
    hints=[
        "`text.lower().split()` gives the words. Look at how many there are before you read one.",
        'Two words are a reveal. Three words are a mark, if the first is `"m"`. '
        "Anything else gives `None`.",
        "The last two words are the numbers. Put both `int(...)` calls in a `try`, and return "
        "`None` after a `ValueError`.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "The row and the column have changed places. The player types the row first.",
            shows=lambda t: t.actual != t.expected == (t.actual[1], t.actual[0], t.actual[2]),
        ),
        Mistake(
            "capital-letter",
            "Only the capital `M` goes wrong. Which method makes every letter small?",
            shows=lambda t: t.text == "M 2 3" and not t.fault,
        ),
        Mistake(
            "one-digit-only",
            "A number can have two digits. Read whole words, not single characters.",
            shows=lambda t: t.text == "12 25",
            errors=True,
        ),
        Mistake(
            "extra-spaces",
            "Extra spaces break it. `split()` with nothing in its brackets ignores them.",
            shows=lambda t: t.text == "  2   3 ",
            errors=True,
        ),
        Mistake(
            "too-few-words",
            "The code reads a word that is not there. Look at the number of words first.",
            shows=lambda t: (
                t.expected is None and (t.raised(IndexError) or t.raised(ValueError, "not enough"))
            ),
            errors=True,
        ),
        Mistake(
            "bad-number-crashes",
            "A word that is no whole number makes `int` raise an error. The result must be `None`.",
            shows=lambda t: t.expected is None and t.raised(ValueError, "invalid literal"),
            errors=True,
        ),
        Mistake(
            "accepts-other-text",
            "This text is no move. A move is exactly two numbers, or `m` and then two numbers.",
            always=lambda t: t.expected is None and (t.actual and not t.fault or _too_many(t)),
            errors=True,
        ),
        Mistake(
            "mark-not-understood",
            'A text that starts with `m` must give the mode `"mark"`, and the two words after it.',
            always=lambda t: t.expected is None or t.expected[2] == "mark",
            at_least=4,
            errors=True,
        ),
    ],
)


def _too_many(t: Trial) -> bool:
    return t.raised(ValueError, "too many values")


_SESSION = """
game = Game.from_layout({layout})
typed = iter({typed})  # what the player types, one line for each question
play_text(game, lambda question="": next(typed))
game.view(), list(typed)  # the board, and the lines that were never asked for
"""
_SHOWN = """
import contextlib, io
game = Game.from_layout(["*.*.", "*..."])
typed = iter({typed})
def ask(question=""):
    print(question)
    return next(typed)
with contextlib.redirect_stdout(io.StringIO()) as screen:
    play_text(game, ask)
screen.getvalue()
"""


def _session(topic: str, *typed: str, layout: str = "*.*. *...") -> Case:
    return script(topic, _SESSION.format(layout=layout.split(), typed=list(typed)))


def _shows(row: str, *typed: str) -> Case:
    """Spaces do not count, so any drawing of the view will do."""
    code = _SHOWN.format(typed=list(typed))
    wanted = f"a text with the row {row} of the board in it"
    return script("shown", code, accepts=lambda text: row in re.sub(r"\s", "", text), wanted=wanted)


def _explains(line: str) -> Case:
    """Does the player see anything after this line that they do not see when they quit at once?"""
    code = f"""
import contextlib, io
def lines_shown(*lines):
    typed = iter(lines)
    def ask(question=""):
        print(question)
        return next(typed)
    with contextlib.redirect_stdout(io.StringIO()) as screen:
        play_text(Game.from_layout(["*.*.", "*..."]), ask)
    return set(screen.getvalue().split("\\n"))
lines_shown({line!r}, "q") - lines_shown("q")  # the new lines
"""
    return script("message", code, accepts=_has_words, wanted="a line that says what was wrong")


def _has_words(lines: Any) -> bool:
    return any(line.strip() for line in lines)


def _play_cases() -> Iterator[Case]:
    yield _session("quit", "q", "0 1")
    yield _session("reveal", "0 1", "q")
    yield _session("mark", "m 0 1", "q")
    yield _session("goes on", "0 1", "1 1", "m 0 0", "q")
    yield _session("end", "0 0", "q")
    yield _session("end", "0 0", "q", layout="..*")
    yield _session("chord", "0 3", "m 0 2", "0 3", "q")
    yield _session("nonsense", "hello", "", "0 1", "q")
    yield _session("nonsense", "m 0 0", "what", "q")
    yield _session("off board", "2 0", "0 4", "m 9 9", "-1 0", "1 3", "q")
    yield from [_shows("####", "q"), _shows("#3##", "0 1", "q"), _shows("X#*#", "0 0")]
    yield from [_explains("hello"), _explains("9 9")]


def _asks_again(t: Trial) -> bool:
    return t.raised(StopIteration) or t.raised(TookTooLong)


PLAY_TEXT = Exercise(
    play_text,
    _play_cases,
    picture=game_picture,
    hints=[
        "Print the game, then loop `while game.state in (State.READY, State.PLAYING)`. "
        'Inside, start with `text = ask("Your move: ")`, and return if it is `"q"`.',
        "`move = parse_move(text)`. If it is `None`, print a message. Otherwise take it apart "
        "with `row, col, mode = move`.",
        "If `in_bounds(row, col, game.rows, game.cols)`, call `make_move` and print the game. "
        "If not, print a message.",
    ],
    mistakes=[
        Mistake(
            "never-asks",
            "The player is never asked. A new game is `State.READY`, and must be played too.",
            shows=on("quit", lambda t: len(t.actual[1]) == 2),
        ),
        Mistake(
            "cannot-quit",
            "The player typed `q`, and was asked again. Ask once in each round, and test for `q` "
            "before you parse the text.",
            shows=on("quit", lambda t: t.raised(StopIteration) or t.actual[1] == []),
            errors=True,
        ),
        Mistake(
            "asks-only-once",
            "After the first move, the code neither asks again nor stops. Is `ask` in the loop?",
            shows=on("reveal", lambda t: t.raised(TookTooLong)),
            errors=True,
        ),
        Mistake(
            "asks-twice",
            "The code asks for more lines than the player typed. Each call of `ask` takes a new "
            "line, so call it once in each round, and keep the text in a variable.",
            shows=on("reveal", lambda t: t.raised(StopIteration)),
            errors=True,
        ),
        Mistake(
            "stops-too-soon",
            "The function ends while the game is still on. Only `q`, a win or a loss may end it.",
            shows=lambda t: len(t.actual[1]) > len(t.expected[1]) and isinstance(t.actual, tuple),
        ),
        Mistake(
            "wrong-move",
            "The typed move is not the one that was made. `make_move` takes the game, then the "
            "row, the column and the mode.",
            shows=lambda t: t.case.topic in ("reveal", "mark"),
        ),
        Mistake(
            "asks-after-the-end",
            "The game was over, and the player was asked again. A game has two ways to end.",
            shows=on("end", lambda t: _asks_again(t) or t.actual[1] == []),
            errors=True,
        ),
        Mistake(
            "no-chord",
            "A move on an open number must chord. Which of your functions chooses the move?",
            shows=on("chord"),
        ),
        Mistake(
            "nonsense-not-handled",
            "The text was no move, so `parse_move` gave `None`. Nothing may happen to the game "
            "then. Print a message, and ask again.",
            shows=on("nonsense"),
            errors=True,
        ),
        Mistake(
            "off-board-crashes",
            "The player typed a cell that is off the board, and the engine refused it. That must "
            "not end the program. Test the cell first, or catch the error.",
            shows=on("off board", lambda t: t.raised(IndexError)),
            errors=True,
        ),
        Mistake(
            "board-not-shown",
            "The player does not see the board as it is now. Print it at the start, and after "
            "every move, the last one too.",
            shows=on("shown"),
        ),
        Mistake(
            "no-message",
            "The line is refused in silence, so the player cannot know why. Print a message.",
            shows=on("message"),
        ),
    ],
)

OPTIONAL = True
EXERCISES = [SET_ASIDE, LOAD_TIMES, RECORD_TIME, PARSE_MOVE, PLAY_TEXT]
