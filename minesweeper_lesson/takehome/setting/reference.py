"""A variant's reference solution, and boards on which it shows a rule at work."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import TypeVar

from ...engine.grid import Cell
from ..boards import Board, run
from ..key import TESTS, HiddenCase
from ..levels import FULL
from ..rendering import render
from .variants import Variant

Found = TypeVar("Found")


def pieces_of(source: str) -> dict[str, str]:
    """Templates of code are divided by lines such as `# %% neighbors`."""
    _, *parts = re.split(r"^# %% (\w+)\n", source, flags=re.MULTILINE)
    return {name: text.strip() + "\n" for name, text in zip(parts[::2], parts[1::2], strict=True)}


class Reference:
    def __init__(self, variant: Variant, level: str) -> None:
        self.variant, self.level = variant, level
        self.full, self.senior = level in FULL, level == "senior"
        self.short = level == "screening"
        self.maker = "Game.with_mines" if self.full else "Game"
        self.pieces = pieces_of(self.render("solution.py"))
        self.source = "\n\n".join(text for name, text in self.pieces.items() if name != TESTS)
        self.names = run(self.source)
        # Looking for boards asks for the same few cells' neighbors thousands of times.
        self.names["neighbors"] = lru_cache(maxsize=1024)(self.names["neighbors"])

    def render(self, template: str, **values: object) -> str:
        known = {"v": self.variant, "full": self.full, "senior": self.senior, "maker": self.maker}
        return render(template, level=self.level, short=self.short, **known, **values)

    def board(self, rows: int, cols: int, mines: Iterable[Cell]) -> Board:
        mines = sorted(mines)
        return Board(rows, cols, mines, self.names["number_grid"](rows, cols, mines), self.names)

    def find(
        self, purpose: str, size: tuple[int, int, int], wanted: Callable[[Board], Found | None]
    ) -> tuple[Board, Found]:
        """The first seeded board of (rows, cols, mines) in which `wanted` finds something."""
        rows, cols, count = size
        rng, cells = Random(purpose), [(row, col) for row in range(rows) for col in range(cols)]
        for _ in range(5000):
            board = self.board(rows, cols, rng.sample(cells, count))
            if found := wanted(board):
                return board, found
        raise LookupError(f"no board for {purpose!r} in {self.variant}")

    def any_board(self, purpose: str, size: tuple[int, int, int]) -> Board:
        return self.find(purpose, size, lambda _: True)[0]

    def flag(self, *cells: Cell) -> list[str]:
        return move("mark", *[cell for cell in cells for _ in range(self.variant.marks.index("F"))])

    def question(self, cell: Cell) -> list[str]:
        return move("mark", *[cell] * self.variant.marks.index("?"))

    def play(
        self, rule: str, title: str, board: Board, lines: list[str], *shown: str
    ) -> HiddenCase:
        """A case that plays on the board, then looks at these attributes of the game."""
        start = f"game = {self.maker}({board.arguments})"
        return HiddenCase(rule, title, "\n".join([start, *lines, *look(*shown)]), board.layout)


def move(kind: str, *cells: Cell) -> list[str]:
    return [f"game.{kind}{cell}" for cell in cells]


def look(*names: str) -> list[str]:
    items = [f'"{name}": game.{name}{"()" * (name == "view")}' for name in names]
    return ["{" + ", ".join(items) + "}"] if names else []


def first(items: Iterable[Found]) -> Found | None:
    return next(iter(items), None)
