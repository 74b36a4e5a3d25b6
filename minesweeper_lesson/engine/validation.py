"""Refusing bad input, before it can change a game."""

from numbers import Integral

from .grid import in_bounds

MAX_CELLS = 1_000_000


def check_whole_number(name: str, value: object) -> None:
    """Raise TypeError unless the value is a whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")


def check_cell(row: int, col: int, rows: int, cols: int) -> None:
    """Raise TypeError unless row and col are whole numbers, and IndexError if off the board."""
    check_whole_number("row", row)
    check_whole_number("col", col)
    if not in_bounds(row, col, rows, cols):
        raise IndexError(
            f"({row}, {col}) is off the board: row must be 0 to {rows - 1}, and col 0 to {cols - 1}"
        )


def check_size(rows: int, cols: int) -> None:
    """Raise TypeError or ValueError unless a board can have this size."""
    for name, value in [("rows", rows), ("cols", cols)]:
        check_whole_number(name, value)
        if value < 1:
            raise ValueError(f"{name} must be at least 1, not {value}")
    if rows * cols > MAX_CELLS:
        raise ValueError(f"a {rows} x {cols} board is too large: the limit is {MAX_CELLS:,} cells")


def check_settings(rows: int, cols: int, mines: int, seed: int | None = None) -> None:
    """Raise TypeError or ValueError unless a game can have these settings."""
    check_size(rows, cols)
    check_whole_number("mines", mines)
    if not 0 <= mines < rows * cols:
        raise ValueError(
            f"mines must be 0 to {rows * cols - 1} on a {rows} x {cols} board, not {mines}"
        )
    if seed is not None:
        check_whole_number("seed", seed)
