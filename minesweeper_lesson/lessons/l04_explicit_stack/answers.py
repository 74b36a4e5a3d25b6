"""The flood with a queue, and the maze. The game itself floods with a stack."""

from collections import deque

from ...engine.flood import can_open, cells_to_visit
from ...engine.grid import Cell, Numbers, in_bounds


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


def maze_steps(maze: list[str], start: Cell, goal: Cell) -> int:
    """Return the fewest steps that lead from `start` to `goal`, or -1 if there is no way."""
    seen = {start}
    waiting = deque([(start, 0)])
    while waiting:
        cell, steps = waiting.popleft()
        if cell == goal:
            return steps
        row, col = cell
        for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
            is_floor = in_bounds(r, c, len(maze), len(maze[0])) and maze[r][c] == "."
            if is_floor and (r, c) not in seen:
                seen.add((r, c))
                waiting.append(((r, c), steps + 1))
    return -1
