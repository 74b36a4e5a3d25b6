"""Grids: lists of rows, and the cells in them."""

from typing import TypeVar

Cell = tuple[int, int]  # (row, col), counted from 0
Numbers = list[list[int]]  # for each cell, the mines around it; -1 where a mine is
Value = TypeVar("Value")


def make_grid(rows: int, cols: int, fill: Value) -> list[list[Value]]:
    """Return a list of `rows` separate lists, each holding `fill` `cols` times."""
    grid = []
    for _ in range(rows):
        grid.append([fill] * cols)
    return grid


def in_bounds(row: int, col: int, rows: int, cols: int) -> bool:
    """Return True if (row, col) is on a board of this size, and False if not."""
    return 0 <= row < rows and 0 <= col < cols


def neighbors(row: int, col: int, rows: int, cols: int) -> list[Cell]:
    """Return the (row, col) pairs that touch this cell and are on the board."""
    cells = []
    for r in [row - 1, row, row + 1]:
        for c in [col - 1, col, col + 1]:
            if (r, c) != (row, col) and in_bounds(r, c, rows, cols):
                cells.append((r, c))
    return cells
