"""Cases that play a game, with their picture."""

from typing import Any

from ...authoring import Case, Trial, script
from ...checking.verdict import Cells
from ...render.picture import cells_of

SEEN = "game.view(), game.state, game.mines_left"
OPEN = "012345678X"
ROOMY_LAYOUTS = [
    [".*....*", "...*...", "*.....*", "..*....", "....*.."],
    ["..*..", "....*", ".*...", "...*.", "*....", "..*..", "....*"],
]


def played(topic: str, layout: str, moves: str, seen: str = SEEN) -> Case:
    """A space separates the rows, and a semicolon the moves."""
    lines = [f"game.{move.strip()}" for move in moves.split(";") if move]
    return script(topic, "\n".join([f"game = Game.from_layout({layout.split()})", *lines, seen]))


def game_picture(trial: Trial, seen: Any) -> Cells:
    return cells_of(seen[0])
