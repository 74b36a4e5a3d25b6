"""The flood: a 0 opens its neighbors, and so on. The game uses the version with a stack."""

from collections import deque

from .grid import Cell, Numbers, neighbors


def reveal_line(line: list[int], col: int, revealed: set[int]) -> None:
    """Open position `col` of one row of numbers. From a 0, spread left and right."""
    if col < 0 or col >= len(line) or col in revealed:
        return
    revealed.add(col)
    if line[col] == 0:
        reveal_line(line, col - 1, revealed)
        reveal_line(line, col + 1, revealed)


def can_open(row: int, col: int, revealed: set[Cell], flags: set[Cell]) -> bool:
    """Return True if the cell is still covered and has no flag, and False if not."""
    return (row, col) not in revealed and (row, col) not in flags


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
