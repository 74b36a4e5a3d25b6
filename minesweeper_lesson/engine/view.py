"""What the player may know about a cell."""

from .states import Mark, State


def cell_symbol(number: int, is_open: bool, mark: Mark, state: State) -> str:
    """Return the one character that the player sees. `number` is -1 for a mine."""
    is_mine = number == -1
    if is_open and is_mine:
        return "X"
    if is_open:
        return str(number)
    if state == State.WON:
        return "F"
    if state == State.LOST and is_mine and mark != Mark.FLAG:
        return "*"
    if state == State.LOST and not is_mine and mark == Mark.FLAG:
        return "!"
    return mark.value
