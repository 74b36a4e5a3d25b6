"""Lesson 11. Each test runs in an empty folder."""

import json
import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from minesweeper_lesson import Game, State


def _file(folder, content=None):
    Path(folder).mkdir()
    path = Path(folder, "best.json")
    if content is not None:
        path.write_bytes(content)
    return path


def _beside(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def the_lowest_free_number(set_aside):
    path = _file("aside")
    path.with_name("best.json.damaged3").write_bytes(b"older")
    for number in (1, 2, 4):
        path.write_bytes(b"oops %d" % number)
        assert set_aside(path) == Path("aside", f"best.json.damaged{number}")
    assert _beside(path) == {
        "best.json.damaged1": b"oops 1",
        "best.json.damaged2": b"oops 2",
        "best.json.damaged3": b"older",
        "best.json.damaged4": b"oops 4",
    }


def missing_and_good_files(load_times):
    missing = _file("missing")
    assert (load_times(missing), _beside(missing)) == ({}, {})
    for folder, content, times in [
        ("good", b'{"beginner": 41.5, "expert": 0}', {"beginner": 41.5, "expert": 0}),
        ("none yet", b"{}", {}),
    ]:
        path = _file(folder, content)
        assert (load_times(path), _beside(path)) == (times, {"best.json": content})


def damaged_files(load_times):
    damaged = [b"", b'{"expert": 2', b"\xff\xfe\xfd", b"[1]", b'{"a": "fast"}', b'{"a": -1}']
    for number, content in enumerate(damaged):
        path = _file(f"damaged {number}", content)
        assert (load_times(path), _beside(path)) == ({}, {"best.json.damaged1": content})


def records(record_time):
    path = _file("records")
    for level, seconds, is_record, stored in [
        ("beginner", 50, True, {"beginner": 50}),
        ("beginner", 70, False, {"beginner": 50}),
        ("beginner", 50, False, {"beginner": 50}),
        ("expert", 300, True, {"beginner": 50, "expert": 300}),
        ("beginner", 0, True, {"beginner": 0, "expert": 300}),
        ("beginner", 1, False, {"beginner": 0, "expert": 300}),
    ]:
        assert record_time(path, level, seconds) is is_record
        assert json.loads(path.read_bytes()) == stored


def typed_moves(parse_move):
    assert parse_move("2 3") == (2, 3, "reveal")
    assert parse_move("M 10 0") == (10, 0, "mark")
    assert parse_move("  m  0   7 ") == (0, 7, "mark")
    others = ["", " ", "m", "2", "m 2", "2 three", "1.5 2", "1 2 3", "x 1 2", "m 1 2 3", "m m 1 2"]
    assert [text for text in others if parse_move(text) is not None] == []


def _typed(play_text, layout, *lines):
    """The game, the lines that were never asked for, and what was printed around each question."""
    game, left = Game.from_layout(layout), list(lines)

    def ask(question=""):
        print("<asked>")
        return left.pop(0)

    with redirect_stdout(StringIO()) as printed:
        play_text(game, ask)
    return game, left, printed.getvalue().split("<asked>\n")


def until_the_end_or_q(play_text):
    game, left, printed = _typed(play_text, ["..*."], "m 0 2", "0 0", "0 3", "unread")
    assert (game.view(), game.state, left) == (["01F1"], State.WON, ["unread"])
    boards = [text.splitlines()[1].split()[1:] for text in printed]
    assert ["".join(board) for board in boards] == ["####", "##F#", "01F#", "01F1"]
    game, left, _ = _typed(play_text, ["..*."], "0 2", "unread")
    assert (game.state, left) == (State.LOST, ["unread"])
    game, left, printed = _typed(play_text, ["..*."], "q", "unread")
    assert (game.state, left, printed[1]) == (State.READY, ["unread"], "")


def bad_lines_get_a_message(play_text):
    game, _, printed = _typed(play_text, ["..*."], "", "what", "1 0", "0 4", "q")
    assert game.view() == ["####"]
    assert all(text.strip() and "#" not in text for text in printed[1:5])
    assert re.search(r"0 to 0 .*0 to 3\b", printed[4])
