"""The tests that lesson 09 writes. Each takes the Game class that it is to test."""

from typing import Any

from ...engine.states import State


def test_marks(Game: Any) -> None:
    """Raise AssertionError if this Game class breaks one of the rules for marks."""
    game = Game.from_layout([".*."])
    game.mark(0, 0)
    game.reveal(0, 0)
    assert game.view() == ["F##"]  # A flag protects its cell.
    game.mark(0, 0)
    assert game.mines_left == 1  # A question mark is no flag.
    game.mark(0, 0)
    assert game.view() == ["###"]  # The third mark clears the cell.
    game.reveal(0, 0)
    game.mark(0, 0)
    assert game.mines_left == 1  # An open cell cannot be marked.


def test_moves(Game: Any) -> None:
    """Raise AssertionError if this Game class breaks one of the rules for moves."""
    game = Game.from_layout(["*.*."])
    game.reveal(0, 1)
    assert game.view() == ["#2##"]  # Both mines count, and one safe cell is left.
    game.chord(0, 1)
    assert game.state == State.PLAYING  # A chord needs its flags.
    game.reveal(0, 0)
    assert game.state == State.LOST  # A mine loses, even with one safe cell left.
    game.reveal(0, 3)
    assert game.view() == ["X2*#"]  # Nothing changes after the end.

    game = Game.from_layout(["*....."])
    game.mark(0, 1)
    game.reveal(0, 5)
    assert game.view() == ["#F0000"]  # The flood goes far, but not onto the flag.

    for seed in range(10):
        game = Game(3, 3, 8, seed=seed)
        game.reveal(0, 0)
        assert game.state == State.WON  # The first click is safe.
