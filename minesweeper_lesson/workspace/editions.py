"""The lesson notebooks as shipped, and the solved edition that is made from them."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..curriculum.course import Course
from ..curriculum.notebook import handed_out
from ..lessons import NOTEBOOKS

_TAGS = ("exercise:", "challenge:")


def shipped_notebooks() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def read_lesson(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.from_dict(handed_out(path))
    return notebook


def read_notebook(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    return notebook


def notebook_text(notebook: NotebookNode) -> str:
    return f"{nbformat.writes(notebook)}\n"


def exercise_of(cell: NotebookNode) -> str | None:
    tags = cell.metadata.get("tags", [])
    return next((tag.partition(":")[2] for tag in tags if tag.startswith(_TAGS)), None)


def solved(course: Course, notebook: NotebookNode) -> NotebookNode:
    """Each starter becomes its reference, and a check that does not pass raises."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if (name := exercise_of(cell)) and name in course.exercises:
            code = course.solution_to_paste(name)
            cell.source = f"{code}\n\n\ncheck({name}).raise_unless_passed()"
    return notebook
