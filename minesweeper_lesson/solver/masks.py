"""A whole board as one integer, with a byte for each cell.

Adding shifted copies of it counts the neighbors of every cell at once, which is what makes the
solver quick in pure Python. A mask is such an integer whose bytes are 0 or 1. Each row ends in a
spare byte, so that one row's last cell is no neighbor of the next row's first.
"""

from collections.abc import Iterable
from itertools import compress

from ..engine.grid import Cell


class Shape:
    """The size of a board. An index is the place of a cell's byte."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.width = width = cols + 1
        self.length = rows * width
        self.offsets = (-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1)
        self.every = int.from_bytes((b"\1" * cols + b"\0") * rows, "little")
        self._carry = self.every * 127

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def mask(self, indexes: Iterable[int]) -> int:
        values = bytearray(self.length)
        for index in indexes:
            values[index] = 1
        return int.from_bytes(values, "little")

    def values(self, board: int) -> bytes:
        """By index. The zeros at the end also answer for the negative indexes above row 0."""
        return board.to_bytes(self.length + self.width + 1, "little")

    def indexes(self, mask: int) -> list[int]:
        return list(compress(range(self.length), self.values(mask)))

    def around(self, mask: int) -> int:
        """For each cell, how many of its neighbors are in the mask."""
        across, row = mask + (mask << 8) + (mask >> 8), 8 * self.width
        return across + (across << row) + (across >> row) - mask

    def nonzero(self, board: int) -> int:
        return (board + self._carry) >> 7 & self.every

    def exceeds(self, board: int, other: int) -> int:
        """The cells where `board` holds more than `other`."""
        return (board + self._carry - (other & self._carry)) >> 7 & self.every

    def touching(self, mask: int) -> int:
        return self.nonzero(self.around(mask))
