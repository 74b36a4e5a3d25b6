"""The references of lesson 02 that the game itself does not run."""

from ...engine.grid import Cell, Numbers, neighbors


def xray(numbers: Numbers) -> list[list[str]]:
    """Return a new grid of strings: "*" for a mine, "." for a 0, and the digit otherwise."""
    picture = []
    for row in numbers:
        symbols = []
        for number in row:
            if number == -1:
                symbols.append("*")
            elif number == 0:
                symbols.append(".")
            else:
                symbols.append(str(number))
        picture.append(symbols)
    return picture


def life_step(rows: int, cols: int, alive: set[Cell]) -> set[Cell]:
    """Return the set of cells that are alive one step later. Leave `alive` as it is."""
    later = set()
    for row in range(rows):
        for col in range(cols):
            count = 0
            for cell in neighbors(row, col, rows, cols):
                if cell in alive:
                    count += 1
            if count == 3 or (count == 2 and (row, col) in alive):
                later.add((row, col))
    return later
