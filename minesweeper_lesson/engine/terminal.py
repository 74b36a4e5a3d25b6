"""A small text front end. It also makes a learner's module a program of its own."""

from .classic import Game
from .moves import make_move
from .states import State


def print_game(game: Game) -> None:
    """Print the view, with row and column numbers."""
    print("  ", *[f"{col:2}" for col in range(game.cols)])
    for row, line in enumerate(game.view()):
        print(f"{row:2}", *[f"{symbol:>2}" for symbol in line])
    print("Mines left:", game.mines_left)


def play_in_terminal(game: Game) -> None:
    """Ask for moves until the game ends or the player leaves."""
    print_game(game)
    while game.state in (State.READY, State.PLAYING):
        try:
            words = (
                input("ROW COL opens or chords, m ROW COL marks, q quits: ")
                .lower()
                .replace(",", " ")
                .split()
            )
        except (EOFError, KeyboardInterrupt):
            return
        if words == ["q"]:
            return
        mode = "mark" if words[:1] == ["m"] else "reveal"
        try:
            row, col = [int(word) for word in (words[1:] if mode == "mark" else words)]
            make_move(game, row, col, mode)
        except (ValueError, IndexError):
            print(f"Type a row from 0 to {game.rows - 1} and a column from 0 to {game.cols - 1}.")
        else:
            print_game(game)
    print("You won." if game.state == State.WON else "You opened a mine.")
