import json
from pathlib import Path

import pytest

from minesweeper_lesson import Game, Rules, State
from minesweeper_lesson.playing import scores
from minesweeper_lesson.playing.bbbv import bbbv
from minesweeper_lesson.playing.controller import Controller
from minesweeper_lesson.playing.display import display_of
from minesweeper_lesson.playing.match import Match
from minesweeper_lesson.playing.settings import Settings

BEGINNER = Settings.of("beginner")


def do(controller, command, **arguments):
    controller.handle({"do": command, **arguments})


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A ranked game draws its own seed."""
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


def started():
    controller = Controller(Match(BEGINNER))
    do(controller, "move", kind="click", row=4, col=4)
    return controller


def win(controller):
    do(controller, "move", kind="reveal", row=4, col=4)
    for row, line in enumerate(controller.match.game.layout()):
        for col in [col for col, symbol in enumerate(line) if symbol == "."]:
            if not controller.match.is_over:
                do(controller, "move", kind="reveal", row=row, col=col)
    assert controller.match.state is State.WON


def test_3bv_agrees_with_ms_toollib():
    """The values in the file were computed by ms-toollib 1.5.20."""
    boards = [
        json.loads(line)
        for line in (Path(__file__).parent / "boards.jsonl").read_bytes().splitlines()
    ]
    assert [bbbv(board["layout"]) for board in boards] == [board["bbbv"] for board in boards]


def test_a_fair_win_is_ranked_once():
    controller = started()
    do(controller, "set", name="name", value=" Zoë'); DROP TABLE scores;\n")
    win(controller)
    do(controller, "move", kind="click", row=4, col=4)
    (score,) = scores.best("beginner")
    assert (score.name, score.seconds) == ("Zoë'); DROP TABLE scores;", controller.match.seconds)
    assert f"3BV: {score.bbbv}. Place 1 for beginner" in controller.result
    assert scores.best("expert") == []


def peek(controller, aid="xray"):
    do(controller, "set", name=aid, value=True)
    do(controller, "set", name=aid, value=False)


def move_from_python(controller):
    covered = divmod("".join(controller.match.view).index("#"), 9)
    controller.match.game.mark(*covered)
    controller.match.game.mark(*covered)


def resume(controller):
    do(controller, "save")
    do(controller, "drawer", name="saves")
    do(controller, "resume", name=controller.contents["saves"][0])


@pytest.mark.parametrize(
    ("cheat", "reason"),
    [
        (lambda c: do(c, "undo"), "undone"),
        (peek, "x-ray"),
        (lambda c: peek(c, "odds"), "odds"),
        (lambda c: do(c, "hint"), "hint"),
        (lambda c: do(c, "restart"), "known"),
        (resume, "known"),
        (lambda c: setattr(c, "match", Match(BEGINNER, seed=7)), "known"),
        (
            lambda c: setattr(c, "match", Match(BEGINNER, engine=type("Mine", (Game,), {}))),
            "own engine",
        ),
        (move_from_python, "outside"),
    ],
)
def test_an_assisted_win_is_not_ranked(cheat, reason):
    controller = started()
    cheat(controller)
    win(controller)
    assert "Not ranked" in controller.result and reason in controller.result
    assert scores.best("beginner") == []


def test_undo_and_replay_pass_through_every_earlier_position():
    controller = Controller(Match(Settings(9, 9, 10, Rules(question_marks=False)), seed=7))
    views = [controller.match.view]
    for kind, row, col in [
        ("mark", 8, 8),
        ("click", 4, 4),
        ("mark", 0, 6),
        ("click", 1, 5),
        ("click", 1, 0),
    ]:
        do(controller, "move", kind=kind, row=row, col=col)
        do(controller, "move", kind="reveal", row=8, col=8)  # On a flag: no move.
        views.append(controller.match.view)
    do(controller, "drawer", name="replay")
    for step, view in enumerate(views):
        do(controller, "step", step=step)
        assert display_of(controller)[0]["view"] == view
    do(controller, "drawer", name="")
    for view in reversed(views[:-1]):
        do(controller, "undo")
        assert (controller.match.view, controller.result) == (view, "")


def test_the_clock_runs_only_in_play(monkeypatch):
    controller, seen = Controller(Match(BEGINNER, seed=7)), []
    steps = [
        ("move", "mark", 0, 0),
        ("move", "click", 4, 4),
        ("move", "click", 1, 0),
        ("undo",),
        ("new",),
    ]
    for at, (command, *move) in enumerate(steps):
        monkeypatch.setattr("time.monotonic", lambda at=at: 10.0 * at)
        do(controller, command, **dict(zip(["kind", "row", "col"], move, strict=False)))
        monkeypatch.setattr("time.monotonic", lambda at=at: 10.0 * at + 1)
        seen.append(controller.match.seconds)
    assert seen == [0, 1, 10, 11, 0]


@pytest.mark.parametrize(
    ("size", "words"),
    [
        ("101 9 1", "100 x 100"),
        ("0 9 1", "at least 1"),
        ("9 9 81", "0 to 80"),
        ("9 2.5 1", "whole"),
    ],
)
def test_bad_settings_get_a_notice_and_leave_the_game_alone(size, words):
    controller = started()
    match = controller.match
    do(controller, "custom", **dict(zip(["rows", "cols", "mines"], size.split(), strict=True)))
    assert words in controller.notice and controller.match is match


def test_a_win_stands_when_it_cannot_be_recorded(tmp_path):
    (tmp_path / "data").touch()
    controller = started()
    win(controller)
    assert "You won" in controller.result and "Could not write" in controller.notice
