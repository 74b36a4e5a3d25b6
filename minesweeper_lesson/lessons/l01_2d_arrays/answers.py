"""The reference of lesson 01 that the game itself does not run."""

from ...engine.grid import Value


def board_text(grid: list[list[Value]]) -> str:
    """Return the grid as one string: a line for each row, a space between cells."""
    lines = []
    for row in grid:
        words = []
        for value in row:
            words.append(str(value))
        lines.append(" ".join(words))
    return "\n".join(lines)
