"""My Minesweeper. Run this file to play in a terminal.

Each step is labelled "yours" or "borrowed". The course writes this file again whenever one of
your answers passes, so change your code in the notebooks. If you edit it here, your version
is moved to the backups folder first.
"""

import functools
import random
import re
import time
from collections import deque
from enum import StrEnum
from itertools import product as pairs
from numbers import Integral

try:
    import ipywidgets as widgets
except ImportError:
    pass  # Only the board needs it.


# ===== Given in the lessons =====


class Mark(StrEnum):
    """What the player has put on a covered cell. The value is its symbol in the view."""

    NONE = "#"
    FLAG = "F"
    QUESTION = "?"


def mark_at(cell, flags, questions):
    """Return the mark that this cell carries."""
    if cell in flags:
        return Mark.FLAG
    if cell in questions:
        return Mark.QUESTION
    return Mark.NONE


class Event(StrEnum):
    """What came of a move that opened cells."""

    SAFE = "safe"
    CLEARED = "cleared"
    HIT_MINE = "hit mine"


class State(StrEnum):
    """Where a game is, between its start and its end."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def check_whole_number(name, value):
    """Raise TypeError unless the value is a whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")


MAX_CELLS = 1_000_000


def check_size(rows, cols):
    """Raise TypeError or ValueError unless a board can have this size."""
    for name, value in [("rows", rows), ("cols", cols)]:
        check_whole_number(name, value)
        if value < 1:
            raise ValueError(f"{name} must be at least 1, not {value}")
    if rows * cols > MAX_CELLS:
        raise ValueError(f"a {rows} x {cols} board is too large: the limit is {MAX_CELLS:,} cells")


def check_settings(rows, cols, mines, seed=None):
    """Raise TypeError or ValueError unless a game can have these settings."""
    check_size(rows, cols)
    check_whole_number("mines", mines)
    if not 0 <= mines < rows * cols:
        raise ValueError(
            f"mines must be 0 to {rows * cols - 1} on a {rows} x {cols} board, not {mines}"
        )
    if seed is not None:
        check_whole_number("seed", seed)


def check_layout_line(number, line, cols):
    """Raise ValueError unless the line is one row of a board with this many columns."""
    unknown = re.search(r"[^*.]", line)
    if unknown:
        raise ValueError(f"line {number} has {unknown[0]!r}: only '*' and '.' are allowed")
    if len(line) != cols:
        raise ValueError(f"line {number} has {len(line)} cells, but the first row has {cols}")


def layout_lines(layout):
    """Return (line number, text) pairs, without the blank lines at either end."""
    if isinstance(layout, list | tuple) and all(isinstance(line, str) for line in layout):
        layout = "\n".join([line.rstrip("\r\n") for line in layout])
    if not isinstance(layout, str):
        raise TypeError(f"a layout must be text or a list of rows of text, not {layout!r:.60}")
    text = layout.removeprefix("\ufeff").rstrip()
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1)]
    first = next((number for number, line in lines if line), 1)
    return lines[first - 1 :]


def read_layout(layout):
    """Return (rows, cols, mines) for lines of "*" (a mine) and "." (a safe cell)."""
    lines = layout_lines(layout)
    header = re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})", lines[0][1]) if lines else None
    body = [(number, "".join(line.split())) for number, line in lines[1 if header else 0 :]]
    if not body:
        raise ValueError("the layout has no rows: write one line of '*' and '.' for each row")
    rows, cols = len(body), max(len(body[0][1]), 1)
    check_size(rows, cols)
    mines = set()
    for row, (number, line) in enumerate(body):
        check_layout_line(number, line, cols)
        mines.update([(row, col) for col in range(cols) if line[col] == "*"])
    if header and (int(header[1]), int(header[2])) != (rows, cols):
        raise ValueError(
            f"line {lines[0][0]} says {header[1]} x {header[2]}, but the rows make {rows} x {cols}"
        )
    return rows, cols, mines


def square_button():
    """Return a new Button that is 30 pixels square."""
    layout = {"width": "30px", "height": "30px", "padding": "0", "margin": "0"}
    return widgets.Button(layout=layout, style={"font_weight": "bold", "font_size": "16px"})


COVERED_COLOR = "lightsteelblue"


EXPLODED_COLOR = "tomato"


LABELS = {"#": " ", "0": " ", "F": "⚑", "X": "✹", "*": "✹", "!": "✗"}


OPEN_COLOR = "whitesmoke"


TEXT_COLORS = {
    "1": "blue",
    "2": "green",
    "3": "crimson",
    "4": "navy",
    "5": "maroon",
    "6": "teal",
    "7": "black",
    "8": "dimgray",
    "F": "firebrick",
    "!": "firebrick",
}


def status_text(state, seconds):
    """Return the sentence that stands under the board."""
    if state == State.WON:
        return f"You won in {seconds:.1f} seconds."
    if state == State.LOST:
        return "You opened a mine."
    return "Open every cell that has no mine."


def print_game(game):
    """Print the view, with row and column numbers."""
    print("  ", *[f"{col:2}" for col in range(game.cols)])
    for row, line in enumerate(game.view()):
        print(f"{row:2}", *[f"{symbol:>2}" for symbol in line])
    print("Mines left:", game.mines_left)


def play_in_terminal(game):
    """Ask for moves until the game ends or the player leaves."""
    print_game(game)
    while game.state in (State.READY, State.PLAYING):
        try:
            words = input("ROW COL opens, m ROW COL marks, q quits: ").lower().split()
        except (EOFError, KeyboardInterrupt):
            return
        if words == ["q"]:
            return
        mode = "mark" if words[:1] == ["m"] else "reveal"
        try:
            row, col = [int(word) for word in (words[1:] if mode == "mark" else words)]
            make_move(game, row, col, mode)
        except (ValueError, IndexError):
            print(f"Type a row from 0 to {game.rows - 1} and a column from 0 to {game.cols - 1}.")
        else:
            print_game(game)
    print("You won." if game.state == State.WON else "You opened a mine.")


# ===== 00_welcome.ipynb =====


# count_safe_cells: borrowed
def count_safe_cells(rows, cols, mines):
    """Return how many cells of the board hold no mine."""
    return rows * cols - mines


# ===== 01_2d_arrays.ipynb =====


# make_grid: borrowed
def make_grid(rows, cols, fill):
    """Return a list of `rows` separate lists, each holding `fill` `cols` times."""
    grid = []
    for _ in range(rows):
        grid.append([fill] * cols)
    return grid


# in_bounds: borrowed
def in_bounds(row, col, rows, cols):
    """Return True if (row, col) is on a board of this size, and False if not."""
    return 0 <= row < rows and 0 <= col < cols


# neighbors: yours
CALLS = {'neighbors': True}


STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


@functools.cache
def helper(rows, cols):
    return set(pairs(range(rows), range(cols)))  # every cell, größer


def neighbors(row, col, rows, cols):
    CALLS["neighbors"] = True
    for down, right in STEPS:
        if (row + down, col + right) in helper(rows, cols):
            yield row + down, col + right


# board_text: borrowed
def board_text(grid):
    """Return the grid as one string: a line for each row, a space between cells."""
    lines = []
    for row in grid:
        lines.append(" ".join([str(value) for value in row]))
    return "\n".join(lines)


# ===== 02_mines_and_numbers.ipynb =====


# safe_zone: borrowed
def safe_zone(rows, cols, count, first_click):
    """Return the set of cells to keep free of mines.

    That is the first click and its neighbors, or the first click alone
    when `count` mines would not fit in the rest of the board.
    """
    row, col = first_click
    zone = set(neighbors(row, col, rows, cols))
    zone.add(first_click)
    if count > rows * cols - len(zone):
        return {first_click}
    return zone


# place_mines: borrowed
def place_mines(rows, cols, count, first_click, rng):
    """Return a set of `count` cells, chosen with `rng`, outside the safe zone."""
    zone = safe_zone(rows, cols, count, first_click)
    allowed = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in zone:
                allowed.append((row, col))
    return set(rng.sample(allowed, count))


# number_grid: borrowed
def number_grid(rows, cols, mines):
    """Return a grid with -1 on each mine, and elsewhere the count of neighboring mines."""
    numbers = make_grid(rows, cols, 0)
    for row, col in mines:
        for r, c in neighbors(row, col, rows, cols):
            numbers[r][c] += 1
    # The mines go in last, so that no count can change them.
    for row, col in mines:
        numbers[row][col] = -1
    return numbers


# xray: borrowed
def xray(numbers):
    """Return a new grid of strings: "*" for a mine, "." for a 0, and the digit otherwise."""
    picture = []
    for row in numbers:
        symbols = []
        for number in row:
            if number == -1:
                symbols.append("*")
            elif number == 0:
                symbols.append(".")
            else:
                symbols.append(str(number))
        picture.append(symbols)
    return picture


# ===== 03_recursion.ipynb =====


# reveal_line: borrowed
def reveal_line(line, col, revealed):
    """Open position `col` of one row of numbers. From a 0, spread left and right."""
    if col < 0 or col >= len(line) or col in revealed:
        return
    revealed.add(col)
    if line[col] == 0:
        reveal_line(line, col - 1, revealed)
        reveal_line(line, col + 1, revealed)


# can_open: borrowed
def can_open(row, col, revealed, flags):
    """Return True if the cell is still covered and has no flag, and False if not."""
    return (row, col) not in revealed and (row, col) not in flags


# reveal_recursive: borrowed
def reveal_recursive(numbers, row, col, revealed, flags):
    """Open the cell, if it can be opened, by adding it to `revealed`. Spread from a 0."""
    if not can_open(row, col, revealed, flags):
        return
    revealed.add((row, col))
    if numbers[row][col] == 0:
        for r, c in neighbors(row, col, len(numbers), len(numbers[0])):
            reveal_recursive(numbers, r, c, revealed, flags)


# ===== 04_explicit_stack.ipynb =====


# cells_to_visit: borrowed
def cells_to_visit(numbers, row, col, revealed, flags):
    """Return the neighbors that a flood opens next from this cell: none unless it is a 0."""
    cells = []
    if numbers[row][col] == 0:
        for r, c in neighbors(row, col, len(numbers), len(numbers[0])):
            if can_open(r, c, revealed, flags):
                cells.append((r, c))
    return cells


# reveal_with_stack: borrowed
def reveal_with_stack(numbers, row, col, revealed, flags):
    """Open the same cells as reveal_recursive, with a loop and no recursion."""
    if not can_open(row, col, revealed, flags):
        return
    revealed.add((row, col))
    stack = [(row, col)]
    while stack:
        row, col = stack.pop()
        for cell in cells_to_visit(numbers, row, col, revealed, flags):
            revealed.add(cell)
            stack.append(cell)


# reveal_with_queue: borrowed
def reveal_with_queue(numbers, row, col, revealed, flags):
    """Open the same cells, nearest first. Return a list of them in the order they opened."""
    if not can_open(row, col, revealed, flags):
        return []
    revealed.add((row, col))
    queue = deque([(row, col)])
    order = []
    while queue:
        row, col = queue.popleft()
        order.append((row, col))
        for cell in cells_to_visit(numbers, row, col, revealed, flags):
            revealed.add(cell)
            queue.append(cell)
    return order


# ===== 05_state_machines.ipynb =====


# next_mark: borrowed
def next_mark(mark):
    """Return the mark that follows this one: none, flag, question, and none again."""
    table = {
        Mark.NONE: Mark.FLAG,
        Mark.FLAG: Mark.QUESTION,
        Mark.QUESTION: Mark.NONE,
    }
    return table[mark]


# mark_cell: borrowed
def mark_cell(cell, revealed, flags, questions):
    """Give a covered cell its next mark, by changing `flags` and `questions`."""
    if cell in revealed:
        return
    mark = next_mark(mark_at(cell, flags, questions))
    flags.discard(cell)
    questions.discard(cell)
    if mark == Mark.FLAG:
        flags.add(cell)
    elif mark == Mark.QUESTION:
        questions.add(cell)


# next_state: borrowed
def next_state(state, event):
    """Return the state of the game after this event. A finished game stays as it is."""
    table = {
        (State.READY, Event.SAFE): State.PLAYING,
        (State.READY, Event.CLEARED): State.WON,
        (State.READY, Event.HIT_MINE): State.LOST,
        (State.PLAYING, Event.CLEARED): State.WON,
        (State.PLAYING, Event.HIT_MINE): State.LOST,
    }
    return table.get((state, event), state)


# judge_move: borrowed
def judge_move(opened, revealed, mines, safe_total):
    """Return the Event for a move that opened the cells in `opened`.

    They are already in `revealed`. The board has `safe_total` cells with no mine.
    """
    for cell in opened:
        if cell in mines:
            return Event.HIT_MINE
    if len(revealed) == safe_total:
        return Event.CLEARED
    return Event.SAFE


# ===== 06_game_class.ipynb =====


# Stopwatch: borrowed
class Stopwatch:
    """Measures the time from one start to one stop. `now` is a time in seconds."""

    def __init__(self):
        self.started_at = None
        self.stopped_at = None

    def start(self, now):
        """Start at `now`. Do nothing if it was started before."""
        if self.started_at is None:
            self.started_at = now

    def stop(self, now):
        """Stop at `now`. Do nothing if it is not running."""
        if self.started_at is not None and self.stopped_at is None:
            self.stopped_at = now

    def seconds(self, now):
        """Return the seconds measured so far: 0 before the start."""
        if self.started_at is None:
            return 0
        if self.stopped_at is None:
            return now - self.started_at
        return self.stopped_at - self.started_at


# check_cell: borrowed
def check_cell(row, col, rows, cols):
    """Raise TypeError unless row and col are whole numbers, and IndexError if off the board."""
    check_whole_number("row", row)
    check_whole_number("col", col)
    if not in_bounds(row, col, rows, cols):
        raise IndexError(
            f"({row}, {col}) is off the board: row must be 0 to {rows - 1}, and col 0 to {cols - 1}"
        )


# cell_symbol: borrowed
def cell_symbol(number, is_open, mark, state):
    """Return the one character that the player sees. `number` is -1 for a mine."""
    is_mine = number == -1
    if is_open:
        return "X" if is_mine else str(number)
    if state == State.WON:
        return "F"
    if state == State.LOST and is_mine and mark != Mark.FLAG:
        return "*"
    if state == State.LOST and not is_mine and mark == Mark.FLAG:
        return "!"
    return mark.value


# chord_targets: borrowed
def chord_targets(numbers, row, col, revealed, flags):
    """Return the cells that a chord here would reveal, or an empty list if it is not allowed."""
    if (row, col) not in revealed:
        return []
    flag_count = 0
    targets = []
    for r, c in neighbors(row, col, len(numbers), len(numbers[0])):
        if (r, c) in flags:
            flag_count += 1
        if can_open(r, c, revealed, flags):
            targets.append((r, c))
    return targets if flag_count == numbers[row][col] else []


# Game: borrowed
class Game:
    """One game of Minesweeper. Play with reveal, mark and chord, and look with view."""

    def __init__(self, rows, cols, mines, *, seed=None):
        check_settings(rows, cols, mines, seed)
        self.rows = rows
        self.cols = cols
        self.mine_count = mines
        self.state = State.READY
        self._rng = random.Random(seed)
        self._mines_laid = False
        self._mines = set()
        self._numbers = make_grid(rows, cols, 0)
        self._revealed = set()
        self._flags = set()
        self._questions = set()

    def reveal(self, row, col):
        """Open a covered cell that has no flag. The first reveal lays the mines."""
        check_cell(row, col, self.rows, self.cols)
        if self._is_over() or not can_open(row, col, self._revealed, self._flags):
            return
        if not self._mines_laid:
            self._lay_mines(self._choose_mines((row, col)))
        self._open([(row, col)])

    def mark(self, row, col):
        """Give a covered cell its next mark."""
        check_cell(row, col, self.rows, self.cols)
        if not self._is_over():
            mark_cell((row, col), self._revealed, self._flags, self._questions)

    def chord(self, row, col):
        """Open the other neighbors of an open cell whose flags match its number."""
        check_cell(row, col, self.rows, self.cols)
        targets = chord_targets(self._numbers, row, col, self._revealed, self._flags)
        if targets and not self._is_over():
            self._open(targets)

    @property
    def mines_left(self):
        """The mine counter: mines minus flags, and 0 after a win."""
        if self.state == State.WON:
            return 0
        return self.mine_count - len(self._flags)

    def view(self):
        """Return what the player may know, as one string for each row."""
        return [
            "".join([self._symbol(row, col) for col in range(self.cols)])
            for row in range(self.rows)
        ]

    @classmethod
    def from_layout(cls, layout):
        """Return a game whose mines are where the text has "*"."""
        rows, cols, mines = read_layout(layout)
        game = cls(rows, cols, len(mines))
        game._lay_mines(mines)
        return game

    def _is_over(self):
        return self.state in (State.WON, State.LOST)

    def _choose_mines(self, first_click):
        return place_mines(self.rows, self.cols, self.mine_count, first_click, self._rng)

    def _lay_mines(self, mines):
        self._numbers = number_grid(self.rows, self.cols, mines)
        self._mines = mines
        self._mines_laid = True

    def _open(self, cells):
        """Open these cells, with their floods, and move to the next state."""
        for row, col in cells:
            if (row, col) in self._mines:
                self._revealed.add((row, col))
            else:
                reveal_with_stack(self._numbers, row, col, self._revealed, self._flags)
        safe_total = count_safe_cells(self.rows, self.cols, self.mine_count)
        event = judge_move(cells, self._revealed, self._mines, safe_total)
        self.state = next_state(self.state, event)

    def _symbol(self, row, col):
        mark = mark_at((row, col), self._flags, self._questions)
        return cell_symbol(self._numbers[row][col], (row, col) in self._revealed, mark, self.state)


# ===== 07_events.ipynb =====


# make_handler: borrowed
def make_handler(row, col, on_cell):
    """Return a handler for on_click. When it runs, it calls on_cell(row, col)."""

    def handler(button):
        on_cell(row, col)

    return handler


# make_buttons: borrowed
def make_buttons(rows, cols, on_cell):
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


# watch_mode: borrowed
def watch_mode(toggle, on_mode):
    """Call on_mode("mark") each time the toggle goes on, and on_mode("reveal") when it goes off."""

    def handler(change):
        on_mode("mark" if change["new"] else "reveal")

    toggle.observe(handler, names="value")


# make_move: borrowed
def make_move(game, row, col, mode):
    """In mode "mark", mark the cell. In mode "reveal", chord if it is open and reveal if not."""
    if mode == "mark":
        game.mark(row, col)
    elif game.view()[row][col].isdigit():
        game.chord(row, col)
    else:
        game.reveal(row, col)


# ===== 08_the_board.ipynb =====


# make_gridbox: borrowed
def make_gridbox(buttons):
    """Return a GridBox that shows this grid of buttons in its rows and columns."""
    children = []
    for line in buttons:
        children.extend(line)
    layout = widgets.Layout(
        grid_template_columns=f"repeat({len(buttons[0])}, 30px)", grid_gap="2px"
    )
    return widgets.GridBox(children, layout=layout)


# style_button: borrowed
def style_button(button, symbol):
    """Give the button the label, text color and background for this symbol of the view."""
    button.description = LABELS.get(symbol, symbol)
    button.style.text_color = TEXT_COLORS.get(symbol, "black")
    if symbol == "X":
        button.style.button_color = EXPLODED_COLOR
    elif symbol.isdigit() or symbol == "*":
        button.style.button_color = OPEN_COLOR
    else:
        button.style.button_color = COVERED_COLOR


# draw_board: borrowed
def draw_board(buttons, view):
    """Style every button from its symbol in the view."""
    for row in range(len(view)):
        for col in range(len(view[row])):
            style_button(buttons[row][col], view[row][col])


# update_clock: borrowed
def update_clock(stopwatch, state, now):
    """Start or stop the stopwatch, so that it runs only while the state is PLAYING."""
    if state == State.PLAYING:
        stopwatch.start(now)
    else:
        stopwatch.stop(now)


# Board: borrowed
class Board:
    """A playable board. `make_game` is a function that returns a new Game."""

    def __init__(self, make_game):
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

    def set_mode(self, mode):
        self.mode = mode

    def left_click(self, row, col):
        self.play(row, col, self.mode)

    def right_click(self, row, col):
        self.play(row, col, "mark")

    def redraw(self):
        """Make the buttons, the counter and the status show the game as it is now."""
        draw_board(self.buttons, self.game.view())
        self.counter.value = f"Mines: {self.game.mines_left}"
        self.status.value = status_text(self.game.state, self.stopwatch.seconds(time.monotonic()))

    def play(self, row, col, mode):
        """Make the move, update the clock, and redraw."""
        make_move(self.game, row, col, mode)
        update_clock(self.stopwatch, self.game.state, time.monotonic())
        self.redraw()

    def new_game(self):
        """Start again on the same buttons, with a new game and a new stopwatch."""
        self.game = self.make_game()
        self.stopwatch = Stopwatch()
        self.redraw()


if __name__ == "__main__":
    play_in_terminal(Game(9, 9, 10))

# format 1, checksum 844536846eb103f9
