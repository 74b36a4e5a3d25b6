"""From a player's input to a move."""

from .classic import Game


def make_move(game: Game, row: int, col: int, mode: str) -> None:
    """In mode "mark", mark the cell. In mode "reveal", chord if it is open and reveal if not."""
    if mode == "mark":
        game.mark(row, col)
    elif game.view()[row][col].isdigit():
        game.chord(row, col)
    else:
        game.reveal(row, col)
