"""The reference of lesson 01 that the game itself does not run."""

from ...engine.grid import Value


def board_text(grid: list[list[Value]]) -> str:
    """Return the grid as one string: a line for each row, a space between cells."""
    lines = []
    for row in grid:
        lines.append(" ".join([str(value) for value in row]))
    return "\n".join(lines)
