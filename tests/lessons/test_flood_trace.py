"""What the flood's stepper says of the waiting cells is true, however the flood keeps them."""

from math import isnan

import pytest

from minesweeper_lesson.course import flood_cost, step_through
from minesweeper_lesson.engine.grid import make_grid
from minesweeper_lesson.lessons.shared.flood_trace import UNTOLD, trace_flood

from ..helpers import COURSE, run_cells
from .answers import read_corpus

_FLOODS = [
    answer
    for answer in read_corpus()
    if answer.right and answer.exercise.startswith(("reveal_with", "reveal_recursive"))
]
_ITERATORS = "frames = [iter("  # Its cells are hidden in iterators.


def flood_of(source, name="flood"):
    return run_cells(source, namespace={**COURSE.library.values, "__name__": "__main__"})[name]


@pytest.mark.slow
@pytest.mark.parametrize("answer", [a for a in _FLOODS if _ITERATORS not in a.source])
def test_every_right_flood_is_followed(answer):
    trace = trace_flood(flood_of(answer.source, answer.exercise), make_grid(2, 5, 0), 0, 1)
    board = {(row, col) for row in range(2) for col in range(5)}
    waited = {cell for step in trace.steps for cell in step.waiting}
    assert trace.title and trace.of_calls == (answer.exercise == "reveal_recursive")
    assert waited >= board or (waited == {None} and "wave" in answer.source)
    assert (trace.steps[-1].revealed, trace.steps[-1].waiting) == (board, ())
    assert trace.peak == max(len(step.waiting) for step in trace.steps) > 2


_LOOP = """
def flood(numbers, row, col, revealed, flags):
    revealed.add((row, col))
    todo, later, at = [(row, col)], [], 0
    {}
        {}
        for other in cells_to_visit(numbers, *cell, revealed, flags):
            revealed.add(other)
            {}.append(other)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("loop", "take", "into", "most"),
    [
        ("while todo:", "cell = todo.pop()", "todo", 44),
        ("while todo:", "cell, todo = todo[-1], todo[:-1]", "todo", 44),
        ("while todo:", "cell, *todo = todo", "todo", 19),
        ("for cell in todo:", "pass", "todo", 19),
        ("while at < len(todo):", "cell, at = todo[at], at + 1", "todo", 19),
        (
            "while todo or later:",
            "todo, later = (todo, later) if todo else (later, []); cell = todo.pop(0)",
            "later",
            19,
        ),
    ],
)
def test_the_cost_depends_on_the_order_and_not_on_the_style(loop, take, into, most):
    assert flood_cost(flood_of(_LOOP.format(loop, take, into)), [2, 10]) == [3, most]


def test_where_the_waiting_cells_cannot_be_told_none_are_drawn():
    flood = flood_of(next(a.source for a in _FLOODS if _ITERATORS in a.source), "reveal_with_stack")
    stepper = step_through(flood, "...", 0, 0)
    assert UNTOLD in stepper.children[-1].value
    stepper.slider.value = 2
    assert "Open (0, 1)." in stepper.picture.value and "wait" not in stepper.picture.value
    assert isnan(flood_cost(flood, [3])[0])
