"""Hints, odds and no-guess boards, as a player meets them."""

import pytest

from minesweeper_lesson import Game, solver
from minesweeper_lesson.playing import saves, scores
from minesweeper_lesson.playing.codes import code_of, match_from_code
from minesweeper_lesson.playing.controller import Controller
from minesweeper_lesson.playing.display import display_of
from minesweeper_lesson.playing.match import Match
from minesweeper_lesson.playing.settings import PlayError, Settings

from ..solver.positions import too_hard
from .test_controller import BEGINNER, do, win


def started(engine=Game):
    controller = Controller(Match(BEGINNER, 7, engine))
    do(controller, "move", kind="click", row=4, col=4)
    return controller


def test_a_hint_is_shown_until_the_board_changes():
    controller = started()
    do(controller, "hint")
    do(controller, "drawer", name="options")
    board, shown = display_of(controller)
    assert (board["spot"], board["hint"]["clues"]) == ([1, 3], ((2, 4),))
    assert shown["status"].endswith("So the cell at row 2, column 4 is a mine.")
    do(controller, "move", kind="mark", row=1, col=3)
    assert display_of(controller)[0]["hint"] is None


def test_a_hint_before_the_first_click_or_after_the_end_costs_nothing():
    controller = Controller(Match(BEGINNER))
    do(controller, "hint")
    assert "first click is safe" in controller.notice
    win(controller)
    do(controller, "hint")
    assert "over" in controller.notice and controller.match.unranked is None


def test_the_odds_follow_the_board_and_its_replay():
    controller = started()
    do(controller, "set", name="odds", value=True)
    first = display_of(controller)[0]["odds"]
    assert first[1][3:5] == [100, None]
    do(controller, "move", kind="reveal", row=1, col=3)
    assert display_of(controller)[0]["odds"] is None
    do(controller, "drawer", name="replay")
    do(controller, "step", step=1)
    assert display_of(controller)[0]["odds"] == first


@pytest.mark.parametrize(
    ("position", "words"), [(too_hard(), "too hard"), ((["8#", "##"], 1), "this engine's view()")]
)
@pytest.mark.slow
def test_a_position_that_the_solver_refuses_gets_a_notice(position, words):
    view, mines = position

    class Fixed(Game):
        state = property(lambda self: "playing", lambda self, state: None)

        def view(self):
            return view

    controller = Controller(Match(Settings(len(view), len(view[0]), mines), engine=Fixed))
    do(controller, "hint")
    assert words in controller.notice
    do(controller, "set", name="odds", value=True)
    board, shown = display_of(controller)
    assert board["odds"] is None and words in shown["notice"]


def test_a_no_guess_game_keeps_its_kind_and_has_its_own_best_times():
    controller = Controller(Match(Settings.of("expert", no_guess=True)))
    do(controller, "preset", name="beginner")
    unopened = saves.load(saves.save(controller.match))
    win(controller)
    match = controller.match
    unopened.game.reveal(4, 4)
    assert match.layout == unopened.layout == solver.no_guess_layout(9, 9, 10, (4, 4), match.seed)
    shared = match_from_code(code_of(match))
    assert (shared.layout, shared.settings) == (match.layout, match.settings)
    assert (len(scores.best("beginner with no guessing")), scores.best("beginner")) == (1, [])


def test_a_version_2_code_opens_whole():
    match = match_from_code("EICQ-MAAG-AAAA-QAQI-BOP3-CZW3")
    assert match.layout == ["..*...", "......", "*.....", "*.....", "..*.**"]
    assert match.settings.no_guess and match.start == (0, 0)


@pytest.mark.slow
def test_no_guess_never_falls_back_to_an_ordinary_board():
    controller = Controller(Match(Settings(2, 2, 1, no_guess=True)))
    do(controller, "move", kind="click", row=0, col=0)
    assert "Use fewer mines" in controller.notice and controller.match.view == ["##", "##"]
    with pytest.raises(PlayError, match="kit's own engine"):
        Match(Settings.of("beginner", no_guess=True), engine=type("Mine", (Game,), {}))
