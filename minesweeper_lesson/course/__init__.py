"""What a learner calls in a notebook. It joins the checker, the workspace and the widgets."""

from .boards import show_board, show_game
from .checks import check
from .demos import chart, draw, draw_machine, flood_cost, step_through, walk_through
from .help import hint, solution
from .loading import load_my_work
from .methods import add_method
from .questions import question
from .report import progress
from .starters import starter

__all__ = [
    "add_method",
    "chart",
    "check",
    "draw",
    "draw_machine",
    "flood_cost",
    "hint",
    "load_my_work",
    "progress",
    "question",
    "show_board",
    "show_game",
    "solution",
    "starter",
    "step_through",
    "walk_through",
]
