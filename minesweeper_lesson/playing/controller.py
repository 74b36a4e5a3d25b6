"""What each command of a player does. It holds all of a board's state, and knows no widget."""

import getpass
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from ..engine import Rules, State
from ..solver import Hint, NoGuessError
from ..storage import StorageError
from . import codes, saves, scores
from .advice import hint_for
from .bbbv import bbbv
from .match import MOVES, Match
from .settings import PlayError, Settings

LOOKS = ("modern", "classic")


class Controller:
    """`drawer` is the open panel, showing `contents`. `notice` answers the last command."""

    def __init__(self, match: Match, seed: int | None = None) -> None:
        self.match = match
        self.flag_mode = self.xray = self.odds = self.sound = False
        self.hint: Hint | None = None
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
            "hint": self._hint,
            "set": self._set,
            "drawer": self._open_drawer,
            "step": self._go_to_step,
            "save": self._save,
            "resume": self._resume,
            "code": lambda code: self._begin(codes.match_from_code(code)),
        }
        arguments = dict(message)
        self.notice, before = "", (self.match, self.match.view)
        try:
            commands[arguments.pop("do")](**arguments)
            if message["do"] != "move" or self.match.is_over:
                self.contents = self._drawer_contents()
        except (PlayError, StorageError, NoGuessError) as error:
            self.notice = str(error)[:1].upper() + str(error)[1:]
        if before != (self.match, self.match.view) and message["do"] != "hint":
            self.hint = None
        if (self.xray or self.odds) and self.match.state == State.PLAYING:
            self.match.disqualify("x-ray was on" if self.xray else "the odds were shown")

    def _move(self, kind: str, row: int, col: int) -> None:
        match = self.match
        self._refuse_in_replay()
        # A click can still be on its way from a larger board that has just been replaced.
        if row >= match.settings.rows or col >= match.settings.cols:
            return
        match.catch_up()
        if kind not in MOVES:  # A plain click.
            is_open = match.view[row][col].isdigit()
            kind = "chord" if is_open else "mark" if self.flag_mode else "reveal"
        if match.move(kind, row, col):
            self.last_move = (next(self._serials), kind, row, col)
            self._conclude()

    def _refuse_in_replay(self) -> None:
        if self.drawer == "replay":
            raise PlayError("Close the replay to play on.")

    def _hint(self) -> None:
        self._refuse_in_replay()
        self.match.catch_up()
        self.hint = None
        self.hint = hint_for(self.match)
        self.match.disqualify("a hint was used")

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
            place = scores.record(match.settings.league, self.name, match.seconds, size)
            self.result += f" Place {place} for {match.settings.league}."

    def _begin(self, match: Match) -> None:
        self.match, self.last_move = match, None
        self.drawer = self.drawer if self.drawer in ("options", "times") else ""
        self._conclude()

    def _new(self, settings: Settings | None = None) -> None:
        seed = next(self._seeds) if self._seeds else None
        self._begin(Match(settings or self.match.settings, seed, self.match.engine))

    def _preset(self, name: str) -> None:
        now = self.match.settings
        self._new(Settings.of(name, rules=now.rules, no_guess=now.no_guess))

    def _custom(
        self, rows: str, cols: str, mines: str, no_guess: bool = False, **options: Any
    ) -> None:
        size = [
            _whole_number(*field) for field in [("rows", rows), ("columns", cols), ("mines", mines)]
        ]
        self._new(Settings(size[0], size[1], size[2], Rules(**options), no_guess))

    def _undo(self) -> None:
        self.match.catch_up()
        self.match.undo()
        self.last_move, self.step = None, len(self.match.moves)
        if not self.match.is_over:
            self.result = ""

    def _set(self, name: str, value: Any) -> None:
        if name in ("flag_mode", "sound", "xray", "odds"):
            setattr(self, name, bool(value))
        elif name == "look" and value in LOOKS:
            self.look = value
        elif name == "name":
            self.name = "".join(filter(str.isprintable, value)).strip()[:40] or _user_name()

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
            preset = match.settings.league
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
