"""One game with its history. A game is its layout plus its moves, so any moment can be rebuilt."""

import inspect
import secrets
import time
from typing import Any, Self

from ..engine import Game, Rules, State
from ..engine.grid import Cell
from ..engine.stopwatch import Stopwatch, update_clock
from ..solver.no_guess import NoGuessGame
from .settings import PlayError, Settings

Move = tuple[str, int, int]  # ("reveal", "mark" or "chord", row, col)

MOVES = ("reveal", "mark", "chord")
KNOWN_BOARD = "the board was known"


def abilities(engine: Any) -> set[str]:
    """What can be done with this class, which may be a learner's."""
    found = {move for move in MOVES if callable(getattr(engine, move, None))}
    found |= {"seed", "rules"} & set(inspect.signature(engine).parameters)
    if all(callable(getattr(engine, name, None)) for name in ("layout", "from_layout")):
        found.add("layout")
    if engine is Game:  # These rest on the kit's way of laying mines.
        found |= {"records", "no_guess"}
    return found


def view_of(game: Any) -> list[str]:
    return ["".join(map(str, row)) for row in game.view()]


class Match:
    """`unranked` says why a win would not count, or is None. `start` is the first cell opened."""

    def __init__(
        self,
        settings: Settings,
        seed: int | None = None,
        engine: Any = Game,
        layout: list[str] | None = None,
        start: Cell | None = None,
    ) -> None:
        self.settings, self.engine, self.start = settings, engine, start
        self.can = abilities(engine)
        if settings.rules != Rules() and "rules" not in self.can:
            raise PlayError("this engine takes no rules")
        if settings.no_guess and "no_guess" not in self.can:
            raise PlayError("no-guess boards need the kit's own engine")
        self.seed = secrets.randbits(32) if seed is None else seed
        self.unranked = None if seed is None else KNOWN_BOARD
        if engine is not Game:
            self.unranked = "it ran on your own engine"
        self.moves: list[Move] = []
        self.has_history = "layout" in self.can
        self.stopwatch = Stopwatch()
        self._layout = layout
        self.game = self._rebuilt([], layout)
        self.view = view_of(self.game)

    @property
    def state(self) -> State:
        """A learner's class has a State of its own, or plain strings."""
        return State[str(getattr(self.game.state, "name", self.game.state)).upper()]

    @property
    def is_over(self) -> bool:
        return self.state in (State.WON, State.LOST)

    @property
    def seconds(self) -> float:
        return self.stopwatch.seconds(time.monotonic())

    @property
    def layout(self) -> list[str] | None:
        """None until the mines are laid, and for an engine that does not tell."""
        if self._layout is None and "layout" in self.can and self.state != State.READY:
            self._layout = list(self.game.layout())
        return self._layout

    def disqualify(self, reason: str) -> None:
        self.unranked = self.unranked or reason

    def move(self, kind: str, row: int, col: int) -> bool:
        """Make the move, and return whether it changed anything."""
        before, was_ready = self.view, self.state == State.READY
        if kind in self.can:
            getattr(self.game, kind)(row, col)
        self._look()
        if self.view == before:
            return False
        self.moves.append((kind, row, col))
        if was_ready and kind == "reveal" and self.start is None:
            self.start = (row, col)
        return True

    def catch_up(self) -> None:
        """The game may have been moved from Python, or left half moved by an error."""
        if view_of(self.game) != self.view:
            self.disqualify("it was moved from outside the board")
            self.has_history = False
            self._look()

    def undo(self) -> None:
        if self.has_history and self.moves:
            self.disqualify("a move was undone")
            self.resume(self.moves[:-1], self.seconds)

    def resume(self, moves: list[Move], seconds: float) -> None:
        """Go to the position after these moves, with this much time on the clock."""
        self.game = self._rebuilt(moves, self.layout)
        self.moves, self.stopwatch = moves, Stopwatch()
        if self.state != State.READY:
            self.stopwatch.start(time.monotonic() - seconds)
        self._look()

    def game_at(self, step: int) -> Any:
        return self._rebuilt(self.moves[:step], self.layout)

    def restarted(self) -> Self:
        """The same mines, all covered again."""
        seed = self.seed if self.layout or self.unranked == KNOWN_BOARD else None
        return type(self)(self.settings, seed, self.engine, self.layout, self.start)

    def _look(self) -> None:
        update_clock(self.stopwatch, self.state, time.monotonic())
        self.view = view_of(self.game)

    def _rebuilt(self, moves: list[Move], layout: list[str] | None) -> Any:
        settings = self.settings
        options: dict[str, Any] = {"rules": settings.rules} if settings.rules != Rules() else {}
        if layout:
            game = self.engine.from_layout("\n".join(layout), **options)
        else:
            options |= {"seed": self.seed} if "seed" in self.can else {}
            engine = NoGuessGame if settings.no_guess else self.engine
            game = engine(settings.rows, settings.cols, settings.mines, **options)
        for kind, row, col in moves:
            getattr(game, kind)(row, col)
        return game
