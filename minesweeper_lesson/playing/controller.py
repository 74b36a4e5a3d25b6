"""What each command of a player does. It holds all of a board's state, and knows no widget."""

import getpass
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from ..engine import Rules, State
from ..storage import StorageError
from . import codes, saves, scores
from .bbbv import bbbv
from .match import MOVES, Match
from .settings import PlayError, Settings

LOOKS = ("modern", "classic")


class Controller:
    """`drawer` is the open panel, showing `contents`. `notice` answers the last command."""

    def __init__(self, match: Match, seed: int | None = None) -> None:
        self.match = match
        self.flag_mode = self.xray = self.sound = False
        self.look = LOOKS[0]
        self.name = _user_name()
        self.drawer = self.notice = self.result = ""
        self.contents: dict[str, Any] = {}
        self.step = 0  # of the replay
        self.last_move: tuple[int, str, int, int] | None = None  # (serial number, kind, row, col)
        self._serials = count()
        self._seeds = None if seed is None else count(seed + 1)
        self._conclude()

    def handle(self, message: Mapping[str, Any]) -> None:
        """Carry out {"do": command, ...its arguments}."""
        commands: dict[str, Callable[..., None]] = {
            "move": self._move,
            "new": self._new,
            "preset": self._preset,
            "custom": self._custom,
            "restart": lambda: self._begin(self.match.restarted()),
            "undo": self._undo,
            "set": self._set,
            "drawer": self._open_drawer,
            "step": self._go_to_step,
            "save": self._save,
            "resume": self._resume,
            "code": lambda code: self._begin(codes.match_from_code(code)),
        }
        arguments = dict(message)
        self.notice = ""
        try:
            commands[arguments.pop("do")](**arguments)
            if message["do"] != "move" or self.match.is_over:
                self.contents = self._drawer_contents()
        except (PlayError, StorageError) as error:
            self.notice = str(error)[:1].upper() + str(error)[1:]

    def _move(self, kind: str, row: int, col: int) -> None:
        match = self.match
        if self.drawer == "replay":
            raise PlayError("Close the replay to play on.")
        # A click can still be on its way from a larger board that has just been replaced.
        if row >= match.settings.rows or col >= match.settings.cols:
            return
        match.catch_up()
        if kind not in MOVES:  # A plain click.
            is_open = match.view[row][col].isdigit()
            kind = "chord" if is_open else "mark" if self.flag_mode else "reveal"
        if self.xray:
            match.disqualify("x-ray was on")
        if match.move(kind, row, col):
            self.last_move = (next(self._serials), kind, row, col)
            self._conclude()

    def _conclude(self) -> None:
        """Say how the game ended, and record a win."""
        match = self.match
        self.result = "You opened a mine." if match.state == State.LOST else ""
        if match.state != State.WON:
            return
        size = bbbv(match.layout) if match.layout else 0
        self.result = f"You won in {match.seconds:.1f} seconds." + (
            f" 3BV: {size}." if size else ""
        )
        if match.unranked:
            self.result += f" Not ranked, because {match.unranked}."
        elif match.settings.preset != "custom":
            place = scores.record(match.settings.preset, self.name, match.seconds, size)
            self.result += f" Place {place} for {match.settings.preset}."

    def _begin(self, match: Match) -> None:
        self.match, self.last_move = match, None
        self.drawer = self.drawer if self.drawer in ("options", "times") else ""
        self._conclude()

    def _new(self, settings: Settings | None = None) -> None:
        seed = next(self._seeds) if self._seeds else None
        self._begin(Match(settings or self.match.settings, seed, self.match.engine))

    def _preset(self, name: str) -> None:
        self._new(Settings.of(name, rules=self.match.settings.rules))

    def _custom(self, rows: str, cols: str, mines: str, **options: Any) -> None:
        size = [
            _whole_number(*field) for field in [("rows", rows), ("columns", cols), ("mines", mines)]
        ]
        self._new(Settings(size[0], size[1], size[2], replace(Rules(), **options)))

    def _undo(self) -> None:
        self.match.catch_up()
        self.match.undo()
        self.last_move, self.step = None, len(self.match.moves)
        if not self.match.is_over:
            self.result = ""

    def _set(self, name: str, value: Any) -> None:
        if name in ("flag_mode", "sound", "xray"):
            setattr(self, name, bool(value))
        elif name == "look" and value in LOOKS:
            self.look = value
        elif name == "name":
            self.name = "".join(filter(str.isprintable, value)).strip()[:40] or _user_name()
        if self.xray and not self.match.is_over and self.match.layout:
            self.match.disqualify("x-ray was on")

    def _open_drawer(self, name: str) -> None:
        self.match.catch_up()
        self.drawer, self.contents, self.step = name, {}, len(self.match.moves)

    def _go_to_step(self, step: int) -> None:
        self.step = max(0, min(step, len(self.match.moves)))

    def _save(self) -> None:
        self.match.catch_up()
        if not self.match.has_history:
            raise PlayError("This game was moved from outside the board, so it cannot be saved.")
        self.notice = f"Saved as {saves.save(self.match)}"

    def _resume(self, name: str) -> None:
        path = saves.saved_games().get(name)
        if path is None:
            raise PlayError("Choose a saved game from the list.")
        self._begin(saves.load(path))

    def _drawer_contents(self) -> dict[str, Any]:
        match = self.match
        if self.drawer == "saves":
            return {"saves": list(saves.saved_games())}
        # The code gives the mines away, so there is none until the end.
        if self.drawer == "share" and match.is_over and match.start:
            return {"code": codes.code_of(match)}
        if self.drawer == "times":
            preset = match.settings.preset
            best, aside = [*map(list, scores.best(preset))], [*map(str, scores.set_aside())]
            return {"times": {"preset": preset, "best": best, "aside": aside}}
        return {}


def _whole_number(name: str, text: str) -> int:
    try:
        return int(str(text)[:30])
    except ValueError:
        raise PlayError(f"{name} must be a whole number, not {text!r:.30}") from None


def _user_name() -> str:
    with suppress(OSError, KeyError, ImportError):  # A container's user may have no name.
        return getpass.getuser()
    return "player"
