"""Lessons 07 and 08."""

from unittest.mock import Mock, call, patch

from ipywidgets import Button, GridBox, ToggleButton

from minesweeper_lesson import Game, State
from minesweeper_lesson.engine.stopwatch import Stopwatch


def _buttons(rows, cols):
    return [[Button() for _ in range(cols)] for _ in range(rows)]


def _labels(buttons):
    return ["".join(button.description for button in row) for row in buttons]


def handlers(make_handler):
    on_cell = Mock()
    first, second = make_handler(1, 2, on_cell), make_handler(0, 0, on_cell)
    assert on_cell.mock_calls == []
    for handler in (first, second, first):
        handler(Button())
    assert on_cell.mock_calls == [call(1, 2), call(0, 0), call(1, 2)]


def each_button_knows_its_cell(make_buttons):
    on_cell = Mock()
    buttons = make_buttons(2, 3, on_cell)
    assert [[button.layout.width for button in row] for row in buttons] == [["30px"] * 3] * 2
    for row, col in [(1, 2), (0, 0), (0, 1), (1, 0)]:
        buttons[row][col].click()
    assert on_cell.mock_calls == [call(1, 2), call(0, 0), call(0, 1), call(1, 0)]
    assert [len(row) for row in make_buttons(1, 1, on_cell)] == [1]


def only_changes_of_value(watch_mode):
    toggle, modes = ToggleButton(), []
    watch_mode(toggle, modes.append)
    toggle.description = "Flag mode"
    for value in (False, True, True, False, True):
        toggle.value = value
    assert modes == ["mark", "reveal", "mark"]


def exactly_one_move(make_move):
    for row, col, mode, expected in [
        (0, 2, "mark", call.mark(0, 2)),
        (0, 1, "mark", call.mark(0, 1)),
        (0, 0, "reveal", call.chord(0, 0)),
        (0, 1, "reveal", call.chord(0, 1)),
        (0, 2, "reveal", call.reveal(0, 2)),
        (1, 0, "reveal", call.reveal(1, 0)),
        (1, 1, "reveal", call.reveal(1, 1)),
        (1, 2, "reveal", call.reveal(1, 2)),
    ]:
        game = Mock(view=lambda: ["01#", "#F?"])
        make_move(game, row, col, mode)
        assert game.mock_calls == [expected]


def _fills_row_by_row(arrange):
    (a, b, c), (d, e, f) = wide = _buttons(2, 3)
    for buttons, children, template in [
        (wide, (a, b, c, d, e, f), "repeat(3, 30px)"),
        ([[a], [b]], (a, b), "repeat(1, 30px)"),
        ([[a, b]], (a, b), "repeat(2, 30px)"),
    ]:
        box = arrange(buttons)
        assert isinstance(box, GridBox)
        assert (box.children, box.layout.grid_template_columns) == (children, template)


def gridboxes(make_gridbox):
    _fills_row_by_row(make_gridbox)


def after_the_hunt(lay_out):
    _fills_row_by_row(lay_out)


def one_button_again_and_again(style_button):
    button = Button()
    for symbol, *expected in [
        ("2", "2", "green", "whitesmoke"),
        ("#", " ", "black", "lightsteelblue"),
        ("X", "✹", "black", "tomato"),
        ("F", "⚑", "firebrick", "lightsteelblue"),
        ("0", " ", "black", "whitesmoke"),
        ("!", "✗", "firebrick", "lightsteelblue"),
        ("*", "✹", "black", "whitesmoke"),
        ("?", "?", "black", "lightsteelblue"),
        ("8", "8", "dimgray", "whitesmoke"),
    ]:
        style_button(button, symbol)
        assert [button.description, button.style.text_color, button.style.button_color] == expected


def every_button_is_drawn(draw_board):
    buttons = _buttons(2, 3)
    draw_board(buttons, ["01#", "?2F"])
    assert _labels(buttons) == [" 1 ", "?2⚑"]
    draw_board(buttons, ["###", "###"])
    assert _labels(buttons) == ["   ", "   "]
    assert {button.style.button_color for row in buttons for button in row} == {"lightsteelblue"}


def the_clock_runs_only_in_play(update_clock):
    for states, seconds in [
        ([State.READY, State.READY], 0),
        ([State.READY, State.PLAYING, State.PLAYING], 90),
        ([State.PLAYING, State.PLAYING, State.WON, State.WON], 20),
        ([State.PLAYING, State.LOST], 10),
        ([State.READY, State.WON], 0),
    ]:
        watch = Stopwatch()
        for step, state in enumerate(states):
            update_clock(watch, state, 10 * step)
        assert watch.seconds(100) == seconds


def two_games_on_one_board(Board):
    def seen():
        return *_labels(board.buttons), board.counter.value, board.status.value

    def click(now, col):
        clock.return_value = now
        board.buttons[0][col].click()

    playing = "Open every cell that has no mine."
    with patch("time.monotonic", return_value=0) as clock:
        board = Board(lambda: Game.from_layout("..*."))
        assert seen() == ("    ", "Mines: 1", playing)
        board.play(0, 2, "mark")
        assert seen() == ("  ⚑ ", "Mines: 0", playing)
        click(100, 0)
        click(107.5, 3)
        assert seen() == (" 1⚑1", "Mines: 0", "You won in 7.5 seconds.")
        board.restart.click()
        assert seen() == ("    ", "Mines: 1", playing)
        click(200, 3)
        click(202, 0)
        assert seen() == (" 1⚑1", "Mines: 0", "You won in 2.0 seconds.")
        board.new_game()
        board.toggle.value = True
        click(300, 0)
        board.play(0, 2, "reveal")
        assert seen() == ("✗ ✹ ", "Mines: 0", "You opened a mine.")
