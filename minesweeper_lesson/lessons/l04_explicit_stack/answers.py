"""The flood with a queue. The game itself uses the one with a stack."""

from collections import deque

from ...engine.flood import can_open, cells_to_visit
from ...engine.grid import Cell, Numbers


def reveal_with_queue(
    numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]
) -> list[Cell]:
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
