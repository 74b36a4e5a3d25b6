"""Lessons 05 and 06."""

import pytest

from minesweeper_lesson.engine.states import Event, Mark, State

from .model import layout_of, seeded_games


def cycle(next_mark):
    assert next_mark(Mark.NONE) is Mark.FLAG
    assert next_mark(Mark.FLAG) is Mark.QUESTION
    assert next_mark(Mark.QUESTION) is Mark.NONE


def marking(mark_cell):
    revealed, flags, questions = {(0, 0)}, {(5, 5)}, {(6, 6)}
    for cell, expected in [
        ((0, 1), ({(5, 5), (0, 1)}, {(6, 6)})),
        ((0, 1), ({(5, 5)}, {(6, 6), (0, 1)})),
        ((0, 1), ({(5, 5)}, {(6, 6)})),
        ((0, 0), ({(5, 5)}, {(6, 6)})),
    ]:
        assert mark_cell(cell, revealed, flags, questions) is None
        assert (flags, questions) == expected
    assert revealed == {(0, 0)}


def every_transition(next_state):
    events = [Event.SAFE, Event.CLEARED, Event.HIT_MINE]
    assert {s.name: [next_state(s, event).name for event in events] for s in State} == {
        "READY": ["PLAYING", "WON", "LOST"],
        "PLAYING": ["PLAYING", "WON", "LOST"],
        "WON": ["WON", "WON", "WON"],
        "LOST": ["LOST", "LOST", "LOST"],
    }


def events(judge_move):
    a, b, c, mine = (0, 0), (0, 1), (0, 3), (0, 2)
    assert judge_move([a], {a, b}, {mine}, 3) is Event.SAFE
    assert judge_move([c], {a, b, c}, {mine}, 3) is Event.CLEARED
    assert judge_move([a], {a}, set(), 1) is Event.CLEARED
    assert judge_move([mine], {mine}, {mine}, 3) is Event.HIT_MINE
    assert judge_move([mine], {a, b, mine}, {mine}, 3) is Event.HIT_MINE  # The count is right.
    assert judge_move([c, mine], {a, b, c, mine}, {mine}, 3) is Event.HIT_MINE


def one_start_and_one_stop(Stopwatch):
    watch = Stopwatch()
    watch.stop(50)
    assert watch.seconds(60) == 0
    watch.start(100)
    watch.start(102)
    assert watch.seconds(103) == 3
    watch.stop(105)
    watch.stop(110)
    watch.start(120)
    assert watch.seconds(200) == 5


def zero_is_a_time(Stopwatch):
    running, stopped = Stopwatch(), Stopwatch()
    running.start(0)
    running.start(1)
    stopped.start(0)
    stopped.stop(0)
    stopped.stop(1)
    assert (running.seconds(2.5), stopped.seconds(2.5)) == (2.5, 0)


def good_and_bad_cells(check_cell):
    assert check_cell(0, 0, 1, 1) is None
    assert check_cell(1, 2, 2, 3) is None
    for row, col in [(2, 0), (0, 3), (-1, 0), (0, -1), (57, 68)]:
        with pytest.raises(IndexError, match=f"{row}, {col}.*0 to 1,.*0 to 2$"):
            check_cell(row, col, 2, 3)
    for row, col, named in [(1.5, 0, "row"), (0, "a", "col"), (9, 0.5, "col")]:
        with pytest.raises(TypeError, match=named):
            check_cell(row, col, 2, 3)


def every_symbol(cell_symbol):
    def symbols(number, is_open, state):
        marks = [Mark.NONE, Mark.FLAG, Mark.QUESTION]
        return "".join(cell_symbol(number, is_open, mark, state) for mark in marks)

    assert symbols(-1, True, State.LOST) == "XXX"
    assert symbols(0, True, State.PLAYING) == "000"
    assert symbols(8, True, State.WON) == "888"
    assert symbols(1, True, State.LOST) == "111"
    assert symbols(-1, False, State.WON) == "FFF"
    assert symbols(-1, False, State.LOST) == "*F*"
    assert symbols(0, False, State.LOST) == symbols(3, False, State.LOST) == "#!?"
    for state in (State.READY, State.PLAYING):
        assert symbols(-1, False, state) == symbols(2, False, state) == "#F?"


def chords(chord_targets):
    line = [[-1, 1, 0]]
    assert chord_targets(line, 0, 1, {(0, 1)}, {(0, 0)}) == [(0, 2)]
    assert chord_targets(line, 0, 1, {(0, 1)}, {(0, 2)}) == [(0, 0)]  # The flag is wrong.
    assert chord_targets(line, 0, 1, {(0, 1)}, set()) == []
    assert chord_targets(line, 0, 1, set(), {(0, 0)}) == []
    assert chord_targets(line, 0, 2, {(0, 2)}, {(0, 0)}) == [(0, 1)]  # on a 0
    square, revealed = [[-1, 1], [1, 1]], {(1, 1)}
    assert sorted(chord_targets(square, 1, 1, revealed, {(0, 0)})) == [(0, 1), (1, 0)]
    assert chord_targets(square, 1, 1, revealed, {(0, 0), (0, 1)}) == []
    assert chord_targets(square, 1, 1, {(1, 1), (0, 1)}, {(0, 0)}) == [(1, 0)]
    assert revealed == {(1, 1)}


def a_win_and_a_loss(Game):
    game = Game.from_layout("..*.")
    assert (game.view(), game.state, game.mines_left) == (["####"], State.READY, 1)
    game.reveal(0, 0)
    assert (game.view(), game.state) == (["01##"], State.PLAYING)
    game.reveal(0, 3)
    assert (game.view(), game.state, game.mines_left) == (["01F1"], State.WON, 0)

    game = Game.from_layout(["*..", "..*"])
    game.reveal(0, 2)
    game.mark(0, 1)
    game.chord(0, 2)
    assert (game.view(), game.state) == (["*!1", "#2X"], State.LOST)


def the_first_reveal_lays_the_mines(Game):
    game = Game(2, 4, 4, seed=1)
    game.mark(0, 0)
    game.reveal(0, 0)  # The flag refuses it, so nothing is laid.
    game.reveal(0, 3)
    assert (game.layout(), game.view()) == (["**..", "**.."], ["FF20", "FF20"])
    game = Game(9, 9, 10, seed=1)
    game.reveal(4, 4)
    layout = game.layout()
    game.reveal(*divmod("".join(layout).index("*"), 9))
    assert (game.layout(), game.state) == (layout, State.LOST)


def bad_cells_are_refused_even_after_the_end(Game):
    game = Game.from_layout(["..*"])
    for _ in ("before", "after"):
        for move in (game.reveal, game.mark, game.chord):
            for cell in [(1, 0), (0, 3), (0, -1), (-1, 0)]:
                pytest.raises(IndexError, move, *cell)
        game.reveal(0, 2)


def any_game(Game):
    for model, rng in seeded_games(80, longest=4):
        game = Game.from_layout(layout_of(model.rows, model.cols, model.mines))
        for _ in range(30):
            kind, cell = rng.choice(["reveal", "mark", "chord", "chord"]), rng.choice(model.cells)
            model.move(kind, cell)
            getattr(game, kind)(*cell)
            assert game.view() == model.view()
            assert (game.state.name.lower(), game.mines_left) == (model.state, model.mines_left)
