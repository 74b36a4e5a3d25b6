"""The recursive floods, and the island. The game itself floods with a stack."""

from ...engine.flood import can_open
from ...engine.grid import Cell, Numbers, in_bounds, neighbors


def reveal_line(line: list[int], col: int, revealed: set[int]) -> None:
    """Open position `col` of one row of numbers. From a 0, spread left and right."""
    if col < 0 or col >= len(line) or col in revealed:
        return
    revealed.add(col)
    if line[col] == 0:
        reveal_line(line, col - 1, revealed)
        reveal_line(line, col + 1, revealed)


def reveal_recursive(
    numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]
) -> None:
    """Open the cell, if it can be opened, by adding it to `revealed`. Spread from a 0."""
    if not can_open(row, col, revealed, flags):
        return
    revealed.add((row, col))
    if numbers[row][col] == 0:
        for r, c in neighbors(row, col, len(numbers), len(numbers[0])):
            reveal_recursive(numbers, r, c, revealed, flags)


def island_size(chart: list[str], row: int, col: int, seen: set[Cell]) -> int:
    """Return how many cells of land the island at (row, col) has. Use recursion."""
    if not in_bounds(row, col, len(chart), len(chart[0])):
        return 0
    if chart[row][col] == "~" or (row, col) in seen:
        return 0
    seen.add((row, col))
    size = 1
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        size += island_size(chart, r, c, seen)
    return size
