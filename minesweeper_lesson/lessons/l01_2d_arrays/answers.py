"""The references of lesson 01 that the game itself does not run."""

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


def line_winner(grid: list[list[str]]) -> str:
    """Return "X" or "O" if that player fills a row, a column or a diagonal, or else "nobody"."""
    size = len(grid)
    falling: list[str] = []
    rising: list[str] = []
    lines = [falling, rising]
    for index in range(size):
        column = []
        for row in grid:
            column.append(row[index])
        lines.append(column)
        lines.append(grid[index])
        falling.append(grid[index][index])
        rising.append(grid[size - 1 - index][index])
    for player in ["X", "O"]:
        for line in lines:
            if line == [player] * size:
                return player
    return "nobody"
