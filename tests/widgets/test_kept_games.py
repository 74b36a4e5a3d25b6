"""An unfinished game is in the saves at every moment, so no test here stops a board in order."""

import pytest

from minesweeper_lesson import Game, play
from minesweeper_lesson.playing import saves
from minesweeper_lesson.playing.earlier import MOST_KEPT
from minesweeper_lesson.widgets.player import Player

from .test_play import click, new_kernel, send  # noqa: F401

MINE, COVERED = 9, 6  # on the board of seed 7, after a click in the middle


def started(marks=0, seed=7):
    player = play(seed=seed)
    click(player, 40)
    for _ in range(marks):
        click(player, COVERED, right=True)
    return player


def moves_saved():
    return sorted(len(saves.load(path).moves) for path in saves.saved_games().values())


def test_replaced_games_and_the_games_of_every_board_are_saved():
    first, _ = started(marks=21), started(marks=4)
    assert "is kept" in send(first, "new")["notice"]
    click(first, 40)
    assert moves_saved() == [1, 5, 22]


def test_a_game_that_has_left_the_list_of_earlier_ones_can_be_resumed():
    player = started(marks=2)
    for _ in range(MOST_KEPT + 1):
        send(player, "restart")
        click(player, 40)
    (name,) = send(player, "drawer", name="saves")["saves"]
    send(player, "resume", name=name)
    assert player.game.view() == started(marks=2).game.view()


def on_the_same_board(player):
    send(player, "new")
    send(player, "back")
    return player


def after_the_cell_ran_again(_):
    send(player := play(), "back")
    return player


def in_a_new_kernel(_):
    Player._last_played = None
    player = play()
    send(player, "resume", name=send(player, "drawer", name="saves")["saves"][0])
    return player


def by_its_name(_):
    return play(resume=next(iter(saves.saved_games())))


@pytest.mark.parametrize(
    "go_on", [on_the_same_board, after_the_cell_ran_again, in_a_new_kernel, by_its_name]
)
def test_a_game_has_one_file_until_it_ends(go_on):
    first = started()
    player = go_on(first)
    click(player, COVERED, right=True)
    assert moves_saved() == [2]
    assert click(player, MINE)["state"] == "lost"
    first._controller.close()
    assert moves_saved() == []
    send(player, "undo")
    assert moves_saved() == [2]


def test_two_boards_that_go_on_from_one_game_each_keep_theirs():
    first = started()
    second = after_the_cell_ran_again(first)
    for player in [second, second, first]:
        click(player, COVERED, right=True)
    assert moves_saved() == [2, 3]
    click(first, MINE)
    assert moves_saved() == [3]


def test_a_save_that_the_player_made_or_was_sent_outlasts_its_game(tmp_path):
    player = started()
    sent = tmp_path / "a_friends_unfinished.json"
    sent.write_bytes(next(iter(saves.saved_games().values())).read_bytes())
    send(player, "save")
    click(player, MINE)
    for resumed in [by_its_name(player), play(resume=sent)]:
        click(resumed, MINE)
    assert moves_saved() == [1] and sent.exists()


def test_a_game_that_is_in_no_file_is_not_called_kept(tmp_path):
    own_engine = play(seed=7, engine=type("Mine", (Game,), {}))
    click(own_engine, 40)
    moved_from_python = play(seed=7)
    moved_from_python.game.reveal(4, 4)
    for player in [own_engine, moved_from_python]:
        assert "It cannot be saved" in send(player, "new")["notice"]

    (tmp_path / "data").touch()
    player = started(marks=1)
    assert "is not saved. Could not write" in send(player, "new")["notice"]
    (tmp_path / "data").unlink()
    player._controller.close()
    assert moves_saved() == [2]
