"""Looking for a cause never does what the answer itself did not do."""

import sqlite3
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pytest

from minesweeper_lesson import check
from minesweeper_lesson.authoring import Exercise

from ..helpers import COURSE, run_cells

# The search would try `if not DEBUG`, among much else.
WRONG = """
DEBUG = False
def count_safe_cells(rows, cols, mines):
    if DEBUG:
        {harm}
    return rows * cols + mines * 2 + 7
"""


def check_with(harm, setup="", **names):
    namespace = run_cells(setup, WRONG.format(harm=harm), namespace={"__name__": "x", **names})
    verdict = check(namespace["count_safe_cells"])
    assert verdict.status == "failed"
    return verdict


@pytest.mark.parametrize(
    ("setup", "harm"),
    [
        ("", "open('data/a.csv', 'w').close()"),
        ("from pathlib import Path\np, q = Path('data/a.csv'), Path('b')", "p.replace(q)"),
        ("from pathlib import Path\np = Path('data/a.csv')", "p.chmod(0)"),
        ("from pathlib import Path\nwipe = Path('data/a.csv').unlink", "wipe()"),
        ("from shutil import rmtree as tidy", "tidy('data')"),
        ("import os", "os.remove('data/a.csv')"),
        ("import os", "os.system('echo > data/a.csv')"),
        ("import os as o\ntools = {'go': [o]}", "tools['go'][0].truncate('data/a.csv', 0)"),
        ("", "import shutil; shutil.rmtree('data')"),
        ("", "from subprocess import run; run('echo > data/a.csv', shell=True)"),
        ("", "__import__('shutil').rmtree('data')"),
        ("import numpy\nnumbers = numpy.zeros(3)", "numbers.tofile('data/a.csv')"),
        ("log = open('data/a.csv', 'a', buffering=1)", "print('more', file=log)"),
        ("import shutil\ndef tidy(how=shutil.rmtree): how('data')", "tidy()"),
        ("import shutil\nclass A:\n  def go(self): shutil.rmtree('data')\na = A()", "a.go()"),
        ("import functools, os\ngo = functools.partial(os.truncate, 'data/a.csv')", "go(0)"),
    ],
)
def test_files_are_left_alone(setup, harm):
    (file := Path("data/a.csv")).parent.mkdir()
    file.write_text("precious", encoding="utf-8")
    before = file.stat().st_mode
    check_with(harm, setup)
    assert (file.read_text(encoding="utf-8"), file.stat().st_mode) == ("precious", before)


def test_a_statement_beside_the_answer_is_not_run_again():
    answer = """
        rate = int(open("rate.txt", "w").write("1"))
        def count_safe_cells(rows, cols, mines):
            return rows * cols + mines * rate
    """
    function = run_cells(answer)["count_safe_cells"]
    Path("rate.txt").write_text("precious", encoding="utf-8")
    assert check(function).status == "failed"
    assert Path("rate.txt").read_text(encoding="utf-8") == "precious"


def database():
    connection = sqlite3.connect(":memory:")
    connection.executescript("create table t(n); insert into t values (1);")
    return connection


def test_a_database_an_array_and_a_widget_are_left_alone():
    db, array, slider, changes = database(), np.ones(3), widgets.IntSlider(), []
    slider.observe(changes.append)
    check_with("db.execute('delete from t')", db=db)
    check_with("array.resize(1, refcheck=False)", array=array)
    check_with("slider.value += 1", slider=slider)
    assert (db.execute("select * from t").fetchall(), len(array), changes) == ([(1,)], 3, [])


def test_what_an_instructors_case_hands_over_counts_too():
    cells = run_cells("def size(db): return 1", namespace={"DB": (db := database())})
    exercise = Exercise(cells["size"], ["size(DB)"])
    answer = "def size(db, clear=False):\n  if clear: db.execute('delete from t')\n  return 7.5"
    assert exercise.check(run_cells(answer)["size"]).status == "failed"
    assert db.execute("select * from t").fetchall() == [(1,)]


def test_a_change_cannot_bring_in_a_name_that_the_answer_did_not_have():
    db, notes = database(), [1]
    answer = """
        def count_safe_cells(rows, cols, mines):
            note.clear()
            database_.execute("delete from t")
    """
    for source in (answer, answer.replace("note.clear()", "pass")):
        check(run_cells(source, namespace={"database": db, "notes": notes})["count_safe_cells"])
    assert (db.execute("select * from t").fetchall(), notes) == ([(1,)], [1])


def test_plain_code_beside_a_database_still_gets_its_cause():
    answer = """
        import math, sys
        from collections import namedtuple
        Size = namedtuple("Size", "rows cols")
        def count_safe_cells(rows, cols, mines):
            return min(math.prod(Size(rows, cols)) + mines, sys.maxsize)
    """
    assert check(run_cells(answer, namespace={"db": database()})["count_safe_cells"]).proven


def test_an_answer_on_the_kits_own_temporary_files_still_gets_its_cause():
    source = COURSE.solution("set_aside").replace("number = 1", "number = 0")
    assert check(run_cells(source, namespace=dict(COURSE.library.values))["set_aside"]).proven
