"""The learner's own Board, with a right click, a ticking clock and a place for errors."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ..engine.classic import Game
from .browser import BOARD_CLASS, Clock, RightClicks
from .dispatcher import STEPS_TO_MAKE_BUTTON, STEPS_TO_STYLE_BUTTON, dispatch

# Jupyter's server drops widget messages past about 3,000 in a burst, and a button can send three.
MOST_BUTTONS = 900


class Frame(widgets.VBox):
    """`board` is the learner's Board, or None if it could not be made."""

    def __init__(self, board_class: Any, make_game: Callable[[], Game]) -> None:
        self.board: Any = None
        self._cells = 0
        self._trouble = widgets.HTML(dispatch(lambda: self._measure(make_game())))
        super().__init__([self._trouble])
        self.add_class(BOARD_CLASS)
        if self._cells > MOST_BUTTONS:
            raise ValueError(
                f"A board of buttons can have {MOST_BUTTONS} cells, not {self._cells:,}. "
                "For a larger one, use play(engine=Game, rows=..., cols=..., mines=...)."
            )
        if self._cells:
            self._run(STEPS_TO_MAKE_BUTTON, lambda: self._dress(board_class(make_game)))

    def _run(self, steps_per_button: int, *actions: Callable[[], object]) -> None:
        self._trouble.value = dispatch(*actions, more_steps=steps_per_button * self._cells)

    def _measure(self, game: Game) -> None:
        self._cells = game.rows * game.cols

    def _dress(self, board: Any) -> None:
        self._clock = Clock()
        board.header.children += (self._clock,)
        # The handlers look these up on the board at each click, so they find the guarded ones.
        board.play = self._guarded(board.play, STEPS_TO_STYLE_BUTTON)
        board.new_game = self._guarded(board.new_game, STEPS_TO_MAKE_BUTTON)
        right_clicks = RightClicks(lambda index: board.right_click(*divmod(index, board.game.cols)))
        self.children = [board.widget, right_clicks, self._trouble]
        self.board = board

    def _guarded(self, method: Callable[..., object], steps_per_button: int) -> Callable[..., None]:
        def guarded(*args: Any, **kwargs: Any) -> None:
            done: list[object] = []
            self._run(
                steps_per_button,
                lambda: done.append(method(*args, **kwargs)),
                lambda: done or self.board.redraw(),  # Shows how far a failed move got.
                lambda: self._clock.follow(self.board.stopwatch),
            )

        return guarded


def show_board(board_class: Any, make_game: Callable[[], Game]) -> Frame:
    """Make `board_class(make_game)` and show it, with what ipywidgets alone cannot give it."""
    return Frame(board_class, make_game)
