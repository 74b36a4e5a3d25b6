"""Lesson 09. Its tests are tried on the naive game, with bugs that are not the lesson's own."""

import random

import pytest

from minesweeper_lesson import Rules, State

from ...engine.naive import NaiveGame
from .model import cells_of, layout_of


def away_from_the_click(choose_mines):
    rng = random.Random(1)
    assert choose_mines(1, 4, 2, (0, 3), rng) == {(0, 0), (0, 1)}
    assert choose_mines(4, 1, 2, (0, 0), rng) == {(2, 0), (3, 0)}
    assert choose_mines(3, 4, 3, (1, 2), rng) == {(0, 0), (1, 0), (2, 0)}
    assert choose_mines(3, 3, 5, (2, 0), rng) == {(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)}
    assert choose_mines(2, 2, 0, (0, 0), rng) == set()
    singles = {tuple(choose_mines(1, 5, 1, (0, 0), rng)) for _ in range(40)}
    assert singles == {((0, 2),), ((0, 3),), ((0, 4),)}


def counters(mines_to_find):
    assert mines_to_find(["F#", "#?"], 3) == 2
    assert mines_to_find(["#"], 0) == 0
    assert mines_to_find(["F1F", "2F#"], 1) == -2
    assert mines_to_find(["X*!"], 2) == 2


def every_safe_cell_counts(is_cleared):
    assert is_cleared([[0]], set()) is False
    assert is_cleared([[1, -1, 1]], {(0, 0)}) is False
    assert is_cleared([[1, -1, 1]], {(0, 0), (0, 2)}) is True
    numbers, safe = [[1, -1, 1], [1, 1, 1]], set(cells_of(2, 3)) - {(0, 1)}
    assert is_cleared(numbers, safe) is True
    assert [cell for cell in safe if is_cleared(numbers, safe - {cell})] == []


def colors(cell_color):
    opened = [cell_color(number, True, False) for number in (-1, 0, 1, 2, 3, 8)]
    assert opened == ["black", "black", "blue", "green", "crimson", "dimgray"]
    assert cell_color(2, False, False) == "black"
    assert cell_color(2, False, True) == cell_color(-1, False, True) == "firebrick"


def _engine(Model):
    """A naive game, behind the methods that the lesson's Game has."""

    class Engine:
        def __init__(self, rows, cols, mines, *, seed=None):
            self.model, self.to_lay = Model(layout_of(rows, cols, []), Rules()), mines
            self.rng = random.Random(seed)

        @classmethod
        def from_layout(cls, layout):
            game = cls(1, 1, 0)
            game.model = Model(layout, Rules())
            return game

        def reveal(self, *cell):
            if self.to_lay:
                spared = cell if Model is not MineAtFirstClick else None
                allowed = [other for other in self.model.cells if other != spared]
                self.model.mines, self.to_lay = set(self.rng.sample(allowed, self.to_lay)), 0
            self.model.move("reveal", cell)

        def mark(self, *cell):
            self.model.move("mark", cell)

        def chord(self, *cell):
            self.model.move("chord", cell)

        def view(self):
            return self.model.view()

        state = property(lambda self: State[self.model.state.upper()])
        mines_left = property(lambda self: self.model.mines_left)

    return Engine


class QuestionMarksStay(NaiveGame):
    def move(self, kind, cell):
        if (kind, self.shown[cell]) != ("mark", "?"):
            super().move(kind, cell)


class QuestionMarksCount(NaiveGame):
    @property
    def mines_left(self):
        return super().mines_left - list(self.shown.values()).count("?")


class FlagsOpen(NaiveGame):
    def move(self, kind, cell):
        if (kind, self.shown[cell]) == ("reveal", "F"):
            self.shown[cell] = "#"
        super().move(kind, cell)


class OpenCellsTakeFlags(NaiveGame):
    def move(self, kind, cell):
        if (kind, self.shown[cell]) == ("mark", "open"):
            self.shown[cell] = "#"
        super().move(kind, cell)


class EdgesJoin(NaiveGame):
    def number(self, cell):
        row, col = cell
        across = (row, self.cols - 1 - col) if col in (0, self.cols - 1) else None
        return super().number(cell) + (across in self.mines)


class CountsStopAtOne(NaiveGame):
    def number(self, cell):
        return min(super().number(cell), 1)


class NoFlood(NaiveGame):
    def open(self, cell):
        if self.shown[cell] != "F":
            self.shown[cell] = "open"


class FloodsOpenFlags(NaiveGame):
    def open(self, cell):
        if self.shown[cell] == "F":
            self.shown[cell] = "#"
        super().open(cell)


class MineAtFirstClick(NaiveGame):
    pass


class NeverWon(NaiveGame):
    state = property(lambda self: NaiveGame.state.fget(self).replace("won", "playing"))


class NeverLost(NaiveGame):
    state = property(lambda self: NaiveGame.state.fget(self).replace("lost", "playing"))


class GoesOnAfterTheEnd(NaiveGame):
    def move(self, kind, cell):
        self.open(cell) if kind == "reveal" else super().move(kind, cell)


class ChordsNeedNoFlags(NaiveGame):
    def move(self, kind, cell):
        for other in self.around(cell) if kind == "chord" else []:
            self.open(other)
        super().move(kind, cell)


def _catches(test, *bugs):
    assert test(_engine(NaiveGame)) is None
    for bug in bugs:
        pytest.raises(AssertionError, test, _engine(bug))


def bugs_in_marks(test_marks):
    _catches(test_marks, QuestionMarksStay, QuestionMarksCount, FlagsOpen, OpenCellsTakeFlags)


def bugs_in_moves(test_moves):
    _catches(test_moves, EdgesJoin, CountsStopAtOne, NoFlood, FloodsOpenFlags, MineAtFirstClick)
    _catches(test_moves, NeverWon, NeverLost, GoesOnAfterTheEnd, ChordsNeedNoFlags)
