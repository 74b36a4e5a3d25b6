"""The learner's game as a small project that needs nothing from the kit."""

import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from ..curriculum.borrowing import listed
from ..curriculum.notebook import KERNEL
from ..curriculum.scopes import packages_imported
from ..storage import StorageError, explained, write_atomic
from .editions import notebook_text
from .folder import Workspace
from .module import NAME, assemble, standalone

_README = f"""# My Minesweeper

{{needs}}Play in a terminal:

    python {NAME}.py

Play on the board. Turn on Flag mode to mark cells.

    python -m pip install -r requirements.txt
    python -m jupyterlab play.ipynb

Run the tests:

    python -m unittest

Of the {{total}} steps in `{NAME}.py`, {{own}} are answers that I checked, and each is labelled.
The rest of the code comes from the minesweeper-lesson course.
"""

_INSTALL = """The game imports {}. First run:

    python -m pip install -r requirements.txt

"""
_COPY = "The game imports {}, which `requirements.txt` does not cover. Copy or install that.\n\n"

_TESTS = f"""import unittest

import {NAME} as my


class GameTest(unittest.TestCase):
    def test_opening_every_safe_cell_wins(self):
        game = my.Game.from_layout("..*")
        game.reveal(0, 0)
        self.assertEqual(game.view(), ["01F"])
        self.assertEqual(game.state, my.State.WON)

    def test_opening_a_mine_loses(self):
        game = my.Game.from_layout("..*")
        game.reveal(0, 2)
        self.assertEqual(game.state, my.State.LOST)
"""

_OWN_TEST = """
    def {name}(self):
        my.{name}(my.Game)
"""

_CELL = f"from {NAME} import Board, Game\n\nBoard(lambda: Game(9, 9, 10)).widget"


def export(workspace: Workspace, target: Path) -> None:
    with explained(f"read {target}"):
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise StorageError(f"{target} is already in use. Name a new or empty folder.")
    course, records = workspace.course, workspace.records()
    # A bug hunt mends somebody else's game, so like a challenge it is no part of this one.
    steps = [step.name for lesson in course.lessons for step in lesson.steps if not step.bug]
    answers = {name: records[name].answer for name in steps if records[name].answer}
    own = len(answers.keys() & course.required)
    kits = [name for name in answers if not course.lesson_of[name].is_added]
    own_tests = [_OWN_TEST.format(name=name) for name in kits if course.exercises[name].score]
    notebook = new_notebook(cells=[new_code_cell(_CELL)], metadata={"kernelspec": KERNEL})
    program = standalone(assemble(course, answers))
    libraries, needs = _libraries(program)
    files = {
        f"{NAME}.py": program,
        "play.ipynb": notebook_text(notebook),
        "test_game.py": "".join([_TESTS, *own_tests]),
        "requirements.txt": "\n".join(["ipywidgets>=8.1", "jupyterlab>=4", *libraries, ""]),
        "README.md": _README.format(needs=needs, own=own, total=len(course.required)),
    }
    for name, text in files.items():
        write_atomic(target / name, text)


def _libraries(program: str) -> tuple[list[str], str]:
    """What pip must install for the answers, and the README's words about it.

    A learner's own module is never listed: pip would fetch a stranger's package of that name.
    """
    imported = packages_imported(program) - {*sys.stdlib_module_names, "ipywidgets", NAME}
    known = packages_distributions() if imported else {}
    found, others = sorted(imported & known.keys()), sorted(imported - known.keys())
    notes = [text.format(listed(n)) for text, n in [(_INSTALL, found), (_COPY, others)] if n]
    return sorted({library for name in found for library in known[name]}), "".join(notes)
