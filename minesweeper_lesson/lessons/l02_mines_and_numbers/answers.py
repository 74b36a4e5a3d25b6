"""The reference of lesson 02 that the game itself does not run."""

from ...engine.grid import Numbers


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
