"""Stepping through a failing case."""

import html
import re
from ast import literal_eval

import pytest

from minesweeper_lesson import check
from minesweeper_lesson.authoring import Exercise
from minesweeper_lesson.checking.judge import judge
from minesweeper_lesson.course import load_my_work, walk_through
from minesweeper_lesson.guard.fault import Place
from minesweeper_lesson.render.picture import cells_of
from minesweeper_lesson.widgets.feedback import Feedback
from minesweeper_lesson.widgets.recording import MOST_MOMENTS

from ..helpers import COURSE, run_cells
from ..lessons.answers import read_corpus


def evens(n):
    return [secret for secret in range(n) if secret % 2 == 0]


def judged(answer, case):
    """With no cause, so that the tests do not depend on the diagnosis, or wait for it."""
    return Feedback.of(judge(Exercise(evens, [case]), answer, explain=lambda: False))


def failed(source, case="evens(4)"):
    return judged(run_cells(source)["evens"], case)


def now(walk):
    return walk.moments[walk.slider.value]


def words(widget):
    return html.unescape(re.sub("<[^>]*>", "", widget.value))


_KEEPS_ALL = """
def evens(n):
    found = []
    for i in range(n):
        print("<at>", i)
        found.append(i)
    return found
"""


def test_it_starts_before_the_first_wrong_item_and_goes_both_ways():
    verdict = failed(_KEEPS_ALL)
    assert ".step_through()" in str(verdict)
    walk = verdict.step_through()
    back, forward, *_ = walk.children[1].children
    assert now(walk).place.text == "found.append(i)"
    assert now(walk).variables == {"n": "4", "found": "[0]", "i": "1"}
    assert "<at> 0\n<at> 1" in words(walk.picture) and "<at>" not in walk.picture.value
    forward.click()
    assert "found = [0, 1]" in words(walk.picture)
    back.click()
    assert "found = [0]" in words(walk.picture)
    assert walk.moments[-1].caption == "`evens` returns `[0, 1, 2, 3]`."


@pytest.mark.parametrize("visit", [2, 1500])
def test_it_starts_at_the_run_of_the_line_that_the_cause_names(visit):
    answer = run_cells(_KEEPS_ALL)["evens"]
    verdict = judged(answer, "evens(2000)")
    verdict.place, verdict.visit = Place("evens", "", 5, "", answer.__code__.co_filename), visit
    moment = now(verdict.step_through())
    assert (moment.place.number, moment.variables["i"]) == (5, str(visit))


def test_any_item_is_wrong_where_none_is_expected():
    walk = failed("def evens(n):\n    found = []\n    found += [n]\n    return found", "evens(0)")
    assert now(walk.step_through()).place.number == 3


def test_it_starts_at_the_error_that_was_not_caught_however_late():
    source = """
        def half(i):
            return 1 // (900 - i)
        def evens(n):
            try:
                int("x")
            except ValueError:
                pass
            for i in range(n):
                half(i)
    """
    walk = failed(source, "evens(1000)").step_through()
    assert now(walk).caption.startswith("Line 2 raises `ZeroDivisionError")
    assert now(walk).calls == ["evens, at line 9, n = 1000"]
    assert "raises" in walk.moments[-1].caption  # It never returned.


def test_an_endless_loop_starts_at_its_first_repeat_even_if_it_catches_everything():
    source = """
        def evens(n):
            i = 0
            while i < n:
                try:
                    i = min(i + 1, 2)
                except:
                    pass
    """
    walk = failed(source).step_through()
    assert (now(walk).place.number, now(walk).variables["i"]) == (3, "2")
    assert "as they did at step 7" in words(walk.children[0])
    assert len(walk.moments) == MOST_MOMENTS


def test_runaway_recursion_starts_at_the_first_call_that_repeats():
    walk = failed("def evens(n):\n    return evens(7 - n)").step_through()
    assert now(walk).variables == {"n": "3"}
    assert [call[-1] for call in now(walk).calls] == ["4", "3", "4"]


def test_objects_closures_and_globals_are_shown_and_no_repr_of_theirs_runs():
    source = """
        LIMIT = 3
        class Bag:
            def __repr__(self):
                while True:
                    pass
        def evens(n):
            bag = Bag()
            bag.items = [Bag()]
            def inner():
                return [n, bag.items, LIMIT][0]
            return inner()
    """
    inner = next(m for m in failed(source).step_through().moments if m.calls)
    assert inner.variables == {"n": "4", "bag.items": "[Bag(...)]", "LIMIT (global)": "3"}


def test_the_reference_is_never_shown_even_if_the_answer_calls_it():
    answer = run_cells("def evens(n):\n    return right(n)[1:]", namespace={"right": evens})
    walk = judged(answer["evens"], "evens(4)").step_through()
    assert {moment.place.text for moment in walk.moments} == {"return right(n)[1:]"}


@pytest.mark.slow
def test_the_board_follows_the_variables():
    source = """
        def reveal_recursive(numbers, row, col, seen, flags):
            seen.add((row, col))
    """
    walk = check(run_cells(source)["reveal_recursive"]).step_through()
    first, last = (moment.pictures[0] for moment in walk.moments)
    numbers = literal_eval(walk.moments[0].variables["numbers"])
    assert (first.cells, first.marked) == (cells_of(numbers), set())
    assert (last.cells, last.marked) == (first.cells, {(0, 0)})


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("def evens(n): return [0, 2]", "This answer passed"),
        ("def evens(n): pass", "No case was run"),
        ("def evens(): return 1", "No line of your code ran"),
    ],
)
def test_it_says_why_there_is_nothing_to_step_through(source, why):
    assert str(failed(source).step_through()).startswith(why)


@pytest.mark.slow
def test_a_replay_that_runs_out_of_steps_is_not_called_right():
    source = """
        def test_moves(Game):
            for _ in range(30):
                Game(9, 9, 10).reveal(4, 4)
    """
    walk = check(run_cells(source)["test_moves"]).step_through()
    assert "This time" not in words(walk.children[0])


_ONE_OF_EACH = {answer.exercise: answer for answer in read_corpus() if not answer.right}


@pytest.mark.parametrize("name", ["Game", "Board", "make_handler", "style_button", "load_times"])
@pytest.mark.slow
def test_the_courses_classes_widgets_and_files_can_be_walked(name):
    answer = _ONE_OF_EACH[name]
    walk = answer.verdict().step_through()
    assert all(moment.place.text in answer.source for moment in walk.moments)
    assert now(walk).place.text in words(walk.picture)
    assert "This time" not in words(walk.children[0])


def test_any_call_is_walked_from_its_first_line():
    source = "def add_up(numbers):\n    total = 0\n    for n in numbers:\n        total += n\n"
    add_up = run_cells(f"{source}    return total")["add_up"]
    walk = walk_through(add_up, [5, 7])
    assert walk.slider.value == 0 and walk.moments[0].place.number == 2
    totals = [moment.variables.get("total") for moment in walk.moments]
    assert list(dict.fromkeys(totals)) == [None, "0", "5", "12"]
    assert "raises `TypeError" in walk_through(add_up, ["a"]).moments[-1].caption
    assert "missing 1 required" in str(walk_through(add_up))


@pytest.mark.slow
def test_an_endless_call_is_walked_as_far_as_it_was_recorded():
    endless = run_cells("def spin():\n    while True:\n        x = 1")["spin"]
    assert "The run is long" in walk_through(endless).children[0].value


_KEEPS_ITSELF = COURSE.solution("neighbors").replace("(r, c) != (row, col) and ", "")
_IN_BOUNDS = """
def within(index, size):
    return 0 <= index < size
def in_bounds(row, col, rows, cols):
    return within(row, rows) and within(col, cols)
"""


def functions_in(verdict):
    return {moment.place.function for moment in verdict.step_through().moments}


def test_it_steps_over_a_step_and_its_helper_only_while_that_very_code_has_passed():
    notebook = run_cells(_IN_BOUNDS, _KEEPS_ITSELF)
    assert functions_in(check(notebook["neighbors"])) == {"neighbors", "in_bounds", "within"}
    check(notebook["in_bounds"])
    verdict = check(notebook["neighbors"])
    assert functions_in(verdict) == {"neighbors"}
    assert "has passed a check: in_bounds." in words(verdict.step_through().children[0])
    run_cells("def within(index, size):\n    return index in range(size)", namespace=notebook)
    assert functions_in(check(notebook["neighbors"])) == {"neighbors", "within"}


def test_it_steps_over_saved_steps_unless_the_verdict_points_into_one(workspace):
    check(run_cells(_IN_BOUNDS)["in_bounds"])
    notebook = run_cells(_KEEPS_ITSELF, namespace={"in_bounds": load_my_work().in_bounds})
    verdict = check(notebook["neighbors"])
    assert functions_in(verdict) == {"neighbors"}
    code = notebook["in_bounds"].__code__
    verdict.place = Place("in_bounds", "", code.co_firstlineno + 1, "", code.co_filename)
    assert functions_in(verdict) == {"neighbors", "in_bounds"}
