"""What each command of a player does. It holds all of a board's state, and knows no widget."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

from ..engine import Game, State
from ..solver import Hint, NoGuessError
from ..storage import StorageError
from . import codes, saves, scores
from .advice import hint_for
from .earlier import Earlier
from .match import KNOWN_BOARD, MOVES, Match, Move
from .preferences import Preferences, remember
from .settings import PlayError, Settings
from .wins import Win, Wins


class Controller:
    """`drawer` is the open panel, showing `contents`. `notice` answers the last command.

    `chosen` has the rules for new games. A code or a save has its own, for that game alone.
    """

    def __init__(
        self, match: Match, seed: int | None = None, chosen: Preferences | None = None
    ) -> None:
        self.match, settings = match, match.settings
        self.chosen = chosen or Preferences(**asdict(settings.rules), no_guess=settings.no_guess)
        self.earlier, self.wins = Earlier(), Wins()
        self.flag_mode = self.xray = self.odds = False
        self.hint: Hint | None = None
        self.drawer = self.notice = ""
        self.contents: dict[str, Any] = {}
        self.step = 0  # of the replay
        self.replacements = 0
        self.last_move: tuple[int, str, int, int] | None = None  # (serial number, kind, row, col)
        self.just_replaced = False  # Until the next move, undo brings the earlier game back.
        self.to_name: Win | None = None  # the win that a new name goes to
        self._saved: tuple[Match, list[Move], Path] | None = None
        self._serials = count()
        self._seeds = None if seed is None else count(seed + 1)

    def handle(self, message: Mapping[str, Any]) -> None:
        """Carry out {"do": command, ...its arguments}."""
        commands: dict[str, Callable[..., None]] = {
            "move": self._move,
            "new": lambda: self._new(self.match.settings),
            "preset": lambda name: self._new(Settings.of(name)),
            "custom": self._custom,
            "restart": lambda: self._begin(self.match.restarted()),
            "back": self._back,
            "undo": self._undo,
            "hint": self._hint,
            "set": self._set,
            "drawer": self._open_drawer,
            "step": self._go_to_step,
            "save": self._save,
            "resume": lambda name: self._begin(saves.load(_listed(name))),
            "delete": self._delete,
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

    def unfinished(self) -> list[Match]:
        """The running games that can be rebuilt elsewhere, the latest first."""
        games = [self.match, *self.earlier.games]
        return [game for game in games if game.has_history and game.is_running]

    def close(self) -> None:
        """The kernel is stopping, so store what would be lost. Nobody can be told of a failure."""
        self.wins.record()
        for match in self.unfinished()[:1]:
            if "records" in match.can and not self._file_of(match):
                with suppress(PlayError, StorageError):
                    saves.save(match, "_unfinished")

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
        if not match.move(kind, row, col):
            return
        self.last_move, self.just_replaced = (next(self._serials), kind, row, col), False
        if match.state == State.WON and not match.unranked and match.settings.preset != "custom":
            self.wins.add(match, self.chosen.player)
            self.to_name = self.wins.of[match]

    def _refuse_in_replay(self) -> None:
        if self.drawer == "replay":
            raise PlayError("Close the replay to play on.")

    def _hint(self) -> None:
        self._refuse_in_replay()
        self.match.catch_up()
        self.hint = None
        self.hint = hint_for(self.match)
        self.match.disqualify("a hint was used")

    def _undo(self) -> None:
        self._refuse_in_replay()
        if self.just_replaced:
            return self._back()
        self.match.catch_up()
        self.match.undo()
        self.last_move = None

    def _new(self, size: Settings) -> None:
        seed = next(self._seeds) if self._seeds else None
        self._begin(Match(self.with_chosen_rules(size), seed, self.match.engine))

    def with_chosen_rules(self, size: Settings) -> Settings:
        return replace(size, rules=self.chosen.rules, no_guess=self.chosen.no_guess)

    def _custom(self, rows: str, cols: str, mines: str) -> None:
        size = _whole_number("rows", rows), _whole_number("columns", cols)
        self._new(Settings(*size, _whole_number("mines", mines)))

    def _begin(self, match: Match) -> None:
        if self.match.engine is Game:
            self.match.catch_up()
        if self.match.is_running:
            self.notice = "Your unfinished game is kept. Previous game brings it back."
        was_replaced = self.just_replaced or not self.match.is_blank
        self.earlier.keep(self.match)
        self._show(match)
        self.just_replaced = was_replaced and not match.moves

    def _back(self, index: int | str = 0) -> None:
        self._show(self.earlier.swap(self.match, int(index or 0)))
        self.just_replaced = False

    def _show(self, match: Match) -> None:
        self.match, self.last_move = match, None
        self.replacements += 1
        self.drawer = self.drawer if self.drawer in ("options", "times") else ""
        # A win that has a chosen name keeps it, when the next player types theirs.
        self.to_name = self.wins.of.get(match) or (None if self.chosen.name else self.to_name)

    def _set(self, name: str, value: Any) -> None:
        if name in ("flag_mode", "xray", "odds"):
            return setattr(self, name, bool(value))
        self.chosen = self.chosen.changed(**{name: value})
        match, settings = self.match, self.with_chosen_rules(self.match.settings)
        match.catch_up()
        if settings != match.settings and match.is_blank:
            seed = match.seed if match.unranked == KNOWN_BOARD else None
            self.match = Match(settings, seed, match.engine)
        try:
            remember(**{name: value})
        except StorageError as error:
            self.notice = f"This choice holds for this board only. {error}"
        if name == "name" and self.to_name:
            self.wins.rename(self.to_name, self.chosen.player)

    def _open_drawer(self, name: str) -> None:
        self.match.catch_up()
        self.drawer, self.contents, self.step = name, {}, len(self.match.moves)
        if name == "times":
            self.wins.record()

    def _go_to_step(self, step: int) -> None:
        self.step = max(0, min(step, len(self.match.moves)))

    def _save(self) -> None:
        match = self.match
        match.catch_up()
        if not match.has_history:
            raise PlayError("This game was moved from outside the board, so it cannot be saved.")
        path = self._file_of(match) or saves.save(match)
        self._saved = match, match.moves.copy(), path
        self.notice = f"Saved as {path.stem}, in {path.parent}"

    def _file_of(self, match: Match) -> Path | None:
        """The save that has this very position. A double click must not make two."""
        if self._saved and self._saved[:2] == (match, match.moves) and self._saved[2].exists():
            return self._saved[2]
        return None

    def _delete(self, name: str) -> None:
        self.notice = f"Deleted {name}. A copy is in {saves.delete(_listed(name)).parent}"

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


def _listed(name: str) -> Path:
    path = saves.saved_games().get(name)
    if path is None:
        raise PlayError("Choose a saved game from the list.")
    return path


def _whole_number(name: str, text: str) -> int:
    try:
        return int(str(text)[:30])
    except ValueError:
        raise PlayError(f"{name} must be a whole number, not {text!r:.30}") from None
