import json
from pathlib import Path

import pytest

from minesweeper_lesson import Game, Rules, State
from minesweeper_lesson.playing import saves, scores
from minesweeper_lesson.playing.bbbv import bbbv
from minesweeper_lesson.playing.codes import code_of
from minesweeper_lesson.playing.controller import Controller
from minesweeper_lesson.playing.display import display_of
from minesweeper_lesson.playing.match import Match
from minesweeper_lesson.playing.settings import Settings

BEGINNER = Settings.of("beginner")


def do(controller, command, **arguments):
    controller.handle({"do": command, **arguments})


def shown(controller, key="status"):
    return display_of(controller)[1][key]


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
    assert f"3BV: {score.bbbv}. Place 1 for beginner" in shown(controller)
    assert scores.best("expert") == []


def peek(controller, aid="xray"):
    do(controller, "set", name=aid, value=True)
    do(controller, "set", name=aid, value=False)


def move_from_python(controller):
    covered = divmod("".join(controller.match.view).index("#"), 9)
    controller.match.game.mark(*covered)
    controller.match.game.mark(*covered)


def scout(controller):
    do(controller, "restart")
    do(controller, "move", kind="reveal", row=1, col=0)
    do(controller, "back")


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
        (scout, "known"),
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
    assert "Not ranked" in shown(controller) and reason in shown(controller)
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
        assert controller.match.view == view and "opened a mine" not in shown(controller)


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
    do(controller, "set", name="name", value="Zoë")
    assert "You won" in shown(controller) and "Place" not in shown(controller)
    for command in ["hint", "new"]:
        do(controller, command)
        assert "is not recorded. Could not write" in shown(controller, "warning")
    (tmp_path / "data").unlink()
    for _ in range(2):
        do(controller, "drawer", name="times")
    assert (shown(controller, "warning"), winners()) == ("", ["Zoë"])


def winners():
    return sorted(score.name for score in scores.best("beginner"))


def test_the_next_players_name_takes_no_win():
    controller = started()
    win(controller)
    assert winners() == [""] and "You can name it under Best times" in shown(controller)
    for typed in ["Zoë", "Bo"]:
        do(controller, "set", name="name", value=typed)
    assert winners() == ["Zoë"] and "The name on it is Zoë." in shown(controller)
    do(controller, "new")
    win(controller)
    do(controller, "set", name="name", value="Cy")
    for command in ["new", "back"]:
        do(controller, command)
        do(controller, "set", name="name", value=f"After {command}")
    assert winners() == ["Bo", "Zoë"]


def test_a_win_that_nobody_named_can_be_named_on_a_later_board():
    scores.record("beginner", "account", 500, 1)  # as the earlier release named it
    controller = started()
    win(controller)
    do(controller, "new")
    do(controller, "set", name="name", value="Next")
    later = Controller(Match(BEGINNER))
    do(later, "drawer", name="times")
    for place, name, words in [("0", "Zoë", "Choose a win"), ("1", " ", "Type a name")]:
        do(later, "rename", place=place, name=name)
        assert words in later.notice and winners() == ["", "account"]
    do(later, "rename", place="1", name=" Zoë ")
    do(later, "rename", place="2", name="Al")
    assert [name for name, *_ in shown(later, "times")["best"]] == ["Zoë", "Al"]


@pytest.mark.parametrize(
    "replace",
    [
        lambda c: do(c, "new"),
        lambda c: [do(c, "preset", name=name) for name in ["intermediate", "expert"]],
        lambda c: do(c, "custom", rows="5", cols="5", mines="3"),
        lambda c: do(c, "restart"),
        lambda c: do(c, "code", code="EICQ-MAAG-AAAA-QAQI-BOP3-CZW3"),
    ],
)
@pytest.mark.parametrize("way_back", ["back", "undo"])
def test_a_replaced_game_is_one_step_away_and_still_ranked(replace, way_back):
    controller = started()
    match = controller.match
    replace(controller)
    assert controller.match is not match and "back" in shown(controller, "can")
    do(controller, way_back)
    assert controller.match is match
    win(controller)
    do(controller, "new")
    do(controller, way_back)
    assert "Place 1" in shown(controller) and len(winners()) == 1


def test_going_back_loses_no_game_either():
    controller = started()
    first = controller.match
    for _ in range(30):
        do(controller, "new")
        win(controller)
    last = controller.match
    do(controller, "drawer", name="saves")
    earlier = shown(controller, "earlier")
    assert (len(earlier), earlier[-1]) == (20, "beginner, 1 move, unfinished")
    do(controller, "back", index="19")
    assert controller.match is first
    do(controller, "back")
    assert controller.match is last


def test_a_rule_applies_at_once_to_a_blank_game_and_else_to_the_next():
    controller = Controller(Match(BEGINNER))
    do(controller, "set", name="question_marks", value=False)
    assert not controller.match.game.rules.question_marks and not controller.match.unranked
    do(controller, "move", kind="click", row=4, col=4)
    do(controller, "set", name="no_guess", value=True)
    assert "In this one, you may need to guess" in shown(controller, "other_rules")
    assert "never need" not in shown(controller)
    do(controller, "new")
    assert "never need" in shown(controller) and shown(controller, "other_rules") == ""

    do(controller, "move", kind="click", row=4, col=4)
    do(controller, "restart")
    do(controller, "move", kind="click", row=4, col=5)  # The promise was for the ringed cell.
    assert controller.match.is_running and "never need" not in shown(controller)


def test_a_codes_rules_are_for_its_game_alone():
    theirs = Match(Settings(9, 9, 10, Rules("safe", False, True), no_guess=True))
    theirs.move("reveal", 4, 4)
    controller = started()
    do(controller, "code", code=code_of(theirs))
    assert controller.match.settings == theirs.settings
    assert "a win needs all flags" in shown(controller, "other_rules")
    do(controller, "new")
    assert controller.match.settings == BEGINNER


def test_a_cleared_board_says_that_it_needs_flags():
    settings = Settings(1, 3, 2, Rules(win_needs_flags=True))
    controller = Controller(Match(settings, layout=["*.*"]))
    assert "flag every mine" in shown(controller)
    do(controller, "move", kind="reveal", row=0, col=1)
    do(controller, "move", kind="mark", row=0, col=0)
    assert shown(controller).endswith("a win needs all flags. Mines left to flag: 1.")
    do(controller, "move", kind="mark", row=0, col=2)
    assert "You won" in shown(controller)


def test_a_replay_changes_nothing():
    controller = started()
    do(controller, "drawer", name="replay")
    do(controller, "undo")
    assert len(controller.match.moves) == 1 and not controller.match.unranked
    assert "Close the replay" in controller.notice and not shown(controller, "can_undo")


def test_a_position_is_saved_once_and_a_deleted_save_is_kept(tmp_path):
    controller = started()
    for command in ["save", "save", "undo", "save"]:
        do(controller, command)
    newest, oldest = saves.saved_games()
    do(controller, "delete", name=oldest)
    assert list(saves.saved_games()) == [newest]
    (copy,) = (tmp_path / "data" / "backups").iterdir()
    assert len(saves.load(copy).moves) == 1
    do(controller, "delete", name=f"../backups/{copy.stem}")
    assert "from the list" in controller.notice and copy.exists()
