"""The game that the lessons build: the default rules, with no options."""

import random
from typing import Self

from .chord import chord_targets
from .flood import can_open, reveal_with_stack
from .grid import Cell, make_grid
from .layout import read_layout
from .mines import count_safe_cells, number_grid, place_mines
from .states import State, judge_move, mark_at, mark_cell, next_state
from .validation import check_cell, check_settings
from .view import cell_symbol


class Game:
    """One game of Minesweeper. Play with reveal, mark and chord, and look with view."""

    def __init__(self, rows: int, cols: int, mines: int, *, seed: int | None = None) -> None:
        check_settings(rows, cols, mines, seed)
        self.rows = rows
        self.cols = cols
        self.mine_count = mines
        self.state = State.READY
        self._rng = random.Random(seed)
        self._mines_laid = False
        self._mines: set[Cell] = set()
        self._numbers = make_grid(rows, cols, 0)
        self._revealed: set[Cell] = set()
        self._flags: set[Cell] = set()
        self._questions: set[Cell] = set()

    def reveal(self, row: int, col: int) -> None:
        """Open a covered cell that has no flag. The first reveal lays the mines."""
        check_cell(row, col, self.rows, self.cols)
        if self._is_over() or not can_open(row, col, self._revealed, self._flags):
            return
        if not self._mines_laid:
            self._lay_mines(self._choose_mines((row, col)))
        self._open([(row, col)])

    def mark(self, row: int, col: int) -> None:
        """Give a covered cell its next mark."""
        check_cell(row, col, self.rows, self.cols)
        if not self._is_over():
            mark_cell((row, col), self._revealed, self._flags, self._questions)

    def chord(self, row: int, col: int) -> None:
        """Open the other neighbors of an open cell whose flags match its number."""
        check_cell(row, col, self.rows, self.cols)
        targets = chord_targets(self._numbers, row, col, self._revealed, self._flags)
        if targets and not self._is_over():
            self._open(targets)

    @property
    def mines_left(self) -> int:
        """The mine counter: mines minus flags, and 0 after a win."""
        if self.state == State.WON:
            return 0
        return self.mine_count - len(self._flags)

    def view(self) -> list[str]:
        """Return what the player may know, as one string for each row."""
        return [
            "".join([self._symbol(row, col) for col in range(self.cols)])
            for row in range(self.rows)
        ]

    def layout(self) -> list[str]:
        """Return where the mines are, as rows of "*" and "."."""
        if not self._mines_laid:
            raise RuntimeError("there is no layout yet: the mines are laid at the first reveal")
        return ["".join(["*" if number == -1 else "." for number in row]) for row in self._numbers]

    @classmethod
    def from_layout(cls, layout: str | list[str]) -> Self:
        """Return a game whose mines are where the text has "*"."""
        rows, cols, mines = read_layout(layout)
        game = cls(rows, cols, len(mines))
        game._lay_mines(mines)
        return game

    def _is_over(self) -> bool:
        return self.state in (State.WON, State.LOST)

    def _choose_mines(self, first_click: Cell) -> set[Cell]:
        return place_mines(self.rows, self.cols, self.mine_count, first_click, self._rng)

    def _lay_mines(self, mines: set[Cell]) -> None:
        self._numbers = number_grid(self.rows, self.cols, mines)
        self._mines = mines
        self._mines_laid = True

    def _open(self, cells: list[Cell]) -> None:
        """Open these cells, with their floods, and move to the next state."""
        for row, col in cells:
            if (row, col) in self._mines:
                self._revealed.add((row, col))
            else:
                reveal_with_stack(self._numbers, row, col, self._revealed, self._flags)
        safe_total = count_safe_cells(self.rows, self.cols, self.mine_count)
        event = judge_move(cells, self._revealed, self._mines, safe_total)
        self.state = next_state(self.state, event)

    def _symbol(self, row: int, col: int) -> str:
        mark = mark_at((row, col), self._flags, self._questions)
        return cell_symbol(self._numbers[row][col], (row, col) in self._revealed, mark, self.state)
