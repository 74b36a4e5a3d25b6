"""Cases that play a game, with their picture and symptoms."""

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


def symbol_pairs(trial: Trial) -> set[tuple[str, str]]:
    """(theirs, the right one) for each cell where the two views differ."""
    pairs = zip("".join(trial.actual[0]), "".join(trial.expected[0]), strict=True)
    return {(theirs, ours) for theirs, ours in pairs if theirs != ours}


def opens_too_many(trial: Trial) -> bool:
    return any(theirs in OPEN and ours not in OPEN for theirs, ours in symbol_pairs(trial))


def opens_too_few(trial: Trial) -> bool:
    return any(theirs not in OPEN and ours in OPEN for theirs, ours in symbol_pairs(trial))
