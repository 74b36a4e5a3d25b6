"""play(): the finished game."""

import os
import threading
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..engine import Game, Rules
from ..engine.validation import check_whole_number
from ..playing import saves
from ..playing.codes import match_from_code
from ..playing.controller import LOOKS, Controller
from ..playing.display import display_of
from ..playing.match import Match
from ..playing.settings import Settings
from .browser import BOARD_CLASS, FrontEnd
from .dispatcher import dispatch
from .painters import ButtonPainter, Painter


class Player(widgets.VBox):
    """A board with its controls. `game` is the game being played, and `grid` is the GridBox."""

    def __init__(self, controller: Controller, buttons: bool) -> None:
        self._controller = controller
        self._turn = threading.Lock()  # Messages and cells may run on different threads.
        self._display = board, shown = display_of(controller)
        self._front_end = FrontEnd(
            self._receive, board=board, shown=shown | {"trouble": ""}, drawn=not buttons
        )
        self._front_end.follow(controller.match.stopwatch)
        self._painter = (ButtonPainter if buttons else Painter)(self._front_end, self._receive)
        self.grid = self._painter.grid
        super().__init__(self._painter.widgets, _dom_classes=self._classes())

    @property
    def game(self) -> Any:
        return self._controller.match.game

    def _classes(self) -> list[str]:
        return [BOARD_CLASS, "ms-player", f"ms-{self._controller.look}"]

    def _receive(self, message: dict[str, Any]) -> None:
        with self._turn:
            trusted = self._controller.match.engine is Game
            trouble = dispatch(
                lambda: self._controller.handle(message), self._look, trusted=trusted
            )
            board, shown = self._display
            self._painter.paint(board["view"])
            with self._front_end.hold_sync():
                self._front_end.board, self._front_end.shown = board, shown | {"trouble": trouble}
                self._front_end.follow(self._controller.match.stopwatch)
            self._dom_classes = self._classes()

    def _look(self) -> None:
        if self._controller.match.engine is not Game:
            self._controller.match.catch_up()  # Shows how far a failed move got.
        self._display = display_of(self._controller)


def play(
    preset: str = "beginner",
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    no_guess: bool = False,
    code: str | None = None,
    resume: str | os.PathLike[str] | None = None,
    look: str = "modern",
    xray: bool = False,
    engine: Any = Game,
    buttons: bool = False,
) -> Player:
    """Return a Minesweeper board. Make it the last line of a cell to see it.

    preset: "beginner", "intermediate" or "expert". `rows`, `cols` and `mines` override it.
    seed: the first game's seed. Each new game takes the next whole number.
    rules: a Rules object.
    no_guess: lay only boards that logic can finish from the first click.
    code, resume: start from a shared code, or from the file of a saved game, instead.
    look: "modern" or "classic".
    xray: show the mines, for debugging.
    engine: a class to play instead of the kit's Game, such as your own.
    buttons: use one Button for each cell, as the lessons do. It is slower.
    """
    if not callable(engine):
        raise TypeError("engine must be a class, with no brackets after it: play(engine=Game)")
    if look not in LOOKS:
        raise ValueError(f"look must be 'modern' or 'classic', not {look!r}")
    if seed is not None:
        check_whole_number("seed", seed)
    settings = Settings.of(preset, rows, cols, mines, rules=rules, no_guess=no_guess)
    if code is None and resume is None:
        match = Match(settings, seed, engine)
    elif (settings, seed, engine) != (Settings.of("beginner"), None, Game) or (code and resume):
        raise ValueError(
            "a code or a saved game brings its own settings, so give one of them alone"
        )
    else:
        match = (
            match_from_code(str(code)) if resume is None else saves.load(Path(resume).expanduser())
        )
    controller = Controller(match, seed)
    controller.look, controller.xray = look, bool(xray)
    return Player(controller, buttons)
