"""The capstone: a whole game from a specification."""

from .board import FLOOD_BOARD
from .engine import FLOOD_IT

CHALLENGES = [FLOOD_IT, FLOOD_BOARD]
