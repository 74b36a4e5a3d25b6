"""Lesson 08: the board."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, script
from ...checking.verdict import Cells
from ...engine.stopwatch import update_clock
from ...render.picture import cells_of
from ...widgets.headless import headless
from ...widgets.lesson_board import Board, draw_board, make_gridbox, style_button
from ..shared import shapes
from ..shared.boards import on


def _buttons(rows: int, cols: int) -> str:
    grid = f"[[square_button() for col in range({cols})] for row in range({rows})]"
    return f"buttons = {grid}  # a grid of new buttons\n"


def _kind(box: Any) -> str:
    return "GridBox" if type(box).__name__ == "GridBox" else shapes.wrong_type(box, "a GridBox")


def _has_columns(count: int, template: str) -> bool:
    return shapes.columns_of(template) == count


def _gridbox_cases() -> Iterator[Case]:
    for rows, cols in [(2, 5), (3, 1), (1, 4)]:
        setup = _buttons(rows, cols)
        yield script("kind", setup + "make_gridbox(buttons)", tidy=_kind, wanted="a GridBox")
        yield script("kept", setup + "make_gridbox(buttons)\nlen(buttons), len(buttons[0])")
        flat = " + ".join(f"buttons[{row}]" for row in range(rows))
        yield script("order", setup + f"list(make_gridbox(buttons).children) == {flat}")
        yield script(
            "columns",
            setup + "make_gridbox(buttons).layout.grid_template_columns",
            facts={"rows": rows},
            accepts=partial(_has_columns, cols),
            wanted=f"'repeat({cols}, 30px)'",
        )
    yield script(
        "shared",
        "wide = make_gridbox([[square_button(), square_button()]])\n"
        "narrow = make_gridbox([[square_button()]])\nwide.layout is narrow.layout",
    )


MAKE_GRIDBOX = Exercise(
    make_gridbox,
    _gridbox_cases,
    stage=headless,
    hints=[
        "A GridBox takes one flat list of buttons: all of row 0, then all of row 1, and so on.",
        "The number of columns is the length of one row: `cols = len(buttons[0])`. Put it into "
        "the template with an f-string.",
        'The template is `f"repeat({cols}, 30px)"`. Pass '
        "`layout=widgets.Layout(...)` to the GridBox.",
    ],
    mistakes=[
        Mistake(
            "nested-children",
            "A GridBox needs one flat list of buttons. Yours got something else, such as rows.",
            shows=lambda t: t.raised(Exception, "'children' trait"),
            errors=True,
        ),
        Mistake(
            "layout-not-named",
            "A GridBox takes its layout by name: `layout=...`.",
            shows=lambda t: t.raised(TypeError, "Box.__init__() takes"),
            errors=True,
        ),
        Mistake(
            "changes-argument",
            "The grid of buttons was changed. Start the flat list as a new, empty list.",
            shows=on("kept"),
        ),
        Mistake(
            "wrong-order",
            "The GridBox must hold these very buttons, all of them, row by row.",
            shows=on("order"),
        ),
        Mistake(
            "shared-layout",
            "Two boxes share one Layout, so the second changes the first. Make one in each call.",
            shows=on("shared"),
        ),
        Mistake(
            "no-columns",
            "The layout has no `grid_template_columns`, so all the buttons form one column.",
            shows=on("columns", lambda t: t.actual is None),
        ),
        Mistake(
            "rows-cols-swapped",
            "The template counts the rows. The number of columns is the length of one row.",
            shows=on("columns", lambda t: _has_columns(t.rows, t.actual)),
        ),
        Mistake(
            "wrong-template",
            "Compare the two templates letter by letter. The count must fit this grid, the width "
            "needs its unit, and values go into a string only if it has an `f` in front.",
            shows=on("columns"),
        ),
    ],
)


def _styled(topic: str, *symbols: str) -> Case:
    calls = [f"style_button(button, {symbol!r})" for symbol in symbols]
    seen = "button.description, button.style.text_color, button.style.button_color"
    return script(topic, "\n".join(["button = square_button()", *calls, seen]))


STYLE_BUTTON = Exercise(
    style_button,
    lambda: [
        *[_styled("new", symbol) for symbol in "1#F0?X*!2345678"],
        *[
            _styled("again", *pair)
            for pair in ["1#", "F?", "X#", "F0", "0#", "#0", "*#", "#F", "?2"]
        ],
    ],
    stage=headless,
    hints=[
        "Set three things every time: `button.description`, `button.style.text_color` "
        "and `button.style.button_color`.",
        "`LABELS.get(symbol, symbol)` gives the label, or the symbol itself if it is not listed. "
        'The text color works the same way, with `"black"` as the default.',
        'The background has three cases: `"X"`; a digit or `"*"`; and everything else.',
    ],
    mistakes=[
        Mistake(
            "missing-row",
            "This symbol is not in the table. `get` takes a value to use in that case.",
            shows=lambda t: t.raised(KeyError) or t.raised(Exception, "'description' trait"),
            errors=True,
        ),
        Mistake(
            "not-a-color",
            "That is not a color. A name like `OPEN_COLOR` is a variable, so it takes no quotes.",
            shows=lambda t: t.raised(Exception, "valid HTML color"),
            errors=True,
        ),
        Mistake(
            "old-look-remains",
            "Part of the earlier look is still there. A button is styled many times, so every "
            "call must set all three things.",
            shows=on("again"),
        ),
        Mistake(
            "wrong-label",
            "The label is wrong. It comes from `LABELS`, or else it is the symbol itself.",
            shows=lambda t: t.actual[0] != t.expected[0],
        ),
        Mistake(
            "wrong-text-color",
            "The text color is wrong. It belongs on `button.style`, and comes from `TEXT_COLORS`, "
            'or else it is `"black"`.',
            shows=lambda t: t.actual[1] != t.expected[1],
        ),
        Mistake(
            "wrong-background",
            "The background is wrong for this symbol. It is `button.style.button_color`. Compare "
            "your cases with the lesson's table.",
            shows=lambda t: t.actual[2] != t.expected[2],
        ),
    ],
)

_LABELS = "[[button.description for button in line] for line in {}]  # every button's text"


def _drawn(topic: str, *views: list[str], seen: str = _LABELS.format("buttons")) -> Case:
    calls = "".join(f"draw_board(buttons, {view})\n" for view in views)
    return script(topic, _buttons(len(views[0]), len(views[0][0])) + calls + seen)


def _labels_picture(trial: Trial, labels: Any) -> Cells:
    return cells_of(labels) if isinstance(labels, list) else {}


DRAW_BOARD = Exercise(
    draw_board,
    lambda: [
        _drawn("square", ["12", "34"]),
        _drawn("wide", ["123", "456"]),
        _drawn("square", ["11", "11"]),
        _drawn("wide", ["1", "2", "2"]),
        _drawn("style", ["1"], seen="buttons[0][0].style.text_color"),
        _drawn("again", ["1F", "22"], ["##", "20"]),
        _drawn("again", ["#"], ["0"], seen="buttons[0][0].style.button_color"),
        _drawn("symbols", ["#F?0", "X*!8"]),
    ],
    stage=headless,
    picture=_labels_picture,
    hints=[
        "`buttons[row][col]` and `view[row][col]` belong to the same cell.",
        "Loop over every row and column, and call `style_button` with those two.",
    ],
    mistakes=[
        Mistake(
            "rows-cols-swapped",
            "Rows and columns have changed places. There are `len(view)` rows, each "
            "`len(view[0])` long, and the row is the first index.",
            shows=lambda t: (
                on("wide", lambda t: not t.fault or t.raised(IndexError))(t)
                or t.actual == [["1", "3"], ["2", "4"]]
            ),
            errors=True,
        ),
        Mistake(
            "cells-left-out",
            "Some buttons are not drawn. The loops must reach every row and column.",
            shows=on("square", lambda t: "" in cells_of(t.actual).values()),
        ),
        Mistake(
            "label-only",
            "A button gets only part of its look. Which of your functions sets the whole look?",
            shows=lambda t: t.case.topic in ("style", "symbols"),
        ),
        Mistake(
            "old-look-remains",
            "Some buttons keep their old look. Covered cells need drawing too: a flag can go "
            "away, and a new game covers everything.",
            shows=on("again"),
        ),
    ],
)


def _clocked(topic: str, *states: str, start: int = 100) -> Case:
    calls = [f"update_clock(watch, State.{s}, {start + 10 * i})" for i, s in enumerate(states)]
    return script(topic, "\n".join(["watch = Stopwatch()", *calls, "watch.seconds(500)"]))


UPDATE_CLOCK = Exercise(
    update_clock,
    lambda: [
        _clocked("start", "PLAYING"),
        _clocked("ready", "READY"),
        _clocked("ready", "READY", "PLAYING"),
        _clocked("again", "PLAYING", "PLAYING"),
        _clocked("stop", "PLAYING", "LOST"),
        _clocked("stop", "PLAYING", "WON", "WON"),
        _clocked("stop", "PLAYING", "LOST", start=0),
        _clocked("ready", "WON"),
    ],
    hints=[
        "Your stopwatch ignores a second start, and a stop when it is not running. Rely on that.",
        "One `if` is enough: start in one state, and stop in all the others. Pass `now` along.",
    ],
    mistakes=[
        Mistake(
            "clock-never-starts",
            "In `State.PLAYING`, the stopwatch that was passed in must start, at the `now` that "
            "was passed in. And it must not be stopped in the same call.",
            shows=on("start"),
        ),
        Mistake(
            "clock-starts-early",
            "The clock runs although the game is not PLAYING. A flag before the first reveal "
            "leaves the game READY.",
            shows=on("ready"),
        ),
        Mistake(
            "clock-restarts",
            "A second move in PLAYING changes the time. Leave that to the stopwatch's `start`.",
            shows=on("again"),
        ),
        Mistake(
            "clock-never-stops",
            "The clock goes on after the end. A game has two ways to end.",
            shows=on("stop"),
        ),
    ],
)

_BOARD_LABELS = _LABELS.format("board.buttons")
_RUNNING = "board.stopwatch.seconds(time.monotonic() + 60) > 30  # is the clock running?"
_FLOOD, _MINE = "board.buttons[0][0].click()", "board.buttons[0][3].click()"


def _used(topic: str, *lines: str) -> Case:
    return script(topic, "\n".join(["board = Board(lambda: Game.from_layout('...*.'))", *lines]))


def _board_cases() -> Iterator[Case]:
    yield _used("redraw", "board.game.reveal(0, 0)", "board.redraw()", _BOARD_LABELS)
    counter = "[int(n) for n in re.findall('-?[0-9]+', board.counter.value)][:1]"
    flag, flags = ["board.game.mark(0, 0)"], ["board.game.mark(0, 0)", "board.game.mark(0, 1)"]
    for marks in (flag, [], flags, [*flag, "board.game.reveal(0, 3)"]):
        yield _used("counter", *marks, "board.redraw()", "import re", counter)
    says = "status_text(board.game.state, 0) in board.status.value"
    yield _used("status", "board.game.reveal(0, 3)", "board.redraw()", says)
    yield _used("move", _FLOOD, "board.game.view()[0]")
    yield _used("mode", "board.right_click(0, 1)", "board.game.view()[0]")
    yield _used("after move", _FLOOD, _BOARD_LABELS)
    yield _used("after move", "board.right_click(0, 1)", _BOARD_LABELS)
    yield _used("after move", "board.right_click(0, 4)", _MINE, _BOARD_LABELS)
    yield _used("after move", _FLOOD, "board.buttons[0][4].click()", _BOARD_LABELS)
    yield _used("text", "board.buttons[0][0].description = '⚑'", _FLOOD, "board.game.view()[0]")
    yield _used("clock", _FLOOD, _RUNNING)
    yield _used("clock", "board.right_click(0, 1)", _RUNNING)
    yield _used("clock", "board.right_click(0, 4)", _FLOOD, _RUNNING)
    yield _used("clock", _FLOOD, _MINE, _RUNNING)
    timed = ["board.stopwatch.start(0)", "board.stopwatch.stop(7)", "board.game.reveal(0, 0)"]
    won = ["board.game.reveal(0, 4)", "board.redraw()", "'7.0' in board.status.value"]
    yield _used("status", *timed, *won)
    yield _used("new game", _FLOOD, "board.restart.click()", "board.game.view()[0]")
    yield _used("new look", _FLOOD, "board.restart.click()", _BOARD_LABELS)
    yield _used("new clock", _FLOOD, "board.restart.click()", _RUNNING)
    yield _used("new clock", _FLOOD, _MINE, "board.restart.click()", _FLOOD, _RUNNING)
    shown = "list(board.widget.children[1].children) == board.buttons[0]"
    yield _used(
        "same buttons",
        "old = board.widget",
        "board.restart.click()",
        f"old is board.widget and {shown}",
    )
    again = ["board.restart.click()", "board.toggle.value = True"]
    yield _used("twice", *again, _FLOOD, "board.game.view()[0]")


BOARD = Exercise(
    Board,
    _board_cases,
    to_write=["redraw", "play", "new_game"],
    stage=headless,
    picture=_labels_picture,
    hints=[
        "Write `redraw` first. It calls `draw_board` with `self.game.view()`, and sets "
        "`self.counter.value` and `self.status.value`. Both must be strings. The seconds are "
        "`self.stopwatch.seconds(time.monotonic())`.",
        "`play` is three calls: `make_move`, `update_clock` and `self.redraw`. "
        "The time is `time.monotonic()`.",
        "`new_game` repeats the two lines of `__init__` that make the game and the stopwatch. "
        "Then it redraws.",
    ],
    mistakes=[
        Mistake(
            "label-needs-text",
            "A Label's `value` must be a string. Use an f-string.",
            shows=lambda t: t.raised(Exception, "'value' trait"),
            errors=True,
        ),
        Mistake(
            "label-replaced",
            "The Label itself was replaced by a string, so the one on the screen never changes. "
            "Set its `value`.",
            shows=lambda t: t.raised(AttributeError, "'str' object has no attribute 'value'"),
            errors=True,
        ),
        Mistake(
            "redraw-draws-nothing",
            "After `redraw`, the buttons must show the game's view. Which function draws it?",
            shows=on("redraw"),
        ),
        Mistake(
            "wrong-counter",
            "`redraw` must put the game's `mines_left` into `self.counter.value`.",
            shows=on("counter"),
        ),
        Mistake(
            "wrong-status",
            "`redraw` must set `self.status.value` from `status_text`, with the game's state "
            "and the stopwatch's seconds.",
            shows=on("status"),
        ),
        Mistake(
            "no-move", "A click on a cell must reach `make_move`, row first.", shows=on("move")
        ),
        Mistake(
            "ignores-mode",
            "A right click did not mark. `play` must use its `mode` parameter, not `self.mode`.",
            shows=on("mode"),
        ),
        Mistake(
            "not-all-redrawn",
            "The game changed, but the buttons do not all show it. One move can change many "
            "cells, so redraw the whole board, after the move.",
            shows=on("after move"),
        ),
        Mistake(
            "state-from-button",
            "The move depends on a button's text. Buttons only show the game. Ask the game.",
            shows=on("text"),
        ),
        Mistake(
            "clock-not-updated",
            "The clock must run exactly while the game is PLAYING. Call `update_clock` after "
            "the move, with the new state and `time.monotonic()`.",
            shows=on("clock"),
        ),
        Mistake(
            "keeps-old-game",
            "New game leaves the old game in `self.game`. `self.make_game()` makes a new one.",
            shows=on("new game"),
        ),
        Mistake(
            "new-game-does-not-fit",
            "The new game is of another size than the buttons. Get it from `self.make_game()`.",
            shows=on("new game", lambda t: t.raised(IndexError)),
            errors=True,
        ),
        Mistake(
            "new-game-not-drawn",
            "There is a new game, but the buttons still show the old one.",
            shows=on("new look"),
        ),
        Mistake(
            "keeps-old-clock",
            "The new game has the old game's time. It needs a stopwatch of its own.",
            shows=on("new clock"),
        ),
        Mistake(
            "rebuilds-buttons",
            "New game makes new widgets, but the old ones are those on the screen. Keep them.",
            shows=on("same buttons"),
        ),
        Mistake(
            "handler-added-twice",
            "After a new game, one click does not make exactly one move. The buttons still have "
            "their handlers, and every `on_click` adds one more.",
            shows=on("twice"),
        ),
    ],
)

EXERCISES = [MAKE_GRIDBOX, STYLE_BUTTON, DRAW_BOARD, UPDATE_CLOCK, BOARD]
