import pytest

from minesweeper_lesson import Game, check, solution
from minesweeper_lesson.checking.runner import Runner
from minesweeper_lesson.checking.verdict import Raised
from minesweeper_lesson.render.message import Code

from ..helpers import COURSE, run_cells
from .expected import EXPECTED

every_exercise = pytest.mark.parametrize(
    "exercise", COURSE.exercises.values(), ids=COURSE.exercises
)


def assert_right(name, answer):
    """`check` takes its expected values from the reference. These come from elsewhere."""
    for example in EXPECTED[name]:
        example(answer)


def test_every_exercise_has_expected_values():
    assert set(EXPECTED) == set(COURSE.exercises)


@every_exercise
def test_the_reference_passes(exercise):
    assert_right(exercise.name, exercise.reference)
    verdict = check(exercise.reference)
    assert (verdict.status, verdict.mistake) == ("passed", None)


def test_the_public_game_passes_too():
    assert_right("Game", Game)
    assert check(Game).status == "passed"


@pytest.mark.slow
@every_exercise
def test_the_shown_solution_passes_when_pasted(exercise):
    (code,) = [block for block in solution(exercise.name).blocks if isinstance(block, Code)]
    namespace = run_cells(code.source, namespace=dict(COURSE.library.values))
    assert_right(exercise.name, namespace[exercise.name])
    assert check(namespace[exercise.name]).status == "passed"


@every_exercise
def test_no_case_is_broken(exercise):
    """A broken case would make the reference raise, and then every answer would have to."""
    runner = Runner(exercise, exercise.reference, COURSE.library.values)
    raising = [c for c in exercise.cases if isinstance(runner.reference_on(c).result, Raised)]
    assert {case.topic for case in raising} <= {"bad cell"}
