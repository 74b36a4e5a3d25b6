"""The public game: the classic one, plus the options in Rules."""

from typing import Self

from . import classic
from .grid import Cell
from .layout import read_layout
from .rules import Rules
from .states import State

DEFAULT_RULES = Rules()


class Game(classic.Game):
    """One game of Minesweeper. Play with reveal, mark and chord, and look with view."""

    def __init__(
        self,
        rows: int,
        cols: int,
        mines: int,
        *,
        seed: int | None = None,
        rules: Rules = DEFAULT_RULES,
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules object, such as Rules(), not {rules!r}")
        super().__init__(rows, cols, mines, seed=seed)
        self.rules = rules

    @classmethod
    def from_layout(cls, layout: str | list[str], rules: Rules = DEFAULT_RULES) -> Self:
        """Return a game whose mines are where the text has "*"."""
        rows, cols, mines = read_layout(layout)
        game = cls(rows, cols, len(mines), rules=rules)
        game._lay_mines(mines)
        return game

    def mark(self, row: int, col: int) -> None:
        """Give a covered cell its next mark."""
        super().mark(row, col)
        if not self.rules.question_marks:
            self._questions.discard((row, col))
        if self.state == State.PLAYING:
            self._open([])  # Opens nothing, but judges the board: a flag can be the winning move.

    def _choose_mines(self, first_click: Cell) -> set[Cell]:
        if self.rules.first_click == "opening":
            return super()._choose_mines(first_click)
        allowed = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        if self.rules.first_click == "safe":
            allowed.remove(first_click)
        return set(self._rng.sample(allowed, self.mine_count))

    def _open(self, cells: list[Cell]) -> None:
        super()._open(cells)
        # Once every safe cell is open, flags can only be on mines, so counting them is enough.
        flags_missing = self.rules.win_needs_flags and len(self._flags) < self.mine_count
        if self.state == State.WON and flags_missing:
            self.state = State.PLAYING
