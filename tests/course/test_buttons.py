"""The buttons under a verdict, with a stand-in for the kernel."""

import subprocess
import sys
import time
from types import SimpleNamespace

import ipywidgets as widgets
import pytest

from minesweeper_lesson import check, hint
from minesweeper_lesson.authoring import Exercise
from minesweeper_lesson.course import add_method
from minesweeper_lesson.widgets.help_panel import HelpPanel
from minesweeper_lesson.widgets.offer import Offer

from ..helpers import COURSE, run_cells
from .test_methods import CLASS, REDRAW

WRONG = "def count_safe_cells(rows, cols, mines):\n    return rows * cols + mines  # <b>"
RIGHT = WRONG.replace("+", "-")


class Page:
    """What a notebook shows for a verdict."""

    def __init__(self, verdict):
        self.outputs = []
        publisher = SimpleNamespace(publish=self.outputs.append)
        verdict._display(SimpleNamespace(kernel=object(), display_pub=publisher))
        if view := self.outputs[-1].get("application/vnd.jupyter.widget-view+json"):
            self.panel = widgets.widget._instances[view["model_id"]]

    @property
    def shown(self):
        return self.panel.buttons.page

    def press(self, label, serial=None):
        inside = label in self.shown["inside"]
        index = self.shown["inside" if inside else "labels"].index(label)
        serial = self.shown["serial"] if serial is None else serial
        message = {"serial": serial, "index": index, "inside": inside}
        self.panel.buttons._handle_custom_msg(message, [])
        return self.shown["html"]


def page_for(source, name="count_safe_cells"):
    return Page(check(run_cells(source)[name]))


def test_the_text_has_the_advice_that_buttons_replace():
    page = page_for(WRONG)
    verdict, buttons = page.outputs
    assert page.shown["labels"] == ["Hint", "Step through"]
    for advice in ["hint(", ".step_through()"]:
        assert advice in verdict["text/plain"] and advice in buttons["text/html"]
        assert advice not in verdict["text/html"]


def test_each_button_gives_what_its_label_says_and_no_more(workspace):
    page = page_for(WRONG)
    first = page.press("Hint")
    assert "hint 1 of 4" in first and "Run this again" not in first
    assert page.press("Hint") == "" and page.press("Hint") == first
    assert workspace.record("count_safe_cells").hints_seen == 1
    hint("count_safe_cells")
    assert "hint 2 of 4" in page.press("Next hint")
    lines = "Show the solution's lines, out of order"
    page.press(lines, serial=page.shown["serial"] - 1)  # a second click on "Next hint"
    assert not workspace.record("count_safe_cells").lines_seen
    assert "lines of a solution" in page.press(lines)
    assert "a solution</b>" in page.press("Show the solution")
    assert workspace.record("count_safe_cells").solution_seen


def test_a_learner_may_decline_to_end_the_chance_to_test_out(workspace):
    page = page_for("def line_winner(grid):\n    pass", "line_winner")
    page.press("Hint"), page.press("Next hint")
    for choice, is_seen in [("Keep trying", False), ("Show it anyway", True)]:
        assert "You can still test out" in page.press(page.shown["inside"][0])
        assert ("lines of a solution" in page.press(choice)) is is_seen
        assert workspace.record("line_winner").lines_seen is is_seen


def test_comparing_counts_as_reading_the_solution_after_the_pass(workspace):
    page = page_for(RIGHT)
    assert page.shown["labels"] == ["Compare with ours"]
    assert not workspace.record("count_safe_cells").solution_seen
    both = page.press("Compare with ours")
    assert "# &lt;b&gt;" in both and both.count("def count_safe_cells") == 2
    record = workspace.record("count_safe_cells")
    assert record.solution_seen and record.is_own


@pytest.mark.slow
def test_one_method_is_not_compared_with_our_whole_class():
    notebook = {"check": check, "add_method": add_method, "__name__": "__main__"}
    notebook |= {"time": time, "widgets": widgets}
    run_cells(CLASS, REDRAW, namespace=notebook)
    verdict = run_cells("verdict = check(Board.redraw)", namespace=notebook)["verdict"]
    assert verdict.status == "passed" and len(Page(verdict).outputs) == 1


def test_an_exercise_in_no_course_offers_its_hints_but_not_its_reference():
    ours = COURSE.exercises["count_safe_cells"].reference
    exercise = Exercise(ours, ["count_safe_cells(2, 2, 1)"], ["One <i>?", "Two."])
    page = Page(exercise.check(run_cells(WRONG)["count_safe_cells"]))
    assert "One &lt;i&gt;?" in page.press("Hint") and "Two." in page.press("Next hint")
    assert not page.shown["inside"]
    assert len(Page(exercise.check(run_cells(RIGHT)["count_safe_cells"])).outputs) == 1


def test_checking_again_leaves_no_widgets_behind():
    verdict = check(run_cells(WRONG)["count_safe_cells"])
    Page(verdict)
    live = len(widgets.widget._instances)
    for _ in range(3):
        page = Page(verdict)
        page.press("Step through")
        assert "Line 2" in page.panel.children[1].picture.value
    Page(verdict)
    assert len(widgets.widget._instances) == live


def test_an_error_behind_a_button_is_shown():
    panel = HelpPanel("any", [Offer("Hint", lambda: 1 / 0)])
    panel.buttons._handle_custom_msg({"serial": 0, "index": 0, "inside": False}, [])
    assert "ZeroDivisionError" in panel.buttons.page["html"]


@pytest.mark.slow
def test_a_verdict_in_plain_python_loads_no_widgets():
    code = """
import sys
from minesweeper_lesson.authoring import Exercise
verdict = Exercise(abs, ["abs(-1)"], ["A hint."]).check(lambda number: number)
assert "failed" in str(verdict) and "ipywidgets" not in sys.modules
from minesweeper_lesson import check
assert "hint(" in str(check("neighbors")) and "anywidget" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
