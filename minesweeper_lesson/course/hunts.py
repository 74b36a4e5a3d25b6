"""The broken games of lesson 09."""

from ..lessons.l09_debugging.broken_games import broken_game, try_clicks

__all__ = ["broken_game", "try_clicks"]
