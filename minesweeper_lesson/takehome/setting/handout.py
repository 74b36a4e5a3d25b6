"""The files that go to the candidate."""

import json
import re

from ...storage import zips
from ..key import PRELUDE, TESTS, Terms
from ..names import NAME_LINE
from .harder_cases import buggy_source
from .reference import pieces_of
from .task import Task
from .terms import with_terms

_PLAY = {
    "screening": "Game(8, 8, {(0, 5), (1, 1), (2, 6), (4, 3), (5, 0), (6, 6), (7, 2)})",
    "junior": "Game(8, 8, place_mines(8, 8, 13, (0, 0), random.Random(1)))",
    "mid": "Game(8, 8, 13, seed=1)",
    "senior": "Game(8, 8, 13, seed=1)",
}


def code_line(code: str) -> str:
    return f"# Task code: {code} (keep this line: it tells us which task you were given)\n"


def handout(task: Task, code: str, terms: Terms, asks_name: bool = False) -> dict[str, str]:
    ref, text = task.ref, with_terms(task.text, terms, asks_name)
    buggy = buggy_source(ref) if ref.full else ""
    pieces = pieces_of(ref.render("starter.py", buggy=buggy, board=ref.pieces["make_board"]))
    pieces[PRELUDE] = code_line(code) + f"{NAME_LINE} \n" * asks_name + pieces[PRELUDE]
    files = {
        "TASK.md": text,
        "minesweeper.py": "\n\n".join(pieces.values()),
        "minesweeper.ipynb": _notebook(text, ref.level, pieces, code),
        "test_public.py": task.public_tests,
    }
    others = ["conftest.py", "requirements.txt", *["test_yours.py"] * ref.full]
    return files | {name: ref.render(name) for name in others}


def _notebook(text: str, level: str, pieces: dict[str, str], code: str) -> str:
    """The task's text, with each piece of the starter under the section that describes it."""
    below = {"How it is scored": PRELUDE, "Your tests": TESTS, "Your notes": "notes"}
    cells: list[tuple[str, str]] = []
    for section in re.split(r"^(?=## )", text, flags=re.MULTILINE):
        heading = section.partition("\n")[0].removeprefix("## ")
        named = re.search(r"`(\w+)", heading)
        name = named[1] if named else below.get(heading)
        cells.append(("markdown", section))
        if name:
            cells.append(("code", pieces[name]))
        if name == "make_board":
            cells.append(("code", _demonstration(level)))
    notebook = {
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "task_code": code,
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _demonstration(level: str) -> str:
    imports = "    import random\n\n" * ("random." in _PLAY[level])
    return (
        "# Run this cell to play on your board.\n"
        f'if __name__ == "__main__":\n{imports}    try:\n'
        f"        display(make_board({_PLAY[level]}))\n"
        "    except NotImplementedError:\n"
        '        print("The board will show here when the code above is written.")\n'
    )


def _cell(number: int, kind: str, text: str) -> dict[str, object]:
    cell = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {**cell, **unrun, "source": text.strip().splitlines(keepends=True)}


def zipped(files: dict[str, str]) -> bytes:
    return zips.zipped({f"minesweeper-task/{name}": text.encode() for name, text in files.items()})
