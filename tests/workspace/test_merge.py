"""A merge across notebooks, on courses that are small enough to read."""

import random
import re
from collections import Counter
from copy import deepcopy

import pytest
from nbformat import from_dict

from minesweeper_lesson.workspace.merge import merge
from minesweeper_lesson.workspace.origins import Versions, digests


def cell(id, source, kind="code", tag=None):
    metadata = {"tags": [tag]} if tag else {}
    return from_dict({"id": id, "cell_type": kind, "source": source, "metadata": metadata})


def text(id, source=None):
    return cell(id, source or id, "markdown")


def exercise(name, body="pass", id=None):
    return cell(id or name, f"def {name}(): {body}", tag=f"exercise:{name}")


def merged(old, theirs, new, steps=()):
    """Each is a list of cells, or a dictionary of them by notebook."""
    if isinstance(old, list):
        return merged({"a": old}, {"a": theirs}, {"a": new}, steps)["a"]
    course = {n: Versions(digests(old.get(n, [])), theirs.get(n), new[n]) for n in new}
    return {name: result.cells for name, result in merge(deepcopy(course), steps).items()}


def sources(cells):
    return [each.source for each in cells]


def run_all(cells):
    names = {}
    for each in cells:
        if each.cell_type == "code":
            exec(each.source, names)
    return names


TITLE, SETUP = text("title", "# Title"), cell("setup", "import math")
ONE, TWO = text("one", "## One"), text("two", "## Two")
F, G, NEW_F = exercise("f"), exercise("g"), exercise("f", "'new'")
WHOLE = {"a": [TITLE, SETUP, ONE, F, TWO, G]}
SPLIT = {"a": [TITLE, SETUP, TWO, G], "b": [TITLE, SETUP, ONE, F]}
MINE = cell("mine", "def f(): return 1")


def test_answers_notes_and_edited_text_move_with_their_part():
    edited, answer = text("one", "## One, says I"), exercise("f", "return 1")
    top, note, last = text("top"), text("note"), text("last")
    theirs = [TITLE, top, SETUP, edited, note, answer, TWO, G, last]
    assert merged(WHOLE, {"a": theirs}, SPLIT) == {
        "a": [TITLE, top, SETUP, TWO, G, last],
        "b": [TITLE, SETUP, edited, note, answer],
    }


def test_a_note_under_a_rewritten_heading_moves_with_the_rest_of_its_section():
    new = SPLIT | {"b": [TITLE, SETUP, text("other", "## Other"), F]}
    after = merged(WHOLE, {"a": [TITLE, SETUP, ONE, text("note"), F, TWO, G]}, new)
    assert sources(after["b"])[2:] == ["## Other", "note", F.source]


def test_an_id_that_several_notebooks_had_does_not_move():
    old = {"a": [TITLE, cell("extra", "")], "b": [TITLE, cell("extra", "")]}
    theirs = old | {"a": [TITLE, cell("extra", "mine = 1")]}
    after = merged(old, theirs, {"a": [TITLE], "b": [ONE, cell("extra", "")]})
    assert "mine = 1" in sources(after["a"]) and sources(after["b"]) == ["## One", ""]


@pytest.mark.parametrize(
    ("theirs", "new"),
    [
        ([ONE, MINE, TWO], [ONE, NEW_F, TWO]),
        ([MINE, ONE, TWO], [ONE, NEW_F, TWO]),
        ([ONE, MINE, F, TWO], [ONE, NEW_F, TWO]),
        ([ONE, F, TWO, MINE], [TWO, ONE, F]),
        ([ONE, exercise("f", "return 0"), TWO, MINE], [TWO, ONE, NEW_F]),
        ([ONE, exercise("f", "return 1"), TWO], [ONE, exercise("f", id="recreated"), TWO]),
        ([ONE, cell("mine", "f = lambda: 1"), TWO], [ONE, NEW_F, TWO]),
        ([ONE, cell("mine", "def g(): pass\ndef f(): return 1"), TWO], [G, ONE, NEW_F, TWO]),
        ([ONE, exercise("g", "pass\ndef f(): return 1"), TWO], [G, ONE, NEW_F, TWO]),
        ([cell("one", MINE.source), TWO], [ONE, NEW_F, TWO]),
    ],
)
def test_run_all_never_replaces_a_retyped_answer(theirs, new):
    assert run_all(merged([ONE, F, TWO], theirs, new))["f"]() == 1


def test_a_retyped_answer_takes_the_place_of_its_starter_in_another_notebook():
    new = SPLIT | {"b": [TITLE, SETUP, ONE, NEW_F]}
    after = merged(WHOLE, {"a": [TITLE, SETUP, ONE, TWO, G, MINE, text("note")]}, new)
    assert after == {"a": SPLIT["a"], "b": [TITLE, SETUP, ONE, MINE, text("note")]}


def test_a_copy_of_another_lessons_answer_stays():
    old = {"a": [ONE, F], "b": [TWO, G]}
    copy = exercise("f", "return 1", id="copy")
    after = merged(old, old | {"b": [TWO, copy, G]}, {"a": [ONE, NEW_F], "b": [TWO, G, TITLE]})
    assert after == {"a": [ONE, NEW_F], "b": [TWO, copy, G, TITLE]}


def test_a_helper_follows_its_only_user_and_is_copied_for_two():
    helper = cell("helper", "K = []\nK.append(2)\nunused = 0\ndef double(x): return K[0] * x")
    theirs = [TITLE, SETUP, helper, ONE, exercise("f", "return double(1)"), TWO, G]
    after = merged(WHOLE, {"a": theirs}, SPLIT)
    assert after == {"a": SPLIT["a"], "b": [TITLE, SETUP, ONE, helper, theirs[4]]}
    theirs[-1] = exercise("g", "return double(2)")
    after = merged(WHOLE, {"a": theirs}, SPLIT)
    assert (run_all(after["b"])["f"](), run_all(after["a"])["g"]()) == (2, 4)
    assert helper in after["a"] and "unused" not in run_all(after["b"])


@pytest.mark.parametrize(
    "given",
    ["from math import pi, floor", "from math import *", "import math as m\nfloor = m.floor"],
)
def test_an_answer_keeps_what_the_kit_no_longer_gives(given):
    setup = cell("setup", given)
    theirs = [setup, exercise("f", "return floor(1.5)")]
    assert run_all(merged([setup, F], theirs, [cell("setup", "import os"), F]))["f"]() == 1


def test_new_code_does_not_take_a_helpers_name_from_an_answer():
    theirs = [ONE, cell("mine", "size = 1"), TWO, exercise("f", "return size")]
    assert run_all(merged([ONE, TWO, F], theirs, [ONE, TWO, cell("x", "size = 9"), F]))["f"]() == 1


def test_a_step_that_has_left_is_imported_and_not_copied():
    theirs = [TITLE, SETUP, ONE, exercise("f", "return 1"), TWO, exercise("g", "return f()")]
    after = merged(WHOLE, {"a": theirs}, SPLIT, steps=["f", "g"])
    assert after["a"][-2].source.endswith("\nfrom my_minesweeper import f")


BLANK, WORK = cell("stretch", "# Your code here."), cell("stretch", "wins = 3")


@pytest.mark.parametrize("task_id", ["task", "challenge"])
@pytest.mark.parametrize("work", [[WORK], [BLANK, cell("own", WORK.source)], []])
def test_work_on_a_task_that_is_gone_stays_with_its_text(work, task_id):
    task, answer = text("task", "## Stretch\n\nCount."), text("answer")
    old, new = [ONE, F, task, BLANK, answer], [ONE, F, text(task_id, "## Challenge"), G, TWO]
    after = merged(old, [ONE, F, task, *(work or [BLANK]), answer], new)
    kept = [each for each in after if each not in new]
    assert [each for each in after if each in new] == new and len(kept) == 2 * bool(work)
    if work:
        at = after.index(kept[0])
        assert kept[0].source.startswith(task.source) and "no longer in the" in kept[0].source
        assert after[at + 1].source == WORK.source and after[at + 2].source.startswith("## ")
        assert merged(new, after, [*new, TITLE]) == [*after, TITLE]


def test_an_edited_cell_follows_its_new_text_and_a_deleted_one_returns_only_if_changed():
    old = [ONE, SETUP, TWO, TITLE]
    new = [text("one", "1"), SETUP, text("two", "2"), TITLE]
    after = merged(old, [text("one", "mine"), cell("setup", "import os")], new)
    assert sources(after) == ["1", "mine", "import os", "2"]


def test_an_unchanged_cell_keeps_its_outputs_and_gets_new_tags():
    ran = from_dict(SETUP | {"outputs": ["seen"]})
    [after] = merged([SETUP], [ran], [cell("setup", SETUP.source, tag="question:q")])
    assert (after.outputs, after.metadata.tags) == (["seen"], ["question:q"])


def lesson(name):
    cells = [text("title", f"# {name}"), cell("setup", f"{name} = 0")]
    for part in [f"{name}{n}" for n in range(3)]:
        cells += [text(f"{part}-text", f"## {part}"), cell(f"{part}-demo", f"{part}_demo = {name}")]
        cells += [exercise(part), cell(f"{part}-help", f"# hint({part})")]
    return [*cells, text(f"{name}-task", f"## Stretch {name}"), BLANK]


def changed(course, rng, author):
    """After up to 12 edits. Each text that is written has a mark of its own."""
    course = deepcopy(course)
    for mark in [f"{author}_{n}_" for n in range(rng.randrange(13))]:
        name = rng.choice(["a", "b"])
        cells = course[name]
        if len(cells) < 5:
            continue
        at, to, step = rng.randrange(len(cells)), rng.randrange(len(cells)), rng.randrange(3)
        action = rng.choice(["edit", "edit", "note", "code", "delete", "move", "paste", "own"])
        if action == "edit":
            cells[at].source += f"\n# {mark}"
        elif action in ("note", "code"):
            cells.insert(at, text(mark) if action == "note" else cell(mark, f"shared = '{mark}'"))
        elif action == "delete":
            del cells[at]
        elif action in ("move", "paste"):
            cells.insert(to, moved := cells.pop(at))
            moved.id = mark if action == "paste" else moved.id
        elif author == "learner":
            answer = f"def {name}{step}(): return shared, '{mark}'"
            cells.insert(at, cell(mark, answer, tag=rng.choice([None, f"exercise:{name}{step}"])))
        else:
            part = [
                each for each in cells[at : at + 5] if each.id not in ("title", "setup", "stretch")
            ]
            course[name] = [each for each in cells if each not in part]
            course.setdefault(rng.choice("abc"), [text("title", "# c")])[to:to] = part
    return course


def written(course, author):
    """What an update adds for a cell that needs it is a copy, and says so."""
    cells = [c for cells in course.values() for c in cells if "Added by an update" not in c.source]
    return Counter(each.source for each in cells if f"{author}_" in each.source)


def last_definitions(cells):
    code = [each.source for each in cells if each.cell_type == "code"]
    return {name: source for source in code for name in re.findall(r"def (\w+)", source)}


@pytest.mark.slow
def test_nothing_that_a_learner_wrote_is_lost_duplicated_or_replaced(seeds=range(200)):
    old = {name: lesson(name) for name in "ab"}
    for seed in seeds:
        rng = random.Random(seed)
        theirs, new = changed(old, rng, "learner"), changed(old, rng, "kit")
        after = merged(old, theirs, new)
        assert written(after, "learner") == written(theirs, "learner"), seed
        for name, cells in after.items():
            assert len({each.id for each in cells}) == len(cells), seed
            news = [each.source for each in new[name] if "kit_" in each.source]
            assert {source for source in news if "def " not in source} <= {*sources(cells)}, seed
        for cells in theirs.values():
            for name, source in last_definitions(cells).items():
                if "learner_" in source:
                    [home] = [each for each in after.values() if source in sources(each)]
                    assert last_definitions(home)[name] == source, seed
        again = merged(new, after, changed(new, rng, "later"))
        assert written(again, "learner") == written(theirs, "learner"), seed
