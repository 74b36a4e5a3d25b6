"""A picture of the candidate's board, a few moves into a game."""

import re
from dataclasses import dataclass, field

from ..running.player import PORTRAIT_AFTER
from .watching import Watched

# As JupyterLab's light theme paints a Button's styles.
_STYLES = {
    "primary": "#1976d2",
    "success": "#388e3c",
    "info": "#0097a7",
    "warning": "#f57c00",
    "danger": "#d32f2f",
}
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+|(rgb|hsl)a?\([\d\s.,%]+\)")


@dataclass(frozen=True)
class Tile:
    label: str
    color: str = ""
    text_color: str = ""
    is_disabled: bool = False


@dataclass(frozen=True)
class Portrait:
    columns: int
    cells: list[Tile]
    is_of_buttons: bool = False  # or else of what view() returned
    labels: list[str] = field(default_factory=list)
    toggles: list[str] = field(default_factory=list)


def portrait_of(game: Watched) -> Portrait | None:
    if seen := game.portrait:
        cells = [_tile(*map(str, look)) for look in seen["cells"]]
        labels, toggles = [*map(str, seen["labels"])], [*map(str, seen["toggles"])]
        return Portrait(min(int(seen["columns"]), len(cells)), cells, True, labels, toggles)
    if game.frames:
        view = game.frames[: PORTRAIT_AFTER + 1][-1].view
        return Portrait(game.board.cols, [Tile(sign) for row in view for sign in row])
    return None


def _tile(label: str, color: str, text_color: str, disabled: str) -> Tile:
    text_color = text_color or "white" * (color in _STYLES)
    return Tile(label, _color(_STYLES.get(color, color)), _color(text_color), bool(disabled))


def _color(text: str) -> str:
    """It goes into a style sheet, and the candidate chose it."""
    return text if _COLOR.fullmatch(text) else ""
