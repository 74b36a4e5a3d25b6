"""3BV, the usual measure of a board's size: the fewest left clicks that clear it."""

from ..engine.flood import reveal_with_stack
from ..engine.grid import Cell
from ..engine.layout import read_layout
from ..engine.mines import number_grid


def bbbv(layout: list[str]) -> int:
    """One click for each opening, and one for each number that no opening reaches."""
    rows, cols, mines = read_layout(layout)
    numbers = number_grid(rows, cols, mines)
    revealed: set[Cell] = set()
    openings = 0
    for row in range(rows):
        for col in range(cols):
            if numbers[row][col] == 0 and (row, col) not in revealed:
                reveal_with_stack(numbers, row, col, revealed, set())
                openings += 1
    return openings + rows * cols - len(mines) - len(revealed)
