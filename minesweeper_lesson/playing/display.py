"""What the browser is told about a controller. This is the only way that mines can reach it."""

from dataclasses import asdict
from typing import Any

from ..engine import PRESETS, State
from .advice import Percents, percents, spoken
from .controller import Controller
from .match import view_of


def display_of(controller: Controller) -> tuple[dict[str, Any], dict[str, Any]]:
    """(for the cells, for the controls). Only the one that changes is sent."""
    match = controller.match
    replaying = controller.drawer == "replay"
    game = match.game_at(controller.step) if replaying else match.game
    view = view_of(game) if replaying else match.view
    odds, no_odds = _odds(controller, view)
    hint = None if replaying else controller.hint
    board = {
        "view": view,
        "odds": odds,
        "hint": hint and {"kind": hint.kind, "clues": hint.clues, "involved": hint.involved},
        "state": match.state.value,
        "xray": match.layout if controller.xray else None,
        "spot": _spot(controller),
        "move": None if replaying else controller.last_move,
        "sound": controller.sound,
    }
    return board, _controls(controller) | {
        "mines_left": int(game.mines_left),
        "notice": controller.notice or no_odds,
        "status": hint.explain(spoken) if hint else controller.result or _advice(controller),
    }


def _odds(controller: Controller, view: list[str]) -> tuple[Percents | None, str]:
    """The first click has rules of its own, and a lost board shows its mines."""
    symbols = set("".join(view)) if controller.odds else set()
    if not symbols & set("012345678") or symbols & set("X*!"):
        return None, ""
    return percents(tuple(view), controller.match.settings.mines)


def _spot(controller: Controller) -> list[int] | None:
    """A cell to point at: the replay's move, a hint's, or where a known board was first opened."""
    match = controller.match
    if controller.drawer == "replay":
        return list(match.moves[controller.step - 1][1:]) if controller.step else None
    if controller.hint:
        return list(controller.hint.cell)
    return list(match.start) if match.start and match.state == State.READY else None


def _controls(controller: Controller) -> dict[str, Any]:
    match, settings = controller.match, controller.match.settings
    chosen = ("flag_mode", "xray", "odds", "sound", "look", "name", "drawer")
    can = match.can | ({"history"} if match.has_history else set())
    return {
        **{name: getattr(controller, name) for name in chosen},
        **controller.contents,
        "form": {"rows": settings.rows, "cols": settings.cols, "mines": settings.mines}
        | {"no_guess": settings.no_guess, **asdict(settings.rules)},
        "preset": settings.preset,
        "presets": list(PRESETS),
        "can": sorted(can),
        "moved": bool(match.moves),
        "replay": [controller.step, len(match.moves)] if controller.drawer == "replay" else None,
        "state": match.state.value,
    }


def _advice(controller: Controller) -> str:
    match = controller.match
    if match.start and match.state == State.READY:
        return "This board is known. The ring shows where it was first opened."
    if controller.xray and match.layout is None:
        return "X-ray shows the mines once the first click has laid them."
    if controller.odds and match.state == State.READY:
        return "The odds appear after the first click."
    if controller.odds:
        return "Each covered cell shows its chance of being a mine, in percent."
    if match.settings.no_guess:
        return "Open every cell that has no mine. You never need to guess."
    return "Open every cell that has no mine."
