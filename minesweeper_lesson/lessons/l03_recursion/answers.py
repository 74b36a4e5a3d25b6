"""The recursive floods. The game itself uses the one with a stack."""

from ...engine.flood import can_open
from ...engine.grid import Cell, Numbers, neighbors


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
