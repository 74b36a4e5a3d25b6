"""Lesson 09: debugging and testing. A hunt's starter is its reference with a bug put in."""

from .board_hunts import CELL_COLOR, LAY_OUT
from .engine_hunts import CHOOSE_MINES, IS_CLEARED, MINES_TO_FIND, OPEN_AREA
from .scoring import TEST_MARKS, TEST_MOVES

OPTIONAL = True
EXERCISES = [
    *[CHOOSE_MINES, OPEN_AREA, MINES_TO_FIND, IS_CLEARED, LAY_OUT, CELL_COLOR],
    *[TEST_MARKS, TEST_MOVES],
]
