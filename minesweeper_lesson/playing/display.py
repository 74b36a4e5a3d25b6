"""What the browser is told about a controller. This is the only way that mines can reach it."""

from dataclasses import asdict
from typing import Any

from ..engine import PRESETS, State
from .controller import Controller
from .match import view_of


def display_of(controller: Controller) -> tuple[dict[str, Any], dict[str, Any]]:
    """(for the cells, for the controls). Only the one that changes is sent."""
    match = controller.match
    replaying = controller.drawer == "replay"
    game = match.game_at(controller.step) if replaying else match.game
    board = {
        "view": view_of(game) if replaying else match.view,
        "state": match.state.value,
        "xray": match.layout if controller.xray else None,
        "spot": _spot(controller),
        "move": None if replaying else controller.last_move,
        "sound": controller.sound,
    }
    return board, {**_controls(controller), "mines_left": int(game.mines_left)}


def _spot(controller: Controller) -> list[int] | None:
    """A cell to point at: the replay's move, or where a known board was first opened."""
    match = controller.match
    if controller.drawer == "replay":
        return list(match.moves[controller.step - 1][1:]) if controller.step else None
    return list(match.start) if match.start and match.state == State.READY else None


def _controls(controller: Controller) -> dict[str, Any]:
    match, settings = controller.match, controller.match.settings
    chosen = ("flag_mode", "xray", "sound", "look", "name", "drawer", "notice")
    can = match.can | ({"history"} if match.has_history else set())
    return {
        **{name: getattr(controller, name) for name in chosen},
        **controller.contents,
        "form": {"rows": settings.rows, "cols": settings.cols, "mines": settings.mines}
        | asdict(settings.rules),
        "preset": settings.preset,
        "presets": list(PRESETS),
        "can": sorted(can),
        "moved": bool(match.moves),
        "replay": [controller.step, len(match.moves)] if controller.drawer == "replay" else None,
        "state": match.state.value,
        "status": controller.result or _advice(controller),
    }


def _advice(controller: Controller) -> str:
    match = controller.match
    if match.start and match.state == State.READY:
        return "This board is known. The ring shows where it was first opened."
    if controller.xray and match.layout is None:
        return "X-ray shows the mines once the first click has laid them."
    return "Open every cell that has no mine."
