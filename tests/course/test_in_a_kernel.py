"""What only a real kernel can show."""

from minesweeper_lesson.workspace.editions import read_notebook

from ..helpers import run_in_kernel
from .answers import NEIGHBORS_WITH_HELPERS

_TOOLS = "from minesweeper_lesson import check"


def test_the_final_board_calls_the_learners_own_neighbors(workspace):
    assert "Saved" in run_in_kernel(
        workspace.root, _TOOLS, NEIGHBORS_WITH_HELPERS, "check(neighbors)"
    )
    cells = read_notebook(workspace.root / "08_the_board.ipynb").cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    finale = next(i for i, source in enumerate(sources) if "show_board(my.Board" in source)
    click = """
        frame = _
        my.CALLS["neighbors"] = False
        frame.board.buttons[4][4].click()
        print(my.CALLS, frame.board.game.view()[4][4])
    """
    assert run_in_kernel(workspace.root, *sources[: finale + 1], click) == "{'neighbors': True} 0\n"


def test_the_kernel_outlives_exit_input_and_floods(workspace):
    bodies = ["exit()", "input()", "while True: display(row)", "return in_bounds(row, col, 1, 1)"]
    cells = [
        f"def in_bounds(row, col, rows, cols):\n    {body}\nseen.append(check(in_bounds).mistake)"
        for body in bodies
    ]
    shown = run_in_kernel(workspace.root, f"{_TOOLS}\nseen = []", *cells, "print(*seen)")
    assert shown == "calls-exit asks-for-input never-ends runaway-recursion\n"


def test_a_verdict_shows_once_wherever_check_stands_in_the_cell(workspace):
    answer = "%time x = 1\ndef count_safe_cells(r, c, m):\n    display(r)\n    return r * c - m\n"
    for ending in ["check(count_safe_cells)", "check(count_safe_cells)\nx = 2"]:
        shown = run_in_kernel(workspace.root, _TOOLS, answer + ending)
        assert shown.count("count_safe_cells: passed") == shown.count("Saved") == 1
