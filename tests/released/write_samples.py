"""Writes 28b0211.zip and 28b0211.json. It runs on that release, and on no later one:

    PYTHONPATH=CHECKOUT_OF_28b0211 python tests/released/write_samples.py

The zip has files that the release wrote. The JSON has what it offered, and what it saw in them.
"""

import ast
import contextlib
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path

import interface
import nbformat
from minesweeper_lesson.exercises import LESSONS
from nbclient import NotebookClient

import minesweeper_lesson
from minesweeper_lesson import Game, Rules
from minesweeper_lesson.playing import codes, saves, scores
from minesweeper_lesson.playing.match import Match
from minesweeper_lesson.playing.settings import Settings

HERE = Path(__file__).resolve().parent
RELEASE = Path(minesweeper_lesson.__file__).parents[1]
MODULES = ["", ".engine", ".solver", ".course", ".classroom.view"]
MODULES += [".course.bots", ".course.demos", ".course.hunts", ".course.typist"]

# In the order that the lessons are run.
ADA = {
    "00_welcome": {
        "count_safe_cells": "def count_safe_cells(rows, cols, mines):\n"
        "    return rows * cols - mines  # Zoë said so: 地雷"
    },
    "01_2d_arrays": {
        "make_grid": "def make_grid(rows, cols, fill):\n    return [[fill] * cols] * rows\n"
        "check(make_grid)\nhint('make_grid')\n"
        "def make_grid(rows, cols, fill):\n    return [[fill] * cols for _ in range(rows)]",
        "in_bounds": "def fits(index, size):\n    return 0 <= index < size\n"
        "def in_bounds(row, col, rows, cols):\n    return fits(row, rows) and fits(col, cols)",
        "neighbors": "from itertools import product\nSTEPS = (-1, 0, 1)\n"
        "def on_board(cell, rows, cols):\n    return in_bounds(*cell, rows, cols)\n"
        "def neighbors(row, col, rows, cols):\n"
        "    near = [(row + r, col + c) for r, c in product(STEPS, STEPS) if r or c]\n"
        "    return [cell for cell in near if on_board(cell, rows, cols)]",
        "board_text": "solution('board_text')\ndef board_text(grid):\n    pass",
    },
    "06_game_class": {
        "Stopwatch": "class Stopwatch:\n    started_at = stopped_at = None\n"
        "    def start(self, now):\n        if self.started_at is None:\n"
        "            self.started_at = now\n"
        "    def stop(self, now):\n"
        "        if self.started_at is not None and self.stopped_at is None:\n"
        "            self.stopped_at = now\n"
        "    def seconds(self, now):\n        if self.started_at is None:\n            return 0\n"
        "        return (now if self.stopped_at is None else self.stopped_at) - self.started_at"
    },
    "09_debugging": {
        "mines_to_find": "def mines_to_find(view, mines):\n"
        "    return mines - ''.join(view).count('F')"
    },
    "02_mines_and_numbers": {
        "number_grid": "hint('number_grid')\nhint('number_grid')\n"
        "def number_grid(rows, cols, mines):\n    grid = make_grid(rows, cols, 0)\n"
        "    for row, col in mines:\n        grid[row][col] = -1\n"
        "        for r, c in neighbors(row, col, rows, cols):\n            grid[r][c] += 1\n"
        "    return grid\ncheck(number_grid)"
    },
}
GRACE = {
    "01_2d_arrays": {
        "in_bounds": "def in_bounds(row, col, rows, cols):\n    return row < rows and col < cols"
    }
}


def command(*words):
    run = [sys.executable, "-m", "minesweeper_lesson", *words]
    return subprocess.run(run, check=True, capture_output=True, encoding="utf-8").stdout


def work_through(workspace, lessons):
    """Run each lesson in a kernel, as far as its last answer. Returns the learner's own cells."""
    written = {}
    for lesson, answers in lessons.items():
        path = Path(workspace, f"{lesson}.ipynb")
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source += "\n\nI added this to the kit's text."
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(f"My note on {lesson}: é 地雷"))
        own = notebook.cells[:2]
        for name, source in answers.items():
            cell = next(
                c for c in notebook.cells if f"exercise:{name}" in c.metadata.get("tags", [])
            )
            cell.source = f"{source}\n\n\ncheck({name})"
            own.append(cell)
        part = nbformat.v4.new_notebook()
        part.cells = notebook.cells[: notebook.cells.index(cell) + 1]
        options = {"record_timing": False, "resources": {"metadata": {"path": workspace}}}
        NotebookClient(part, store_widget_state=False, **options).execute()
        for cell in [cell for cell in part.cells if cell.get("outputs") and cell not in own]:
            cell.outputs = []
        nbformat.write(notebook, path)
        written[path.name] = [cell.source for cell in own]
    return written


def classroom():
    os.mkdir("class")
    command("start", "ada", "--no-launch")
    command("join", "class", "--name", "Ada Zoë", "--dir", "ada")
    own_cells = work_through("ada", ADA)
    command("start", "grace", "--no-launch")
    work_through("grace", GRACE)
    command("hand-in", "--name", "Grace", "--out", "class", "--dir", "grace")
    shutil.rmtree("grace")
    command("class", "report", "class", "--out", "report")
    os.remove("report/class.html")
    return {"own cells": own_cells}


def played(settings, seed, *moves):
    match = Match(settings, seed)
    for move in moves:
        match.move(*move)
    match.resume(match.moves, 12.5)
    return match


def games():
    strict = Rules(first_click="safe", question_marks=False, win_needs_flags=True)
    marks = [("mark", 0, 0), ("mark", 0, 1), ("mark", 0, 1)]
    matches = [
        played(Settings(9, 9, 10), 1, *marks),
        played(Settings(16, 30, 99), 2**40, *marks, ("reveal", 8, 20), ("chord", 8, 20)),
        played(Settings(4, 6, 5, strict), 3, ("reveal", 3, 5), ("mark", 0, 0)),
        played(Settings(2, 2, 3, Rules(first_click="any")), 4, ("reveal", 0, 0)),
        played(Settings(9, 9, 10, no_guess=True), 5, ("reveal", 4, 4)),
    ]
    for row in [("expert", "Zoë", 99.5, 150), ("expert", "地雷", 80.25, 140)]:
        scores.record(*row)
    scores.record("beginner with no guessing", "Ada", 7.0, 12)
    return {
        "games": [
            {
                "file": saves.save(match).name,
                "code": match.layout and codes.code_of(match),
                "settings": repr(match.settings),
                **{name: getattr(match, name) for name in ("layout", "start", "moves", "view")},
            }
            for match in matches
        ],
        "scores": {name: scores.best(name) for name in ("expert", "beginner with no guessing")},
    }


def takehomes():
    tasks = []
    for name, level, seed in [("Lin", "senior", 11), ("Max", "mid", 5), ("Noor", "junior", 8)]:
        root = "takehomes" if name == "Lin" else "other"
        said = command(
            "takehome", "new", name, "--level", level, "--seed", str(seed), "--dir", root
        )
        tree = ast.parse(Path(root, "private", name, "solution.py").read_bytes())
        names = [n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
        tasks.append({"level": level, "seed": seed, "said": said.splitlines()[0], "names": names})
    shutil.rmtree("other")
    solution = Path("takehomes/private/Lin/solution.py").read_text(encoding="utf-8")
    wrong = solution.replace("reached, stack = {(row, col)}", "reached, stack = set()")
    assert wrong != solution
    Path("Lin.py").write_text(wrong, encoding="utf-8")
    command("takehome", "grade", "Lin.py")
    for path in [*Path("takehomes").rglob("*")]:
        if path.suffix in (".html", ".zip", ".md", ".py"):  # Copies for people.
            path.unlink()
    return {"tasks": tasks}


def offered(module):
    own = [n for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__]
    names = getattr(module, "__all__", own)
    return [f"{module.__name__}:{name}" for name in names if not name.startswith("_")]


def imported_by_notebooks_and_docs():
    for path in [*RELEASE.glob("*.md"), *RELEASE.glob("docs/*.md"), *RELEASE.rglob("*.ipynb")]:
        pattern = r"from (minesweeper_lesson[\w.]*) import ([\w, ]+)"
        for module, names in re.findall(pattern, path.read_text(encoding="utf-8")):
            yield from [f"{module}:{name.strip()}" for name in names.split(",")]


def members(path):
    value = interface.find(path)
    for base in value.__mro__ if inspect.isclass(value) else []:
        if base.__module__.startswith("minesweeper_lesson"):
            yield from [f"{path}.{n}" for n in vars(base) if n == "__init__" or n[0] != "_"]


def public():
    paths = [p for m in MODULES for p in offered(import_module(f"minesweeper_lesson{m}"))]
    paths += ["minesweeper_lesson.classroom.view:NOTEBOOK", *imported_by_notebooks_and_docs()]
    paths += [member for path in paths for member in members(path)]
    return {
        "names": {path: interface.describe(interface.find(path)) for path in sorted(set(paths))},
        "game attributes": [name for name in vars(Game(2, 2, 1)) if not name.startswith("_")],
        "commands": interface.commands(),
        "lessons": {each.notebook: [e.name for e in each.exercises] for each in LESSONS},
    }


def pack(root):
    """The folder that they were written in becomes <ROOT>. Nothing else is changed."""
    with zipfile.ZipFile(HERE / "28b0211.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(Path().rglob("*")):
            if path.is_file() and not path.name.endswith(("lock", ".pyc")):
                content = path.read_bytes().replace(root.encode(), b"<ROOT>")
                for private in (root, RELEASE, sys.prefix, tempfile.gettempdir() + os.sep):
                    assert str(private).encode() not in content, path
                archive.writestr(path.as_posix(), content)


def as_lines(value, depth=2):
    """JSON with a line for each entry, this many levels down."""
    if depth and isinstance(value, dict):
        lines = [f"{json.dumps(key)}: {as_lines(item, depth - 1)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + "\n}"
    return json.dumps(value)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root, contextlib.chdir(root):
        os.environ["MINESWEEPER_LESSON_DATA"] = str(Path(root, "data"))
        command("start", "solved", "--solved", "--no-launch")
        shutil.rmtree("solved/.minesweeper-lesson")
        for name in ("my_minesweeper.py", "play.ipynb"):
            os.remove(f"solved/{name}")
        facts = public() | games() | takehomes() | classroom()
        pack(root)
    (HERE / "28b0211.json").write_text(f"{as_lines(facts)}\n", encoding="utf-8")
