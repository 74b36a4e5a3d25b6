"""What each command of a player does. It holds all of a board's state, and knows no widget."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

from ..engine import Game, State
from ..language import _
from ..solver import Hint, NoGuessError
from ..storage import StorageError
from . import autosaves, codes, saves, scores
from .advice import hint_for
from .earlier import Earlier
from .match import KNOWN_BOARD, MOVES, Match
from .preferences import Preferences, remember, tidy_name
from .settings import PlayError, Settings
from .wins import Win, Wins

_KEPT = _("Your unfinished game is kept. Previous game brings it back.")
_CANNOT_BE_SAVED = _(
    "Previous game brings your unfinished game back. It cannot be saved, so it ends when the "
    "kernel stops."
)
_NOT_SAVED = _(
    "Your unfinished game is not saved. {problem} Previous game brings it back until the kernel "
    "stops."
)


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
            "resume": lambda name: self._begin(autosaves.resume(_listed(name))),
            "delete": self._delete,
            "rename": self._rename,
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

    def autosave(self) -> None:
        """Bring the games' files up to date. A failure is told when a game is replaced."""
        for match in [self.match, *self.earlier.games]:
            if autosaves.is_behind(match) or not match.is_running:
                with suppress(PlayError, StorageError):
                    autosaves.update(match)

    def close(self) -> None:
        """The kernel is stopping, so try once more to store what could not be stored."""
        self.wins.record()
        self.autosave()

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
            self.wins.add(match, self.chosen.name)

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
        self._put_aside()
        was_replaced = self.just_replaced or not self.match.is_blank
        self.earlier.keep(self.match)
        self._show(match)
        self.just_replaced = was_replaced and not match.moves

    def _back(self, index: int | str = 0) -> None:
        wanted = self.earlier.swap(self.match, int(index or 0))
        self._put_aside()
        self._show(wanted)
        self.just_replaced = False

    def _put_aside(self) -> None:
        """The game is about to be replaced. It is called kept only once it is in a file."""
        match = self.match
        if match.engine is Game:
            match.catch_up()
        try:
            autosaves.update(match)
            notice = _KEPT if autosaves.can_save(match) else _CANNOT_BE_SAVED
        except (PlayError, StorageError) as error:
            notice = _NOT_SAVED.format(problem=error)
        if match.is_running:
            self.notice = notice

    def _show(self, match: Match) -> None:
        self.match, self.last_move = match, None
        self.replacements += 1
        self.drawer = self.drawer if self.drawer in ("options", "times") else ""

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
        if name == "name" and (win := self.unnamed_win):
            self.wins.rename(win.league, win.seconds, "", self.chosen.name)

    @property
    def unnamed_win(self) -> Win | None:
        """The win on the board, until it has a name. The next player's name must not take it."""
        win = self.wins.of.get(self.match)
        return win if win and not win.name else None

    def _rename(self, place: str, name: str) -> None:
        """`place` is in the list of best times that the player is looking at."""
        times = self.contents.get("times", {"best": []})
        listed = {str(number): score for number, score in enumerate(times["best"], 1)}
        if place not in listed:
            raise PlayError(_("Choose a win from the list."))
        if not tidy_name(name):
            raise PlayError(_("Type a name for that win."))
        old, seconds = listed[place][:2]
        self.wins.rename(times["preset"], seconds, old, tidy_name(name))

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
        path = autosaves.save_for_good(match)
        self.notice = f"Saved as {path.stem}, in {path.parent}"

    def _delete(self, name: str) -> None:
        self.notice = f"Deleted {name}. A copy is in {saves.delete(_listed(name)).parent}"

    def _drawer_contents(self) -> dict[str, Any]:
        match = self.match
        if self.drawer == "saves":
            return {"saves": self._games_to_resume()}
        # The code gives the mines away, so there is none until the end.
        if self.drawer == "share" and match.is_over and match.start:
            return {"code": codes.code_of(match)}
        if self.drawer == "times":
            preset = match.settings.league
            best, aside = [*map(list, scores.best(preset))], [*map(str, scores.set_aside())]
            return {"times": {"preset": preset, "best": best, "aside": aside}}
        return {}

    def _games_to_resume(self) -> list[str]:
        """The player's own saves come first. This board's games are offered as earlier ones."""
        here = {autosaves.path_of(game) for game in [self.match, *self.earlier.games]}
        paths = [path for path in saves.saved_games().values() if path not in here]
        return [path.stem for path in sorted(paths, key=autosaves.is_automatic)]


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
