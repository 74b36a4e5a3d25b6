"""start and reset never cost the learner a cell."""

from copy import deepcopy

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from minesweeper_lesson.storage import StorageError
from minesweeper_lesson.workspace import lessons
from minesweeper_lesson.workspace.editions import (
    exercise_of,
    notebook_text,
    read_notebook,
    shipped_notebooks,
)
from minesweeper_lesson.workspace.merge import digest, merge

NAME = "01_2d_arrays.ipynb"
SHIPPED = read_notebook(next(path for path in shipped_notebooks() if path.name == NAME))


def edit(path, change):
    notebook = read_notebook(path)
    change(notebook.cells)
    path.write_text(notebook_text(notebook), encoding="utf-8")


def answer(cells):
    at = [exercise_of(cell) for cell in cells].index("neighbors")
    cells[at].source = "def neighbors(): 'my answer é'"
    cells.insert(at + 1, new_code_cell("my_notes = 1"))


def sources(path):
    nbformat.validate(read_notebook(path))
    return [cell.source for cell in read_notebook(path).cells]


@pytest.fixture
def new_edition(workspace, tmp_path, monkeypatch):
    def change(cells):
        cells[0].source = "# A better title"
        cells[[exercise_of(cell) for cell in cells].index("neighbors")].source += "  # new"
        cells.append(new_markdown_cell("A new ending"))
        del cells[2]

    (tmp_path / NAME).write_text(notebook_text(SHIPPED), encoding="utf-8")
    edit(tmp_path / NAME, change)
    monkeypatch.setattr(lessons, "shipped_notebooks", lambda: [tmp_path / NAME])


def test_start_again_touches_nothing(workspace):
    edit(workspace.root / NAME, answer)
    before = (workspace.root / NAME).read_bytes()
    lessons.install(workspace)
    assert (workspace.root / NAME).read_bytes() == before
    assert workspace.notices == []


@pytest.mark.parametrize(
    "saved_as", [lambda data: data, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")]
)
def test_an_update_brings_new_text_and_keeps_the_learners_cells(workspace, new_edition, saved_as):
    path = workspace.root / NAME
    edit(path, answer)
    path.write_bytes(before := saved_as(path.read_bytes()))
    lessons.install(workspace)
    after = sources(path)
    assert (after[0], after[-1]) == ("# A better title", "A new ending")
    assert after[after.index("my_notes = 1") - 1] == "def neighbors(): 'my answer é'"
    assert len(after) == len(SHIPPED.cells) + 1 and SHIPPED.cells[2].source not in after
    lessons.install(workspace)
    assert [backup.read_bytes() for backup in (workspace.root / "backups").iterdir()] == [before]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"cells": [',
        b"[]",
        b'{"nbformat": 4.0, "nbformat_minor": 5.0, "cells": []}',
        b'{"nbformat": 4, "cells": [1]}',
    ],
)
def test_a_damaged_notebook_is_left_alone_until_reset(workspace, new_edition, damage):
    (workspace.root / NAME).write_bytes(damage)
    lessons.install(workspace)
    assert (workspace.root / NAME).read_bytes() == damage
    assert f"reset {NAME}" in workspace.notices[0]
    lessons.reset(workspace, NAME)
    assert sources(workspace.root / NAME)[0] == "# A better title"
    assert [backup.read_bytes() for backup in (workspace.root / "backups").iterdir()] == [damage]


_ACTIONS = ["edit", "add", "delete", "duplicate", "move", "cut and paste"]


def mangled(cells, actions, author):
    cells = deepcopy(cells)
    for count, (action, at, to) in enumerate(actions):
        at, mark = at % len(cells), f"{author}-{count}"
        if action == "edit":
            cells[at].source += f"\n# {mark}"
        elif action == "add":
            cells.insert(at, new_code_cell(f"# {mark}", id=mark))
        elif action == "delete":
            del cells[at]
        else:
            cell = deepcopy(cells[at]) if action == "duplicate" else cells.pop(at)
            cell.id = cell.id if action == "move" else mark
            cells.insert(to, cell)
    return cells


def some(actions):
    places = st.integers(0, len(SHIPPED.cells))
    return st.lists(st.tuples(st.sampled_from(actions), places, places), max_size=12)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(some(_ACTIONS), some(["edit", "add", "delete", "move"]))
def test_a_merge_keeps_all_that_either_side_wrote(learner_did, kit_did):
    theirs = mangled(SHIPPED.cells, learner_did, "learner")
    new = mangled(SHIPPED.cells, kit_did, "kit")
    wanted = [cell.source for cell in theirs if "# learner" in cell.source]
    wanted += [cell.source for cell in new if "# kit" in cell.source and not exercise_of(cell)]
    merged = merge(theirs, new, {cell.id: digest(cell) for cell in SHIPPED.cells})
    assert set(wanted) <= {cell.source for cell in merged}
    assert len({cell.id for cell in merged}) == len(merged)


@pytest.mark.parametrize("accident", ["edit", "delete", "duplicate"])
def test_reset_restores_one_starter_in_its_place(workspace, accident):
    at = [exercise_of(cell) for cell in SHIPPED.cells].index("in_bounds")

    def change(cells):
        cells[:] = mangled(cells, [(accident, at, at + 3)], "learner")
        answer(cells)

    edit(workspace.root / NAME, change)
    before = (workspace.root / NAME).read_bytes()
    lessons.reset(workspace, "In_Bounds")
    wanted = deepcopy(SHIPPED.cells)
    answer(wanted)
    assert sources(workspace.root / NAME) == [cell.source for cell in wanted]
    assert [backup.read_bytes() for backup in (workspace.root / "backups").iterdir()] == [before]


@pytest.mark.parametrize("target", ["1", "01", "01_2d_arrays", NAME, "neighbors"])
def test_reset_restores_a_deleted_lesson(workspace, target):
    (workspace.root / NAME).unlink()
    lessons.reset(workspace, target)
    assert sources(workspace.root / NAME) == [cell.source for cell in SHIPPED.cells]


@pytest.mark.parametrize("target", ["", "99", "zebra"])
def test_reset_refuses_what_it_does_not_know(workspace, target):
    with pytest.raises(StorageError, match="neither an exercise nor a lesson"):
        lessons.reset(workspace, target)
