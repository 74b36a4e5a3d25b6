"""Where the mines go, and the numbers that they give."""

import random

from .grid import Cell, Numbers, make_grid, neighbors


def count_safe_cells(rows: int, cols: int, mines: int) -> int:
    """Return how many cells of the board hold no mine."""
    return rows * cols - mines


def safe_zone(rows: int, cols: int, count: int, first_click: Cell) -> set[Cell]:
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


def place_mines(
    rows: int, cols: int, count: int, first_click: Cell, rng: random.Random
) -> set[Cell]:
    """Return a set of `count` cells, chosen with `rng`, outside the safe zone."""
    zone = safe_zone(rows, cols, count, first_click)
    allowed = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in zone:
                allowed.append((row, col))
    return set(rng.sample(allowed, count))


def number_grid(rows: int, cols: int, mines: set[Cell]) -> Numbers:
    """Return a grid with -1 on each mine, and elsewhere the count of neighboring mines."""
    numbers = make_grid(rows, cols, 0)
    for row, col in mines:
        for r, c in neighbors(row, col, rows, cols):
            numbers[r][c] += 1
    # The mines go in last, so that no count can change them.
    for row, col in mines:
        numbers[row][col] = -1
    return numbers
