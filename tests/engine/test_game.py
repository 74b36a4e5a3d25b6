import subprocess
import sys

import pytest

from minesweeper_lesson import Game, Rules, State


def played(layout, *moves, **rules):
    game = Game.from_layout(layout, rules=Rules(**rules))
    for kind, row, col in moves:
        getattr(game, kind)(row, col)
    return game


def test_a_flood_passes_over_flags_and_opens_question_marks():
    game = played("....\n....\n...*", ("mark", 0, 1), ("mark", 1, 0), ("mark", 1, 0))
    game.reveal(2, 0)
    assert game.view() == ["0F00", "0011", "001#"]
    assert game.state is State.PLAYING


def test_a_loss_shows_the_mines_and_the_wrong_flags():
    game = played("***..", ("mark", 0, 1), ("mark", 0, 3), ("reveal", 0, 0))
    assert (game.view(), game.state) == (["XF*!#"], State.LOST)


def test_a_chord_that_opens_a_mine_and_the_last_safe_cell_loses():
    game = played("*.\n..", ("reveal", 0, 1), ("mark", 1, 0), ("chord", 0, 1))
    assert (game.view(), game.state) == (["X1", "!1"], State.LOST)


def test_a_flag_can_be_the_winning_move():
    game = played("..*", ("reveal", 0, 0), win_needs_flags=True)
    assert game.state is State.PLAYING
    game.mark(0, 2)
    assert (game.view(), game.state, game.mines_left) == (["01F"], State.WON, 0)


def test_a_reveal_on_a_flag_lays_no_mines():
    game = Game(3, 3, 1)
    game.mark(0, 0)
    game.reveal(0, 0)
    assert game.state is State.READY
    with pytest.raises(RuntimeError, match="first reveal"):
        game.layout()


def test_a_seed_gives_the_same_board_in_every_release():
    game = Game(3, 5, 4, seed=7)
    game.reveal(0, 0)
    assert game.layout() == ["..*.*", "....*", "*...."]


@pytest.mark.parametrize("move", ["reveal", "mark", "chord"])
@pytest.mark.parametrize(
    ("cell", "error", "words"),
    [
        ((-1, 0), IndexError, r"\(-1, 0\).*0 to 1.*0 to 2"),
        ((0, 3), IndexError, r"\(0, 3\)"),
        ((1.0, 0), TypeError, "row must be a whole number, not 1.0"),
        ((0, "1"), TypeError, "col must be a whole number, not '1'"),
        ((True, 0), TypeError, "True"),
    ],
)
def test_a_bad_cell_is_refused_and_changes_nothing(move, cell, error, words):
    game = Game(2, 3, 1)
    with pytest.raises(error, match=words):
        getattr(game, move)(*cell)
    assert (game.view(), game.state) == (["###", "###"], State.READY)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Game(0, 3, 0), ValueError, "rows must be at least 1, not 0"),
        (lambda: Game(2, 2, 4), ValueError, "0 to 3.*not 4"),
        (lambda: Game(2, 2, -1), ValueError, "not -1"),
        (lambda: Game(10**9, 10**9, 1), ValueError, "1,000,000"),
        (lambda: Game(1000, 1001, 1), ValueError, "1,000,000"),
        (lambda: Game(2, "2", 1), TypeError, "cols"),
        (lambda: Game(2, 2, 1, seed=1.5), TypeError, "seed"),
        (lambda: Game(2, 2, 1, rules="safe"), TypeError, "Rules"),
        (lambda: Rules(first_click="never"), ValueError, "'opening', 'safe' or 'any'"),
        (lambda: Rules(question_marks="no"), TypeError, "True or False"),
    ],
)
def test_a_bad_setting_names_the_value_and_what_is_allowed(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.slow
def test_a_flood_of_a_million_cells_finishes():
    game = Game(1000, 1000, 0)
    game.reveal(500, 500)
    assert game.state is State.WON


def lines_run(action):
    count = 0

    def trace(frame, event, arg):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(previous)
    return count


def test_a_small_move_runs_the_same_lines_on_a_board_of_any_size():
    def cost(size):
        game = played([".*" + "." * size, "*" * (size + 2)] * size, ("reveal", 0, 3))
        return lines_run(lambda: (game.reveal(0, 0), game.mark(0, 1), game.chord(0, 0)))

    assert cost(4) == cost(100)


def test_the_engine_needs_only_the_standard_library(request):
    code = "from minesweeper_lesson import Game; print(Game(1, 2, 1).view())"
    command = [sys.executable, "-S", "-c", code]
    assert subprocess.check_output(command, cwd=request.config.rootpath).strip() == b"['##']"
