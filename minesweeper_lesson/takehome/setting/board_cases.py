"""Hidden cases for make_board. All but one use a scripted game, so a broken Game costs nothing."""

from collections.abc import Iterator

from ..key import HiddenCase
from .game_cases import usual_board
from .reference import Reference

# A frame is (view, state, lives_left, mines_left).
_COVERED = (["####", "####", "####"], "playing", 3, 4)
_STARTED = (["#210", "##X1", "####"], "playing", 2, 3)
_LOST = (["X210", "#XX1", "####"], "lost", 0, 1)
_WON = (["#210", "12X1", "0111"], "won", 2, 0)
_MARKED = (["F210", "?#X1", "####"], "playing", 2, 2)

_SHOWN = '{"buttons": screen.view(), "status": screen.status()}'


def _case(rule: str, title: str, frames: list[object], *lines: str) -> HiddenCase:
    script = ", ".join(map(repr, frames))
    start = [f"game = Script({script})", "screen = Screen(make_board(game), 3, 4)"]
    return HiddenCase(rule, title, "\n".join([*start, *lines]))


def make_board(ref: Reference) -> Iterator[HiddenCase]:
    click = "screen.click(1, 1)"
    shape = '{"buttons": len(screen.buttons()), "columns": screen.columns()}'
    yield _case("W1", "The grid of buttons", [_COVERED], shape)
    yield _case("W2", "A game in progress", [_MARKED if ref.full else _STARTED], "screen.view()")
    yield _case("W2", "A click opens several cells", [_COVERED, _STARTED], click, "screen.view()")
    clicks = ["screen.click(0, 3)", "screen.click(2, 0)", "screen.click(1, 2)"]
    yield _case("W3", "Three clicks", [_COVERED], *clicks, "moves(game)")
    yield _case("W4", "The status at the start", [_STARTED], "screen.status()")
    yield _case("W4", "The status after a win", [_STARTED, _WON], click, "screen.status()")
    same = '{"same buttons": screen.buttons() == before, "moves": len(moves(game))}'
    lines = ["before = screen.buttons()", click, same]
    yield _case("W5", "The buttons after a click", [_COVERED, _STARTED], *lines)
    late = '{"raised": raised(lambda: screen.click(2, 0)), ' + _SHOWN[1:]
    yield _case("E7", "A click after a loss", [_STARTED, _LOST], click, late)
    other = f"other = Screen(make_board(Script({_COVERED})), 3, 4)"
    both = '{"clicked": screen.view(), "other": other.view(), "moves": len(moves(game))}'
    yield _case("K2", "Two boards at once", [_COVERED, _STARTED], other, click, both)
    odd = (["8###", "####", "###7"], "playing", 9, -5)
    yield _case("K7", "A game with other rules", [_COVERED, odd], click, _SHOWN)
    if ref.full:
        yield from _modes_and_errors()


def _modes_and_errors() -> Iterator[HiddenCase]:
    lines = ["screen.marking(True)", "screen.click(1, 1)", "screen.click(0, 0)"]
    lines += ["screen.marking(False)", "screen.click(2, 3)", "moves(game)"]
    yield _case("W6", "The toggle goes on and off", [_MARKED], *lines)
    lines = ["screen.marking(True)", "screen.click(0, 0)", _SHOWN]
    yield _case("W6", "A mark is shown", [_STARTED, _MARKED], *lines)
    lines = ["screen.click(2, 2)", "screen.click(0, 1)", "moves(game)"]
    yield _case("W7", "A click on a number", [_COVERED, _STARTED], *lines)
    lines = ["screen.click(2, 2)", "during = screen.status()", "screen.click(2, 1)"]
    frames: list[object] = [_COVERED, OSError("the disk is full"), _STARTED]
    yield _case("E9", "A move fails", frames, *lines, "[during, screen.status()]")


def whole_game(ref: Reference) -> Iterator[HiddenCase]:
    board, zero = usual_board(ref)
    lines = ["screen = Screen(make_board(game), 6, 6)", f"screen.click{zero}"]
    lines += [f"screen.click{board.mines[0]}", _SHOWN]
    yield ref.play("W2", "Playing a real game by clicks", board, lines)
