"""The chord: one move that opens every unflagged neighbor of a number."""

from .flood import can_open
from .grid import Cell, Numbers, neighbors


def chord_targets(
    numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]
) -> list[Cell]:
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
    if flag_count != numbers[row][col]:
        return []
    return targets
