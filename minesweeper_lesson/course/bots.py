"""Watching and racing the bot of lesson 10."""

from ..lessons.l10_a_solver.bot_games import watch_bot, win_rates

__all__ = ["watch_bot", "win_rates"]
