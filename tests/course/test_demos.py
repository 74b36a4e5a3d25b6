from math import isnan

import pytest

from minesweeper_lesson.course import draw, draw_machine, flood_cost, step_through
from minesweeper_lesson.engine import flood
from minesweeper_lesson.engine.states import State, next_state
from minesweeper_lesson.lessons.l03_recursion.answers import reveal_recursive
from minesweeper_lesson.lessons.l04_explicit_stack.answers import reveal_with_queue
from minesweeper_lesson.render.message import Displayed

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


@pytest.fixture
def diagram_of(monkeypatch):
    shown = []
    monkeypatch.setattr(Displayed, "show", lambda self: shown.append(str(self)))
    return lambda machine: draw_machine(machine) or shown.pop().split("\n")


def test_the_diagram_is_drawn_from_the_learners_function(diagram_of):
    mine = run_cells("def next_mark(mark): return 7 if mark == Mark.NONE else 'F'")["next_mark"]
    assert diagram_of(mine) == [
        "From NONE, mark leads to 7.",
        "From FLAG, mark leads to FLAG.",
        "From QUESTION, mark leads to FLAG.",
        "No arrow leaves 7.",
    ]
    assert diagram_of(next_state)[-3:] == [
        "From PLAYING, HIT_MINE leads to LOST.",
        "No arrow leaves WON.",
        "No arrow leaves LOST.",
    ]


def test_the_diagram_is_drawn_from_a_table(diagram_of):
    table = {(State.WON, "again"): State.READY, (State.READY, 1): State.READY}
    assert diagram_of(table) == ["From WON, again leads to READY.", "From READY, 1 leads to READY."]
    assert diagram_of({"a": "b", "b": "a"}) == ["a leads to b.", "b leads to a."]
    assert diagram_of({})[0] == diagram_of(None)[0] == "Nothing to draw yet"
    for wrong, words in [([1], "needs a table"), ({(1, 2, 3): 4}, "is a pair")]:
        with pytest.raises(TypeError, match=words):
            draw_machine(wrong)
    with pytest.raises(ValueError, match="at most 20 states"):
        draw_machine({n: n + 1 for n in range(20)})


def test_draw_marks_cells_and_refuses_what_is_no_grid():
    assert str(draw(["1#"], mark=[(0, 1)])).split("\n") == ["    0  1", " 0  1 [#]"]
    assert "Finish the exercise" in str(draw(None))
    with pytest.raises(TypeError, match="list of rows"):
        draw([1, 2])
