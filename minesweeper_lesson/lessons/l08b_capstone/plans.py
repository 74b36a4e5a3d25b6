"""Wrong ways to find the patch of Flood It, and to keep its board."""

from functools import partial

import ipywidgets as widgets

from ...authoring import WrongPlan
from ...engine.grid import Cell
from ...widgets.lesson_board import make_buttons, make_gridbox
from ..shared.boards import AROUND, FORWARDS, all_cells, cells_showing, reached
from .answers import FloodIt


class _WholeColor(FloodIt):
    def patch(self) -> set[Cell]:
        return cells_showing(self.view(), self._grid[0][0])


class _PaintsWholeColor(_WholeColor):
    """Its patch is right, but a move does not use it."""

    _is_painting = False

    def paint(self, color: str) -> None:
        self._is_painting = True
        super().paint(color)
        self._is_painting = False

    def patch(self) -> set[Cell]:
        return super().patch() if self._is_painting else FloodIt.patch(self)


class _Forwards(_WholeColor):
    def patch(self) -> set[Cell]:
        return reached((0, 0), super().patch(), FORWARDS)


class _CrossesCorners(_WholeColor):
    def patch(self) -> set[Cell]:
        return reached((0, 0), super().patch(), AROUND)


class _FirstPatch(FloodIt):
    def __init__(self, picture: list[str], moves: int) -> None:
        super().__init__(picture, moves)
        self._patch = super().patch()

    def patch(self) -> set[Cell]:
        return self._patch


GAME_PLANS = [
    WrongPlan(
        "whole-color",
        "Your results are those of taking every cell that has the corner's color. Only the cells "
        "that are joined to the corner belong to the patch.",
        [_WholeColor, _PaintsWholeColor],
    ),
    WrongPlan(
        "forwards-only",
        "Your results are those of a patch that grows only right and down. A patch can also bend "
        "back, up or to the left.",
        [_Forwards],
    ),
    WrongPlan(
        "crosses-corners",
        "Your results are those of a flood that also crosses corners, as in Minesweeper. A patch "
        "is joined only side to side.",
        [_CrossesCorners],
    ),
    WrongPlan(
        "patch-never-grows",
        "Your results are those of a patch that stays as it was at the start. After a move, more "
        "cells can belong to it.",
        [_FirstPatch],
    ),
]

_PAINTS = {"R": "crimson", "G": "seagreen", "B": "steelblue", "Y": "darkgoldenrod"}


def _board(picture: list[str], moves: int, *, flaw: str) -> widgets.VBox:
    game = FloodIt(picture, moves)

    def redraw() -> None:
        view = game.view()
        for row, col in all_cells(len(view), len(view[0])):
            buttons[row][col].description = view[row][col]
            buttons[row][col].style.button_color = _PAINTS[view[row][col]]
        endings = {"won": "You won", "lost": "You lost"}
        status.value = endings.get(game.state, f"Moves left: {game.moves_left}")

    def choose(row: int, col: int) -> None:
        colors = picture if flaw == "first colors" else game.view()
        game.paint(colors[row][col])
        redraw()

    def start_again(button: widgets.Button) -> None:
        nonlocal game
        if flaw != "old game":
            game = FloodIt(picture, moves)
        if flaw != "restart not drawn":
            redraw()

    buttons = make_buttons(len(picture), len(picture[0]), choose)
    status, restart = widgets.Label(), widgets.Button()
    restart.on_click(start_again)
    redraw()
    return widgets.VBox([make_gridbox(buttons), status, restart])


BOARD_PLANS = [
    WrongPlan(
        "first-colors",
        "Your results are those of painting with the color that a cell had at the start. A click "
        "must use the color that the cell has now.",
        [partial(_board, flaw="first colors")],
    ),
    WrongPlan(
        "new-inner-variable",
        "After Start again, your board still shows and plays the old game. A new game must be kept "
        "where the other handlers look for it.",
        [partial(_board, flaw="old game")],
    ),
    WrongPlan(
        "new-game-not-drawn",
        "Start again makes a new game, but the widgets show the old one until the next click.",
        [partial(_board, flaw="restart not drawn")],
    ),
]
