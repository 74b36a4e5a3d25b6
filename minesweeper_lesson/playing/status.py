"""The sentences that say where a game stands. Each is worked out anew, so none can be stale."""

from dataclasses import asdict

from ..engine import State
from ..language import _
from .advice import spoken
from .controller import Controller
from .match import Match
from .settings import Settings

_RULES: dict[tuple[str, object], str] = {
    ("first_click", "opening"): "the first click opens an area",
    ("first_click", "safe"): "the first click is safe",
    ("first_click", "any"): "the first click may be a mine",
    ("question_marks", True): "there are question marks",
    ("question_marks", False): "there are no question marks",
    ("win_needs_flags", True): "a win needs all flags",
    ("win_needs_flags", False): "a win needs no flags",
    ("no_guess", True): "the mines are laid for no guessing",
    ("no_guess", False): "you may need to guess",
}


def news_of(controller: Controller) -> str:
    """What the player must not miss, or ""."""
    match = controller.match
    if controller.drawer == "replay":
        return ""
    if controller.hint:
        return controller.hint.explain(spoken)
    if match.is_over:
        return _victory(controller) if match.state == State.WON else "You opened a mine."
    if match.settings.rules.win_needs_flags and _is_cleared(match):
        left = match.game.mines_left
        return f"Every safe cell is open, but a win needs all flags. Mines left to flag: {left}."
    return ""


def _victory(controller: Controller) -> str:
    match, win = controller.match, controller.wins.of.get(controller.match)
    words = f"You won in {match.seconds:.1f} seconds."
    words += f" 3BV: {match.bbbv}." if match.bbbv else ""
    if match.unranked:
        return f"{words} Not ranked, because {match.unranked}."
    if not (win and win.place):
        return words
    if win.name:
        whose = _("The name on it is {name}.").format(name=win.name)
    else:
        whose = _("You can name it under Best times.")
    return f"{words} Place {win.place} for {win.league}. {whose}"


def advice_for(controller: Controller) -> str:
    match, needs_flags = controller.match, controller.match.settings.rules.win_needs_flags
    if controller.drawer == "replay":
        return "This is a replay. Close it to return to the game."
    if match.start and match.state == State.READY:
        return "This board is known. The ring shows where it was first opened."
    if controller.xray and match.layout is None:
        return "X-ray shows the mines once the first click has laid them."
    if controller.odds and match.state == State.READY:
        return "The odds appear after the first click."
    if controller.odds:
        return "Each covered cell shows its chance of being a mine, in percent."
    goal = f"Open every cell that has no mine{', and flag every mine' if needs_flags else ''}."
    return f"{goal} You never need to guess." if _needs_no_guess(match) else goal


def _is_cleared(match: Match) -> bool:
    return sum(map("".join(match.view).count, "#F?")) == match.settings.mines


def _needs_no_guess(match: Match) -> bool:
    """The promise holds only from the cell that the board was laid for."""
    opened = ((row, col) for kind, row, col in match.moves if kind == "reveal")
    return match.settings.no_guess and next(opened, match.start) == match.start


def other_rules(controller: Controller) -> str:
    """How this game differs from what the options show, or ""."""
    settings = controller.match.settings
    chosen = _options(controller.with_chosen_rules(settings))
    different = [_RULES[option] for option in _options(settings) if option not in chosen]
    if not different:
        return ""
    return f"Your rules apply from the next game. In this one, {' and '.join(different)}."


def _options(settings: Settings) -> list[tuple[str, object]]:
    return [*asdict(settings.rules).items(), ("no_guess", settings.no_guess)]


def summary(match: Match) -> str:
    settings, moves = match.settings, len(match.moves)
    size = f"{settings.rows} x {settings.cols}" if settings.preset == "custom" else settings.preset
    state = match.state.value if match.is_over else "unfinished"
    return f"{size}, {moves} move{'' if moves == 1 else 's'}, {state}"
