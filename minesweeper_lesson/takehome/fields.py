"""Ordinary boards for whole games, under the rules of one key."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from ..engine.grid import Cell
from .key import PRELUDE, Key


@lru_cache(maxsize=64)
def _rules(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(source.replace("import ipywidgets as widgets", ""), names)  # It is slow to import.
    return names


@dataclass(frozen=True)
class Field:
    """A board, with the key's own functions to say what is true of it."""

    rows: int
    cols: int
    mines: list[Cell]
    rules: dict[str, Any]
    numbers: list[list[int]]

    @property
    def cells(self) -> list[Cell]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]

    @property
    def safe(self) -> list[Cell]:
        """In the order of play: a number, the zeros, and then the other numbers."""
        cells = [cell for cell in self.cells if cell not in self.mines]
        Random(1).shuffle(cells)
        cells.sort(key=lambda cell: self.number(cell) != 0)
        return cells[-1:] + cells[:-1]

    def number(self, cell: Cell) -> int:
        return self.numbers[cell[0]][cell[1]]

    def around(self, cell: Cell) -> list[Cell]:
        return list(self.rules["neighbors"](*cell, self.rows, self.cols))

    def flood(self, cell: Cell, blocked: set[Cell]) -> set[Cell]:
        return set(self.rules["flood"](self.numbers, *cell, blocked))


def field_of(key: Key, rows: int, cols: int, mines: list[Cell]) -> Field:
    names = (PRELUDE, "neighbors", "number_grid", "flood")
    rules = _rules("\n".join(key.reference[name] for name in names))
    return Field(rows, cols, mines, rules, rules["number_grid"](rows, cols, set(mines)))


def field_for(key: Key, rows: int, cols: int, count: int) -> Field:
    """An ordinary board: its first flood takes several steps, and leaves work to do."""
    rng, cells = Random(rows), [(row, col) for row in range(rows) for col in range(cols)]
    while True:
        field = field_of(key, rows, cols, rng.sample(cells, count))
        if 15 < len(field.flood(field.safe[1], set())) < len(cells) - count - 6:
            return field
