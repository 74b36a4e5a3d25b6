import ipywidgets as widgets
import pytest

from minesweeper_lesson import Game, State, check, play
from minesweeper_lesson.course import load_my_work, show_board
from minesweeper_lesson.ui.lesson_board import Board

from ..helpers import run_cells


def click(player, index, right=False):
    player.grid.children[0]._handle_custom_msg({"index": index, "right": right}, [])


@pytest.mark.parametrize(
    ("args", "options", "size"),
    [
        ((), {}, (9, 9, 10)),
        (("Expert",), {}, (16, 30, 99)),
        ((), {"rows": 12, "cols": 20, "mines": 30, "seed": 7}, (12, 20, 30)),
        ((), {"rows": 100, "cols": 100, "mines": 0}, (100, 100, 0)),
    ],
)
def test_play_has_the_game_and_the_gridbox(args, options, size):
    player = play(*args, **options)
    assert (player.game.rows, player.game.cols, player.game.mines_left) == size
    assert isinstance(player.grid, widgets.GridBox)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"preset": "hard"}, ValueError, "beginner, intermediate, expert"),
        ({"rows": 101}, ValueError, "100 x 100"),
        ({"rows": 2, "cols": 2}, ValueError, "mines must be 0 to 3"),
        ({"rows": "9"}, TypeError, "whole number"),
        ({"engine": Game(2, 2, 1)}, TypeError, "no brackets"),
    ],
)
def test_bad_settings_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        play(**options)


def test_mines_never_reach_the_browser_during_play():
    player = play(seed=7)
    click(player, 40)
    assert player.game.state is State.PLAYING
    assert player.grid.children[0].view == player.game.view()


def test_the_learners_engine_plays_and_its_error_shows_their_line():
    source = """
        class Mine(my.Game):
            def mark(self, row, col):
                print("marking", row)
                return self.missing
    """
    player = play(engine=run_cells(source, namespace={"my": load_my_work()})["Mine"], seed=7)
    panel = player.children[-1]
    click(player, 0, right=True)
    assert "in Mine.mark, line 4" in panel.value and "return self.missing" in panel.value
    assert "marking 0" in panel.value
    click(player, 40)
    assert (player.game.view()[4][4], panel.value) == ("0", "")


def test_an_error_shows_the_line_as_it_was_when_the_module_was_loaded(workspace):
    cell = "def count_safe_cells(r, c, m):\n    return (r * c - m) // (m != 9)"
    check(run_cells(cell)["count_safe_cells"])
    my = load_my_work()
    frame = show_board(my.Board, lambda: my.Game(5, 5, 9, seed=1))
    workspace.module_path.write_text("# rewritten by another notebook\n" * 999, encoding="utf-8")
    frame.board.buttons[0][0].click()
    assert "of my_minesweeper.py:\n    return (r * c - m) // (m != 9)" in frame.children[-1].value
    assert (
        frame.children[-1].value.count("my_minesweeper.py") == 1
    )  # Borrowed steps are not theirs.


def test_a_board_that_cannot_be_made_says_why():
    assert "mines must be" in show_board(Board, lambda: Game(2, 2, 9)).children[-1].value
    with pytest.raises(ValueError, match="900 cells"):
        show_board(Board, lambda: Game(40, 40, 9))


def test_checks_and_changes_of_size_leave_no_widgets_behind():
    player = play(buttons=True)
    live = len(widgets.widget._instances)
    check(Board)
    size = player.children[0].children[-1]
    size.label = "intermediate"
    size.label = "beginner"
    assert len(widgets.widget._instances) == live
