"""The board that lessons 07 and 08 build. It needs ipywidgets and nothing else."""

import time
from collections.abc import Callable

import ipywidgets as widgets

from ..engine.classic import Game
from ..engine.looks import COVERED_COLOR, EXPLODED_COLOR, LABELS, OPEN_COLOR, TEXT_COLORS
from ..engine.moves import make_move
from ..engine.states import State
from ..engine.stopwatch import Stopwatch, update_clock

Buttons = list[list[widgets.Button]]
OnCell = Callable[[int, int], object]


def square_button() -> widgets.Button:
    """Return a new Button that is 30 pixels square."""
    layout = {"width": "30px", "height": "30px", "padding": "0", "margin": "0"}
    return widgets.Button(layout=layout, style={"font_weight": "bold", "font_size": "16px"})


def make_handler(row: int, col: int, on_cell: OnCell) -> Callable[[widgets.Button], None]:
    """Return a handler for on_click. When it runs, it calls on_cell(row, col)."""

    def handler(button: widgets.Button) -> None:
        on_cell(row, col)

    return handler


def make_buttons(rows: int, cols: int, on_cell: OnCell) -> Buttons:
    """Return a grid of new buttons. A click on one calls on_cell(row, col) for its cell."""
    buttons = []
    for row in range(rows):
        line = []
        for col in range(cols):
            button = square_button()
            button.on_click(make_handler(row, col, on_cell))
            line.append(button)
        buttons.append(line)
    return buttons


def watch_mode(toggle: widgets.ToggleButton, on_mode: Callable[[str], object]) -> None:
    """Call on_mode("mark") each time the toggle goes on, and on_mode("reveal") when it goes off."""

    def handler(change: dict[str, bool]) -> None:
        if change["new"]:
            on_mode("mark")
        else:
            on_mode("reveal")

    toggle.observe(handler, names="value")


def make_gridbox(buttons: Buttons) -> widgets.GridBox:
    """Return a GridBox that shows this grid of buttons in its rows and columns."""
    children = []
    for line in buttons:
        for button in line:
            children.append(button)
    layout = widgets.Layout(
        grid_template_columns=f"repeat({len(buttons[0])}, 30px)", grid_gap="2px"
    )
    return widgets.GridBox(children, layout=layout)


def style_button(button: widgets.Button, symbol: str) -> None:
    """Give the button the label, text color and background for this symbol of the view."""
    button.description = LABELS.get(symbol, symbol)
    button.style.text_color = TEXT_COLORS.get(symbol, "black")
    if symbol == "X":
        button.style.button_color = EXPLODED_COLOR
    elif symbol.isdigit() or symbol == "*":
        button.style.button_color = OPEN_COLOR
    else:
        button.style.button_color = COVERED_COLOR


def draw_board(buttons: Buttons, view: list[str]) -> None:
    """Style every button from its symbol in the view."""
    for row in range(len(view)):
        for col in range(len(view[row])):
            style_button(buttons[row][col], view[row][col])


def status_text(state: State, seconds: float) -> str:
    """Return the sentence that stands under the board."""
    if state == State.WON:
        return f"You won in {seconds:.1f} seconds."
    if state == State.LOST:
        return "You opened a mine."
    return "Open every cell that has no mine."


class Board:
    """A playable board. `make_game` is a function that returns a new Game."""

    def __init__(self, make_game: Callable[[], Game]) -> None:
        self.make_game = make_game
        self.game = make_game()
        self.stopwatch = Stopwatch()
        self.mode = "reveal"
        self.buttons = make_buttons(self.game.rows, self.game.cols, self.left_click)
        self.grid = make_gridbox(self.buttons)
        self.counter = widgets.Label()
        self.status = widgets.Label()
        self.toggle = widgets.ToggleButton(description="Flag mode", layout={"width": "auto"})
        watch_mode(self.toggle, self.set_mode)
        self.restart = widgets.Button(description="New game", layout={"width": "auto"})
        self.restart.on_click(lambda button: self.new_game())
        self.header = widgets.HBox([self.restart, self.toggle, self.counter])
        self.widget = widgets.VBox([self.header, self.grid, self.status])
        self.redraw()

    def set_mode(self, mode: str) -> None:
        self.mode = mode

    def left_click(self, row: int, col: int) -> None:
        self.play(row, col, self.mode)

    def right_click(self, row: int, col: int) -> None:
        self.play(row, col, "mark")

    def redraw(self) -> None:
        """Make the buttons, the counter and the status show the game as it is now."""
        draw_board(self.buttons, self.game.view())
        self.counter.value = f"Mines: {self.game.mines_left}"
        self.status.value = status_text(self.game.state, self.stopwatch.seconds(time.monotonic()))

    def play(self, row: int, col: int, mode: str) -> None:
        """Play this cell in this mode, and bring the clock and the screen up to date."""
        make_move(self.game, row, col, mode)
        update_clock(self.stopwatch, self.game.state, time.monotonic())
        self.redraw()

    def new_game(self) -> None:
        """Start again on the same buttons, as if no game had been played."""
        self.game = self.make_game()
        self.stopwatch = Stopwatch()
        self.redraw()
