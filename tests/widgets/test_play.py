from itertools import combinations

import ipywidgets as widgets
import pytest

from minesweeper_lesson import Game, Rules, check, play
from minesweeper_lesson.course import load_my_work, show_board
from minesweeper_lesson.widgets.lesson_board import Board

from ..helpers import run_cells


def send(player, do, **arguments):
    """Deliver a message as the browser would, and return what the controls then show."""
    player._front_end._handle_custom_msg({"do": do, **arguments}, [])
    return player._front_end.shown


def click(player, index, right=False):
    row, col = divmod(index, player.game.cols)
    return send(player, "move", kind="mark" if right else "click", row=row, col=col)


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
        ({"look": "pink"}, ValueError, "'modern' or 'classic'"),
        ({"code": "CIEQ"}, ValueError, "damaged"),
        ({"code": "CIEQ", "rows": 3, "mines": 1}, ValueError, "its own settings"),
        ({"rows": "9"}, TypeError, "whole number"),
        ({"engine": Game(2, 2, 1)}, TypeError, "no brackets"),
    ],
)
def test_bad_settings_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        play(**options)


def test_mines_never_reach_the_browser_during_play(monkeypatch):
    """Two games that look alike send the very same messages, whatever the player opens."""
    monkeypatch.setattr("time.monotonic", lambda: 0.0)

    def everything_sent(seed):
        player = play(rows=5, cols=5, mines=12, seed=seed, rules=Rules(first_click="safe"))
        sent = []
        click(player, 12)
        for drawer in ["options", "share", "times", "saves", "replay", ""]:
            send(player, "drawer", name=drawer)
            sent.append(player._front_end.get_state(["board", "shown", "reading"]))
        return player.game, sent

    games = [everything_sent(seed) for seed in range(12)]
    twins = [(a, b) for a, b in combinations(games, 2) if a[0].view() == b[0].view()]
    assert twins
    for (first, first_sent), (second, second_sent) in twins:
        assert first.layout() != second.layout() and first_sent == second_sent


def test_an_engine_gets_only_the_features_that_it_supports():
    class Plain:
        state, mines_left = "ready", 1

        def __init__(self, rows, cols, mines):
            self.cols = cols

        def reveal(self, row, col):
            self.state = "won"

        def view(self):
            return [["#" if self.state == "ready" else 0] * 9] * 9

    player = play(engine=Plain)
    assert click(player, 0, right=True)["can"] == ["reveal"]
    assert "Not ranked, because it ran on your own engine" in click(player, 0)["status"]
    lessons = play(engine=load_my_work().Game)._front_end.shown["can"]
    assert lessons == ["chord", "history", "layout", "mark", "reveal", "seed"]


def test_the_learners_engine_plays_and_its_error_shows_their_line():
    source = """
        class Mine(my.Game):
            def mark(self, row, col):
                print("marking", row)
                return self.missing
    """
    player = play(engine=run_cells(source, namespace={"my": load_my_work()})["Mine"], seed=7)
    trouble = click(player, 0, right=True)["trouble"]
    assert "in Mine.mark, line 4" in trouble and "return self.missing" in trouble
    assert "marking 0" in trouble
    assert (click(player, 40)["trouble"], player.game.view()[4][4]) == ("", "0")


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


@pytest.mark.parametrize("buttons", [False, True])
def test_500_new_games_and_a_check_leave_no_widgets_behind(buttons):
    player = play(buttons=buttons)
    live = len(widgets.widget._instances)
    check(Board)
    send(player, "preset", name="intermediate")
    send(player, "preset", name="beginner")
    for _ in range(500):
        click(player, 40)
        send(player, "new")
    assert len(widgets.widget._instances) == live
