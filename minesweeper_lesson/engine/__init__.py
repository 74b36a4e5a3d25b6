"""The rules of Minesweeper, in the standard library alone.

Most functions here are also the reference answers to the exercises, and learners read them.
"""

from .game import Game
from .rules import PRESETS, Rules
from .states import State

__all__ = ["PRESETS", "Game", "Rules", "State"]
