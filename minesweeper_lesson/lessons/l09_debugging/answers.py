"""The functions of lesson 09's small game, as they are once their bugs are fixed."""

import random

import ipywidgets as widgets

from ...engine.grid import Cell, Numbers, neighbors
from ...engine.looks import TEXT_COLORS
from ...widgets.lesson_board import Buttons


def choose_mines(
    rows: int, cols: int, count: int, first_click: Cell, rng: random.Random
) -> set[Cell]:
    """Return a set of `count` cells, none on or next to the first click. They always fit."""
    y, x = first_click
    allowed = []
    for row in range(rows):
        for col in range(cols):
            near = abs(row - y) <= 1 and abs(col - x) <= 1
            if not near:
                allowed.append((row, col))
    return set(rng.sample(allowed, count))


def open_area(numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]) -> None:
    """Open this cell, which is covered and has no flag. Spread from each 0, but not to a flag."""
    stack = [(row, col)]
    while stack:
        r, c = stack.pop()
        revealed.add((r, c))
        if numbers[r][c] == 0:
            for cell in neighbors(r, c, len(numbers), len(numbers[0])):
                if cell not in revealed and cell not in flags:
                    stack.append(cell)


def mines_to_find(view: list[str], mines: int) -> int:
    """Return the mine counter: `mines` minus the flags in the view. It may go below 0."""
    flags = 0
    for line in view:
        for symbol in line:
            if symbol == "F":
                flags += 1
    return mines - flags


def is_cleared(numbers: Numbers, revealed: set[Cell]) -> bool:
    """Return True if every safe cell is in `revealed`, and False if not. No mine is open."""
    last_row = len(numbers) - 1
    last_col = len(numbers[0]) - 1
    for row in range(last_row + 1):
        for col in range(last_col + 1):
            if numbers[row][col] != -1 and (row, col) not in revealed:
                return False
    return True


def lay_out(buttons: Buttons) -> widgets.GridBox:
    """Return a GridBox that shows each buttons[row][col] in that row and that column."""
    rows = len(buttons)
    cols = len(buttons[0])
    children = []
    for row in range(rows):
        for col in range(cols):
            children.append(buttons[row][col])
    layout = widgets.Layout(grid_template_columns=f"repeat({cols}, 30px)", grid_gap="2px")
    return widgets.GridBox(children, layout=layout)


def cell_color(number: int, is_open: bool, has_flag: bool) -> str:
    """Return the text color of a flag or an open number from TEXT_COLORS, or else "black"."""
    if has_flag:
        return TEXT_COLORS["F"]
    if is_open:
        return TEXT_COLORS.get(str(number), "black")
    return "black"
