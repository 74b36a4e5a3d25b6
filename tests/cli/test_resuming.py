"""A second `start` opens where the learner stopped."""

import os

import pytest

from minesweeper_lesson import hint
from minesweeper_lesson.cli import learner
from minesweeper_lesson.course import load_my_work

from ..authoring.lessons import answer
from ..workspace.test_lessons import edit
from .test_commands import command

RIGHT = "def count_safe_cells(rows, cols, mines): return rows * cols - mines"


@pytest.fixture
def opens(workspace, monkeypatch):
    """Start again, and return the number of the lesson that opens and what was said."""

    def start(*args):
        opened = []
        monkeypatch.setattr(learner, "launch", lambda root, notebook, _: opened.append(notebook))
        said = command("start", *args).output
        for path in workspace.root.rglob("*"):  # What comes next is a minute later.
            os.utime(path, (then := path.stat().st_mtime - 60, then))
        return opened[0][:2], said

    return start


def save(workspace, name, count):
    def change(cells):
        next(cell for cell in cells if cell.cell_type == "code").execution_count = count

    edit(workspace.root / name, change)


def test_it_follows_hints_saves_and_checks_forward_and_back(workspace, opens):
    number, said = opens()
    assert number == "00" and "stopped" not in said
    hint("reveal_line")
    number, said = opens()
    assert number == "03" and "You stopped in `03_recursion.ipynb`." in said
    save(workspace, "02_mines_and_numbers.ipynb", 1)
    assert opens()[0] == "02"
    save(workspace, "07_events.ipynb", None)  # only opened
    load_my_work(up_to=5)
    assert opens()[0] == "02"
    answer("def make_grid(rows, cols, fill): return 1", "make_grid")
    assert opens()[0] == "01"
    number, said = opens("--lesson", "00")
    assert number == "00" and "stopped" not in said


def test_a_finished_lesson_leads_to_the_next(opens):
    answer(RIGHT, "count_safe_cells")
    number, said = opens()
    assert number == "01" and "`00_welcome.ipynb`, which is done" in said


def test_an_update_is_not_taken_for_the_learners_work(workspace, opens):
    save(workspace, "05_state_machines.ipynb", 1)
    opens()
    hint("neighbors")
    opens()
    (workspace.root / ".minesweeper-lesson/lessons/05_state_machines.ipynb.json").unlink()
    assert "has the lesson's new text" in command("start", "--no-launch").output
    assert opens()[0] == "01"
