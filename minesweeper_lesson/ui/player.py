"""play(): the finished game."""

import time
from itertools import count
from typing import Any

import ipywidgets as widgets

from ..engine import PRESETS, Game, State
from ..engine.moves import make_move
from ..engine.stopwatch import Stopwatch, update_clock
from ..engine.validation import check_settings
from .browser import BOARD_CLASS, Clock
from .dispatcher import Dispatcher
from .lesson_board import status_text, watch_mode
from .painters import ButtonPainter, Painter

Settings = tuple[int, int, int]  # rows, cols, mines

LONGEST_SIDE = 100


class Player(widgets.VBox):
    """A board with its controls. `game` is the game being played, and `grid` is the GridBox."""

    def __init__(self, settings: Settings, seed: int | None, engine: Any, buttons: bool) -> None:
        self.game: Any = None
        self._engine = engine
        self._seeds = None if seed is None else count(seed)
        self._mode = "reveal"
        self._stopwatch = Stopwatch()
        self._view: list[str] = []
        self._dispatcher = Dispatcher()
        self._painter = (ButtonPainter if buttons else Painter)(self._click)
        self.grid = self._painter.grid
        self._status = widgets.Label()
        parts = [self._header(settings), *self._painter.widgets, self._status]
        super().__init__([*parts, self._dispatcher.panel])
        self.add_class(BOARD_CLASS)
        self._new_game()

    def _header(self, settings: Settings) -> widgets.HBox:
        sizes = PRESETS if settings in PRESETS.values() else {**PRESETS, "custom": settings}
        self._size = widgets.Dropdown(options=sizes, value=settings, layout={"width": "auto"})
        self._size.observe(lambda _: self._new_game(), names="value")
        restart = widgets.Button(description="New game", layout={"width": "auto"})
        restart.on_click(lambda _: self._new_game())
        toggle = widgets.ToggleButton(description="Flag mode", layout={"width": "auto"})
        watch_mode(toggle, lambda mode: setattr(self, "_mode", mode))
        self._counter = widgets.Label(tooltip="Mines left").add_class("ms-display")
        self._clock = Clock()
        return widgets.HBox([self._counter, restart, self._clock, toggle, self._size])

    def _new_game(self) -> None:
        rows, cols, mines = self._size.value
        options = {"seed": next(self._seeds)} if self._seeds else {}

        def start() -> None:
            self.game = self._engine(rows, cols, mines, **options)
            self._stopwatch = Stopwatch()

        self._dispatch(start)

    def _click(self, row: int, col: int, right: bool) -> None:
        # A click can still be on its way from a larger board that has just been replaced.
        if row < len(self._view):
            self._dispatch(lambda: make_move(self.game, row, col, "mark" if right else self._mode))

    def _dispatch(self, action: Any) -> None:
        self._dispatcher.run(action, self._look)
        if self._view:
            self._painter.paint(self._view)
        self._clock.follow(self._stopwatch)

    def _look(self) -> None:
        """Read the game. It may be a learner's class, with a State of its own."""
        view = ["".join(row) for row in self.game.view()]
        state = State[str(getattr(self.game.state, "name", self.game.state)).upper()]
        now = time.monotonic()
        update_clock(self._stopwatch, state, now)
        self._view = view
        self._counter.value = f"{self.game.mines_left:03}"
        self._status.value = status_text(state, self._stopwatch.seconds(now))


def play(
    preset: str = "beginner",
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    seed: int | None = None,
    engine: Any = Game,
    buttons: bool = False,
) -> Player:
    """Return a Minesweeper board. Make it the last line of a cell to see it.

    preset: "beginner", "intermediate" or "expert". `rows`, `cols` and `mines` override it.
    seed: the first game's seed. Each new game takes the next whole number.
    engine: a class to play instead of the kit's Game, such as your own.
    buttons: use one Button for each cell, as the lessons do. It is slower.
    """
    name = str(preset).strip().lower()
    if name not in PRESETS:
        raise ValueError(
            f"preset must be one of {', '.join(PRESETS)}, not {preset!r}. "
            "For another size, use play(rows=12, cols=20, mines=30)."
        )
    if not callable(engine):
        raise TypeError("engine must be a class, with no brackets after it: play(engine=Game)")
    given = zip((rows, cols, mines), PRESETS[name], strict=True)
    rows, cols, mines = (usual if value is None else value for value, usual in given)
    check_settings(rows, cols, mines, seed)
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"a board on screen can be {LONGEST_SIDE} x {LONGEST_SIDE} at most, not {rows} x {cols}"
        )
    return Player((rows, cols, mines), seed, engine, buttons)
