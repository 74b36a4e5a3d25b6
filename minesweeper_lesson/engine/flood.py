"""The flood: a 0 opens its neighbors, and so on."""

from .grid import Cell, Numbers, neighbors


def can_open(row: int, col: int, revealed: set[Cell], flags: set[Cell]) -> bool:
    """Return True if the cell is still covered and has no flag, and False if not."""
    return (row, col) not in revealed and (row, col) not in flags


def cells_to_visit(
    numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]
) -> list[Cell]:
    """Return the neighbors that a flood opens next from this cell: none unless it is a 0."""
    cells = []
    if numbers[row][col] == 0:
        for r, c in neighbors(row, col, len(numbers), len(numbers[0])):
            if can_open(r, c, revealed, flags):
                cells.append((r, c))
    return cells


def reveal_with_stack(
    numbers: Numbers, row: int, col: int, revealed: set[Cell], flags: set[Cell]
) -> None:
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
