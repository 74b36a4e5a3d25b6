from math import isnan

import pytest

from minesweeper_lesson.course import demos, draw, draw_machine, flood_cost, step_through
from minesweeper_lesson.engine import flood
from minesweeper_lesson.lessons.l03_recursion.answers import reveal_recursive
from minesweeper_lesson.lessons.l04_explicit_stack.answers import reveal_with_queue

from ..helpers import run_cells

_RIGHTWARD = """
def reveal_recursive(numbers, row, col, revealed, flags):
    def visit(cell):
        revealed.add(cell)
        if cell[1] < LAST:
            visit((0, cell[1] + 1))
    visit((row, col))
"""


def captions(stepper):
    found = []
    for index in range(1, stepper.slider.max + 1):
        stepper.slider.value = index
        found.append(stepper.picture.value.split(">", 1)[1].split("<")[0])
    return found


def test_the_stepper_shows_the_learners_own_calls():
    stepper = step_through(run_cells("LAST = 1", _RIGHTWARD)["reveal_recursive"], "...", 0, 0)
    assert captions(stepper) == [
        "A call starts for (0, 0).",
        "Open (0, 0).",
        "A call starts for (0, 1).",
        "Open (0, 1).",
        "The call for (0, 1) returns.",
        "The call for (0, 0) returns.",
    ]


def test_the_stepper_tells_a_stack_from_a_queue():
    def taken(function):
        return [c for c in captions(step_through(function, "...", 0, 1)) if c.startswith("Take")]

    assert taken(flood.reveal_with_stack) == ["Take (0, 1).", "Take (0, 2).", "Take (0, 0)."]
    assert taken(reveal_with_queue) == ["Take (0, 1).", "Take (0, 0).", "Take (0, 2)."]


def test_the_demos_survive_a_flood_that_never_stops():
    runaway = run_cells("LAST = 10**9", _RIGHTWARD)["reveal_recursive"]
    assert "RecursionError" in step_through(runaway, "...", 0, 0).children[-1].value
    assert isnan(flood_cost(runaway, [2])[0])


def test_flood_cost_measures_depth_and_waiting_cells():
    assert flood_cost(reveal_recursive, [1, 2]) == [1, 5]
    assert flood_cost(reveal_with_queue, [2, 10]) == [3, 19]


def test_the_diagram_is_drawn_from_the_learners_function(monkeypatch):
    shown = []
    monkeypatch.setattr(demos, "display", lambda data, raw: shown.append(data["text/vnd.mermaid"]))
    draw_machine(run_cells("def next_mark(mark): return Mark.FLAG")["next_mark"])
    assert "QUESTION -- mark --> FLAG" in shown[0]


def test_draw_marks_cells_and_refuses_what_is_no_grid():
    assert str(draw(["1#"], mark=[(0, 1)])).split("\n") == ["    0  1", " 0  1 [#]"]
    assert "Finish the exercise" in str(draw(None))
    with pytest.raises(TypeError, match="list of rows"):
        draw([1, 2])
