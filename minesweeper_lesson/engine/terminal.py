"""The game in a terminal. Lesson 11 builds it, and it makes a learner's module a program."""

from collections.abc import Callable

from .classic import Game
from .grid import in_bounds
from .moves import make_move
from .states import State


def print_game(game: Game) -> None:
    """Print the view, with row and column numbers."""
    print("  ", *[f"{col:2}" for col in range(game.cols)])
    for row, line in enumerate(game.view()):
        print(f"{row:2}", *[f"{symbol:>2}" for symbol in line])
    print("Mines left:", game.mines_left)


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
        if move is not None and in_bounds(move[0], move[1], game.rows, game.cols):
            row, col, mode = move
            make_move(game, row, col, mode)
            print_game(game)
        else:
            print(f"Type a row from 0 to {game.rows - 1} and a column from 0 to {game.cols - 1}.")


def read_line(question: str = "") -> str:
    """Return what the player types next. Ctrl+C and the end of the input count as q."""
    try:
        text = input("ROW COL opens or chords, m ROW COL marks, q quits: ")
    except (EOFError, KeyboardInterrupt):
        return "q"
    return text.lower().replace(",", " ").strip()


def play_in_terminal(game: Game) -> None:
    """Play at the keyboard, and say how the game ended."""
    play_text(game, read_line)
    if game.state in (State.WON, State.LOST):
        print("You won." if game.state == State.WON else "You opened a mine.")
