"""What a wrong answer returns reaches the class only if it is made of the exercise's values."""

import json
import shutil
from pathlib import Path

import pytest

from minesweeper_lesson.checking.judge import judge
from minesweeper_lesson.classroom.failure import Failure
from minesweeper_lesson.classroom.screening import screened
from minesweeper_lesson.classroom.summary import Summary

from ..authoring.lessons import start, write_lesson
from ..helpers import COURSE, run_cells
from .people import answer, command, seen

PRIVATE = "Quixote"
LESSON = """
from minesweeper_lesson.authoring import WrongShape
from minesweeper_lesson.checking.verdict import Cause, Verdict

def greet(name):
    return "Hello, " + name + "!"

def tidy(text):
    if not text.startswith("Hello"):
        raise WrongShape("no-hello", f"It says {text} instead.")
    return text

def motto():
    return "Sweep"

def score(runner):
    said = f"The motto is {runner.subject()}."
    return Verdict("motto", "failed", said).blame(Cause("wrong-motto", said, said))

EXERCISES = [
    Exercise(greet, ["greet('Ann')"], tidy=tidy),
    Exercise(motto, ["motto()"], score=score),
]
"""


def shared(workspace, name, body):
    answer(f"def {name}(*given):\n    {body}", name)
    return Summary.of(workspace, "0" * 16, "Ada", 0).failure


def screened_result(name, body):
    """The same with no search for a cause, which takes most of a check's time."""
    subject = run_cells(f"def {name}(*given):\n    {body}")[name]
    verdict = judge(COURSE.exercises[name], subject, COURSE.values_for(name), explain=lambda: False)
    return screened(Failure.of(name, verdict), COURSE)


@pytest.mark.parametrize("body", ["return Quixote", "return given.Quixote", "return ['Quixote']"])
def test_a_check_shares_its_mistake_but_not_the_learners_words(workspace, body):
    failure = shared(workspace, "count_safe_cells", body)
    assert failure.mistake and PRIVATE not in repr(failure)


@pytest.mark.parametrize(
    ("name", "body", "private"),
    [
        ("in_bounds", "import os; return os.getcwd()", "pytest"),
        ("board_text", "import pathlib; return pathlib.Path.cwd()", "pytest"),
        ("board_text", "return 'Dear Quixote, the door code is below'", PRIVATE),
        ("board_text", "return '555 0142'", "555"),
        ("board_text", "return '10.0.0.1'", "10.0"),
        ("board_text", "return '王伟'", "王"),
        ("board_text", "return b'Quixote'", PRIVATE),
        ("board_text", "return 'a ' * 100 + 'Quixote ' * 100", PRIVATE),
        ("board_text", "return 'Quixote' * 100", PRIVATE),
        ("set_aside", "return 'james'", "james"),
        ("set_aside", "return 5550142", "555"),
        ("board_text", "return '06 12 34 56 78'", "12 34"),
        ("count_safe_cells", "return 5550142", "555"),
        ("count_safe_cells", "return [88, 92, 75]", "92"),
        ("count_safe_cells", "return {'Quixote': 1}", PRIVATE),
        ("count_safe_cells", "return type('Quixote', (), {})()", PRIVATE),
        ("in_bounds", "return type('A', (), {'__repr__': lambda _: 'Quixote'})()", PRIVATE),
        ("in_bounds", "raise type('Quixote', (ValueError,), {})", PRIVATE),
        ("make_grid", "return [['Quixote', 0, 0], [0, 0, 0]]", PRIVATE),
        ("make_grid", "return [list('Quixote')]", "'Q'"),
        ("make_grid", "return [[0] * 11] * 11 + [list('Quixote')]", "'Q'"),
        ("neighbors", "return [(555, 142)]", "555"),
        ("test_marks", "raise type('Quixote', (Exception,), {})", PRIVATE),
    ],
)
def test_a_value_from_elsewhere_is_not_shared(name, body, private):
    failure = screened_result(name, body)
    assert failure.exercise == name and "Yours:" in failure.result
    assert private not in repr(failure)


@pytest.mark.parametrize(
    ("name", "body", "result", "boards"),
    [
        ("count_safe_cells", "return -7.5", "-7.5", 0),
        ("in_bounds", "return True", "True", 2),
        ("in_bounds", "return given[9]", "raises IndexError", 1),
        ("neighbors", "return [(-1, 0)]", "[(-1, 0)]", 2),
        ("make_grid", "return [[0, 0]] * 3", "[[0, 0], [0, 0], [0, 0]]", 2),
        ("board_text", "return ''.join(sum(given[0], [])[:1]) + '\\n'", "'a\\n'", 0),
        ("next_mark", "return None", "None", 0),
    ],
)
def test_an_ordinary_wrong_result_is_shared(name, body, result, boards):
    failure = screened_result(name, body)
    assert failure.result.endswith(f"Yours:    {result}") and len(failure.boards) == boards


def test_an_added_lesson_shares_its_own_values_only(workspace, tmp_path):
    start(workspace.root, "--add", write_lesson(tmp_path / "week 3", LESSON, ["greet", "motto"]))
    assert shared(workspace, "greet", "return 'Hello nnA'").result.endswith("'Hello nnA'")
    assert shared(workspace, "greet", "return 'Ann!'").cause == "It says Ann! instead."
    assert shared(workspace, "motto", "return 'sweep'").result == "The motto is sweep."
    for name in ["greet", "motto"]:
        failure = shared(workspace, name, f"return {PRIVATE!r}")
        assert failure.mistake and PRIVATE not in repr(failure)


def test_what_an_earlier_release_stored_is_screened_when_it_is_sent(workspace, folder):
    answer("def in_bounds(*given):\n    return True")
    stored = Path(".minesweeper-lesson/attempts.json")
    shutil.copy(Path(__file__).with_name("format_1") / "workspace" / stored, stored)
    attempts = json.loads(stored.read_bytes())
    attempts["failure"]["result"] = f"Expected: False\nYours:    '/home/{PRIVATE}'"
    attempts["failure"]["cause"] = f"It has no `{PRIVATE}`."
    attempts["failure"]["boards"][1]["cells"][0][2] = PRIVATE
    stored.write_text(json.dumps(attempts), encoding="utf-8")
    command("join", folder, "--name", "Ada")
    command("hand-in", "--out", folder)
    assert seen(folder).mistakes[0].example.call == "in_bounds(0, -1, 2, 3)"
    texts = [file.read_text(encoding="utf-8") for file in folder.iterdir()]
    assert len(texts) == 2 and PRIVATE not in "".join(texts)
