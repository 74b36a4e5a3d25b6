"""What IPython does to a cell before Python sees it does not mislead the help."""

import pytest

from ..helpers import run_in_kernel

_FIRST_CELL = """
from minesweeper_lesson import check
from minesweeper_lesson.course import load_my_work
my = load_my_work()
"""


@pytest.mark.slow
def test_a_silent_habit_is_told_once_and_before_the_cell_runs(workspace):
    shown = run_in_kernel(workspace.root, _FIRST_CELL, _FIRST_CELL, "i = 0\n++i\nprint('ran')")
    assert shown == "`++i` does not change `i` in Python. Write `i += 1`.\nran\n"


@pytest.mark.slow
def test_a_remark_counts_the_blank_lines_that_start_a_cell(workspace):
    cell = "\n\ndef count_safe_cells(r, c, m):\n    return r * c - m;\n"
    run = f"_ = get_ipython().run_cell({cell!r}, store_history=True)"
    shown = run_in_kernel(workspace.root, _FIRST_CELL, run, "check(count_safe_cells)")
    assert "Style, line 4, in `count_safe_cells`: `return r * c - m;`" in shown
