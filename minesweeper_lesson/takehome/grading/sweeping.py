"""Finding the mines of a seeded game as a player could: by stepping on them, and starting again."""

from collections.abc import Callable

from ...engine.grid import Cell
from .watching import DIGITS, Watched


def sweep(open_cells: Callable[[list[Cell]], Watched], cells: list[Cell]) -> list[Watched]:
    """Games of one seed, each on the cells still unknown. The last may have stopped with an error.

    There are none if the seed does not give the same game twice.
    """
    games = [open_cells(cells)]
    if games[0].frames != open_cells(cells).frames:
        return []
    while True:
        moves = games[-1].frames[1:]
        # At its end, a game may uncover everything.
        numbers = [frame.showing(DIGITS) for frame in moves if frame.state == "playing"]
        known = {frame.cell for frame in moves}.union(*numbers)
        unknown = [cell for cell in cells if cell not in known]
        if not unknown or unknown == cells:
            return games
        cells = unknown
        games.append(open_cells(cells))


def exploded_in(games: list[Watched]) -> list[Cell]:
    """The cells that showed a mine, or ended the game, when they were clicked."""
    moves = [frame for game in games for frame in game.frames[1:]]
    return sorted({m.cell for m in moves if m.state == "lost" or m.cell in m.showing("X")})
