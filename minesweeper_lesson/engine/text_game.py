"""The text front end that lesson 11 builds. It uses the engine as the board does."""

from collections.abc import Callable

from .classic import Game
from .grid import in_bounds
from .moves import make_move
from .states import State
from .terminal import print_game


def parse_move(text: str) -> tuple[int, int, str] | None:
    """Return (row, col, mode) for "ROW COL" or "m ROW COL", and None for any other text."""
    words = text.lower().split()
    mode = "reveal"
    if len(words) == 3 and words[0] == "m":
        mode = "mark"
    elif len(words) != 2:
        return None
    try:
        return int(words[-2]), int(words[-1]), mode
    except ValueError:
        return None


def play_text(game: Game, ask: Callable[[str], str]) -> None:
    """Play the game in text until it ends or the player types q. ask(question) gives one line."""
    print_game(game)
    while game.state in (State.READY, State.PLAYING):
        text = ask("Your move: ")
        if text == "q":
            return
        move = parse_move(text)
        if move is None:
            print("Type ROW COL to open, m ROW COL to mark, or q to quit.")
            continue
        row, col, mode = move
        if in_bounds(row, col, game.rows, game.cols):
            make_move(game, row, col, mode)
            print_game(game)
        else:
            print("That cell is not on the board.")
