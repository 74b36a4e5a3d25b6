"""Lesson 07: events."""

from collections.abc import Iterator
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, script
from ...engine.grid import neighbors
from ...engine.moves import make_move
from ...widgets.headless import headless
from ...widgets.lesson_board import make_buttons, make_handler, watch_mode
from ..shared import shapes
from ..shared.boards import all_cells, layout_of, on, seeded_boards
from ..shared.games import game_picture, played

_RECORDER = "calls = []\ndef on_cell(row, col):\n    calls.append((row, col))\n"


def _recorded(topic: str, *lines: str, **options: Any) -> Case:
    return script(topic, _RECORDER + "\n".join(lines), **options)


def _reversed(t: Trial) -> bool:
    return bool(t.actual == [cell[::-1] for cell in t.expected])


_NO_BUTTON_PARAMETER = Mistake(
    "handler-parameters",
    "A click calls its handler with exactly one value: the button. The handler must take that "
    "one, even if it does not use it. So neither `on_cell` nor `make_handler` is a handler. "
    "What `make_handler(...)` returns is one.",
    shows=lambda t: t.raised(TypeError, "positional argument") and t.case.topic == "click",
    errors=True,
)
_CALLED_TOO_SOON = Mistake(
    "called-not-passed",
    "`on_cell` ran before any click. Brackets after a function's name call it now. "
    "To have it called later, hand over a function, without calling it.",
    shows=on("before"),
)
_PAIRS_REVERSED = Mistake(
    "pairs-reversed", "`on_cell` gets the column first. The row comes first.", shows=_reversed
)

MAKE_HANDLER = Exercise(
    make_handler,
    lambda: [
        _recorded("before", "make_handler(1, 2, on_cell)", "calls"),
        _recorded("function", "callable(make_handler(1, 2, on_cell))"),
        _recorded(
            "click", "handler = make_handler(1, 2, on_cell)", "handler(widgets.Button())", "calls"
        ),
        _recorded(
            "two",
            "first = make_handler(0, 1, on_cell)",
            "second = make_handler(3, 4, on_cell)",
            "for handler in [first, second, first]:",
            "    handler(widgets.Button())",
            "calls",
        ),
        _recorded(
            "again",
            "button = widgets.Button()",
            "button.on_click(make_handler(0, 0, on_cell))",
            "button.click()",
            "button.click()",
            "calls, button.disabled",
        ),
    ],
    stage=headless,
    hints=[
        "Define a function inside `make_handler`. It takes one parameter, the button.",
        "The inner function calls `on_cell(row, col)`. The outer one returns it, with no brackets.",
    ],
    mistakes=[
        _CALLED_TOO_SOON,
        Mistake(
            "called-not-passed",
            "The handler is called inside `make_handler`. Return it with no brackets after it.",
            shows=on("before", lambda t: t.raised(TypeError, "missing 1 required")),
            errors=True,
        ),
        Mistake(
            "handler-not-returned",
            "`make_handler` must give back the inner function. Is the `return` there, "
            "and indented as part of the outer function?",
            shows=on("function"),
        ),
        Mistake(
            "works-only-once",
            "Every click must reach `on_cell`, and leave the button as it was. "
            "The game decides what a second click does.",
            shows=on("again"),
        ),
        _NO_BUTTON_PARAMETER,
        _PAIRS_REVERSED,
        Mistake(
            "handler-does-nothing",
            "The handler runs, but does not call `on_cell`.",
            shows=on("click", lambda t: not t.actual),
        ),
        Mistake(
            "handler-parameters",
            "`on_cell` got the button in place of a number. The handler's first parameter is "
            "always the button.",
            shows=lambda t: type(t.actual[0][0]).__name__ == "Button",
        ),
        Mistake(
            "handlers-share-a-cell",
            "Each handler must remember its own cell. Use the parameters of `make_handler`.",
            shows=lambda t: len(t.actual) == len(t.expected),
        ),
    ],
)


def _shape(buttons: Any) -> list[list[str]]:
    return [[type(button).__name__ for button in row] for row in shapes.grid(buttons)]


def _clicked(topic: str, rows: int, cols: int, *cells: tuple[int, int]) -> Case:
    clicks = [f"buttons[{row}][{col}].click()" for row, col in cells]
    return _recorded(topic, f"buttons = make_buttons({rows}, {cols}, on_cell)", *clicks, "calls")


MAKE_BUTTONS = Exercise(
    make_buttons,
    lambda: [
        _clicked("before", 2, 3),
        _recorded(
            "shape", "make_buttons(2, 3, on_cell)", tidy=_shape, wanted="2 lists of 3 buttons"
        ),
        _recorded(
            "distinct",
            "buttons = make_buttons(2, 3, on_cell)",
            "len(set(buttons[0] + buttons[1]))",
        ),
        _clicked("click", 2, 3, (0, 1)),
        _clicked("click", 3, 2, (2, 1), (0, 0), (1, 0), (0, 0)),
        _clicked("click", 1, 1, (0, 0)),
        _clicked("click", 3, 4, *all_cells(3, 4)),
        _recorded(
            "width", "make_buttons(1, 1, on_cell)[0][0].layout.width", accepts=bool, wanted="'30px'"
        ),
    ],
    stage=headless,
    hints=[
        "It is a grid, so you need two loops. Make a new `square_button()` in the inner one.",
        "`make_handler(row, col, on_cell)` gives the handler to pass to `button.on_click`.",
        "Append each button to its row, and each row to the grid. Return the grid.",
    ],
    mistakes=[
        _CALLED_TOO_SOON,
        Mistake(
            "wrong-size",
            "The result must be `rows` lists with `cols` buttons each. Append the button itself: "
            "`on_click` gives back `None`, and `square_button` needs brackets to make one.",
            shows=on("shape"),
        ),
        Mistake(
            "shared-button",
            "One button stands in several cells. Each cell needs its own call to `square_button`.",
            shows=on("distinct"),
        ),
        _NO_BUTTON_PARAMETER,
        _PAIRS_REVERSED,
        Mistake(
            "too-wide",
            "These buttons would be too wide for a board. Make each with `square_button()`.",
            shows=on("width"),
        ),
        Mistake(
            "size-for-cell",
            "The button reports the board's size. Pass the loop's row and column instead.",
            shows=on("click", lambda t: t.actual == [(2, 3)]),
        ),
        Mistake(
            "loop-closure",
            "The button reports a cell from the end of the loop. A function made in a loop reads "
            "`row` and `col` when it runs, and the loop is over by then. What gives it its own?",
            shows=on("click", lambda t: t.actual in ([(1, 2)], [(0, 2)], [(1, 1)])),
        ),
        Mistake(
            "no-handler",
            "A click does nothing. Each button needs a call to `on_click` with its handler.",
            shows=on("click", lambda t: not t.actual),
        ),
        Mistake(
            "handler-added-twice",
            "One click calls `on_cell` more than once. Every `on_click` adds one more handler.",
            shows=on("click", lambda t: len(t.actual) > len(t.expected)),
        ),
    ],
)


def _toggled(topic: str, *changes: str, start: bool = False) -> Case:
    setup = [
        "modes = []",
        f"toggle = widgets.ToggleButton(value={start})",
        "watch_mode(toggle, modes.append)",
    ]
    return script(topic, "\n".join([*setup, *[f"toggle.{change}" for change in changes], "modes"]))


WATCH_MODE = Exercise(
    watch_mode,
    lambda: [
        _toggled("before"),
        _toggled("on", "value = True"),
        _toggled("off", "value = True", "value = False", "value = True"),
        _toggled("off", "value = False", start=True),
        _toggled("other", "description = 'Flag mode'", "disabled = True"),
    ],
    stage=headless,
    hints=[
        "Define a handler inside `watch_mode`, with one parameter: `change`.",
        '`change["new"]` is `True` when the toggle has gone on.',
        'Finish with `toggle.observe(handler, names="value")`.',
    ],
    mistakes=[
        Mistake(
            "called-not-passed",
            "Something ran before the toggle changed. Give `observe` the handler itself, "
            "with no brackets, and call `on_mode` only inside the handler.",
            shows=on("before", lambda t: not t.fault or t.raised(TypeError, "missing 1 required")),
            errors=True,
        ),
        Mistake(
            "on-click-for-observe",
            "A ToggleButton has no `on_click`. It has a value, and `observe` watches a value.",
            shows=lambda t: t.raised(AttributeError, "on_click"),
            errors=True,
        ),
        Mistake(
            "handler-parameters",
            "`observe` calls its handler with exactly one value: the change.",
            shows=on("on", lambda t: t.raised(TypeError, "positional argument")),
            errors=True,
        ),
        Mistake(
            "no-handler",
            "The toggle went on, and nothing happened. Is the handler passed to `observe`, "
            "and does it call `on_mode`?",
            shows=on("on", lambda t: not t.actual),
        ),
        Mistake(
            "modes-reversed",
            'On means `"mark"`. The value after the change is `change["new"]`.',
            shows=on("on", lambda t: t.actual == ["reveal"]),
        ),
        Mistake(
            "wrong-mode",
            'Each change should call `on_mode` once, with the string `"mark"` or `"reveal"`.',
            shows=on("on"),
        ),
        Mistake(
            "off-not-handled",
            'When the toggle goes off, the mode must be `"reveal"`. Test `change["new"]`: '
            "the `change` itself is a dictionary, and always counts as true.",
            shows=on("off"),
        ),
        Mistake(
            "observes-everything",
            "The handler also runs when something else about the toggle changes. "
            "`observe` has a `names` argument for that.",
            shows=on("other"),
        ),
    ],
)


def _moved(
    topic: str, before: str, row: int, col: int, mode: str, layout: str = "*.. ... ..*"
) -> Case:
    move = f"make_move(game, {row}, {col}, {mode!r})\ngame.view(), game.state"
    return played(topic, layout, before, seen=move)


def _any_moves() -> Iterator[Case]:
    for rows, cols, mines, rng in seeded_boards(24):
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        opened = rng.choice([cell for cell in safe if mines & {*neighbors(*cell, rows, cols)}])
        before = [f"mark{cell}" for cell in sorted(mines)] + [f"reveal{opened}"]
        cell = rng.choice([opened, rng.choice(safe)])
        yield _moved("any", ";".join(before), *cell, "reveal", layout_of(rows, cols, mines))


MAKE_MOVE = Exercise(
    make_move,
    lambda: [
        _moved("reveal", "", 0, 1, "reveal"),
        _moved("mark", "", 0, 1, "mark"),
        _moved("mark", "mark(0, 1)", 0, 1, "mark"),
        _moved("chord", "reveal(0, 1); mark(0, 0)", 0, 1, "reveal"),
        _moved("chord", "reveal(1, 1); mark(0, 0); mark(2, 2)", 1, 1, "reveal"),
        _moved("chord", "mark(0, 1); reveal(0, 2); mark(0, 1)", 0, 2, "reveal"),
        _moved("question", "mark(0, 1); mark(0, 1)", 0, 1, "reveal"),
        _moved("one move", "mark(0, 0)", 0, 1, "reveal"),
        _moved("one move", "reveal(0, 1); mark(0, 0)", 0, 1, "mark"),
        _moved("one move", "mark(0, 0)", 0, 0, "reveal"),
        *_any_moves(),
    ],
    picture=game_picture,
    hints=[
        "There are three cases, and each calls one method of the game. Test the mode first.",
        "`game.view()[row][col]` is the cell's symbol. `.isdigit()` is true if it is "
        "an open number.",
    ],
    mistakes=[
        Mistake(
            "view-not-called",
            "`game.view` is a method. It needs brackets before you can index its result.",
            shows=lambda t: t.raised(TypeError, "'method' object"),
            errors=True,
        ),
        Mistake(
            "pairs-reversed",
            "The move went to the mirrored cell. The row comes first.",
            shows=on("reveal", lambda t: t.actual[0][1][0] != "#"),
        ),
        Mistake(
            "does-not-reveal",
            'In mode `"reveal"`, a covered cell should open. Look at the order of your cases. '
            "A method needs brackets to run, `isdigit()` too.",
            shows=on("reveal"),
        ),
        Mistake(
            "ignores-mode",
            'In mode `"mark"`, the move is always `game.mark`, and nothing else.',
            shows=on("mark"),
        ),
        Mistake(
            "never-chords",
            "A click on an open cell should chord. Its symbol is any digit from 0 to "
            "8, as a string. "
            "In the view, the row comes first.",
            shows=on("chord"),
        ),
        Mistake(
            "question-counts-as-open",
            'A question mark is a covered cell, so a click reveals it. Not only `"#"` is covered.',
            shows=on("question"),
        ),
        Mistake(
            "two-moves",
            "One click must make exactly one move, chosen by the mode first. "
            "Use `if`, `elif` and `else`.",
            shows=on("one move"),
        ),
    ],
)

EXERCISES = [MAKE_HANDLER, MAKE_BUTTONS, WATCH_MODE, MAKE_MOVE]
