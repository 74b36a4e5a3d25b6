"""The solver's answers, put for a player. Like the player, it sees only the view."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from .. import solver
from ..engine import State
from ..engine.grid import Cell
from .match import Match
from .settings import PlayError

Percents = list[list[int | None]]


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except solver.TooHardError as error:
        raise PlayError(str(error)) from None
    except ValueError as error:  # Only a learner's engine can show such a view.
        raise PlayError(f"The solver cannot use this engine's view(), because {error}.") from None


def hint_for(match: Match) -> solver.Hint:
    if match.is_over:
        raise PlayError("This game is over. Undo a move, or start a new game.")
    if match.state == State.READY:
        raise PlayError(_first_move(match))
    with _refusals():
        return solver.next_hint(match.view, match.settings.mines)


def _first_move(match: Match) -> str:
    if match.start:
        return "Open the ringed cell first. Hints need a number to work from."
    is_safe = match.settings.no_guess or match.settings.rules.first_click != "any"
    odds = "The first click is safe" if is_safe and not match.layout else "All are equally risky"
    return f"Open any cell. {odds}, and hints need a number to work from."


def spoken(cell: Cell) -> str:
    """As the cells' screen-reader labels have it."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def percents(view: list[str], mines: int) -> tuple[Percents | None, str]:
    """The odds to show, or else why there are none. Only a certainty shows as 0 or 100."""
    # Marks change no odds, so making one needs no new count.
    return _percents(tuple(line.replace("F", "#").replace("?", "#") for line in view), mines)


@lru_cache(maxsize=8)
def _percents(view: tuple[str, ...], mines: int) -> tuple[Percents | None, str]:
    try:
        with _refusals():
            chances = solver.probabilities(view, mines)
    except PlayError as error:
        return None, f"No odds: {error}"
    return [[None if chance is None else _percent(chance) for chance in row] for row in chances], ""


def _percent(chance: float) -> int:
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
