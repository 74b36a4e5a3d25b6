"""What a learner calls in a notebook. It joins the checker, the workspace and the widgets."""

from ..widgets.frame import show_board
from .checks import check
from .demos import draw, draw_machine, flood_cost, step_through
from .help import hint, solution
from .loading import load_my_work
from .questions import question
from .report import progress
from .starters import starter

__all__ = [
    "check",
    "draw",
    "draw_machine",
    "flood_cost",
    "hint",
    "load_my_work",
    "progress",
    "question",
    "show_board",
    "solution",
    "starter",
    "step_through",
]
