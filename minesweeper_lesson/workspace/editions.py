"""The lesson notebooks as shipped, and the solved edition that is made from them."""

import ast
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..checking.source import statement_text
from ..curriculum.course import Course
from ..curriculum.notebook import handed_out, starter_name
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
    starters = {name: cell for cell in notebook.cells if (name := starter_name(cell))}
    by_methods = {name.partition(".")[0] for name in starters if "." in name}
    for name, cell in starters.items():
        owner, _, method = name.partition(".")
        if owner in course.exercises and method:
            rest = cell.source.rpartition("\n\n\n")[2]
            cell.source = f"{_method(course, owner, method)}\n\n\n{rest}.raise_unless_passed()"
        elif owner in course.exercises and owner not in by_methods:
            code = course.solution_to_paste(name)
            cell.source = f"{code}\n\n\ncheck({name}).raise_unless_passed()"
    return notebook


def _method(course: Course, owner: str, name: str) -> str:
    source = course.solution(owner)
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    return statement_text(source, next(node for node in nodes if node.name == name))
