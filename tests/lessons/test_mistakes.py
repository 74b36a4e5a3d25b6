"""What the lessons say about a result is true, and says nothing about the code."""

import random
import re
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from minesweeper_lesson.authoring import WrongShape
from minesweeper_lesson.checking.runner import Runner
from minesweeper_lesson.checking.verdict import Raised
from minesweeper_lesson.lessons.shared import shapes

from ..helpers import COURSE, run_cells
from .answers import read_corpus

CORPUS = read_corpus()
WITH_FRESH = [name for name, exercise in COURSE.exercises.items() if exercise.fresh]
WITH_MISTAKES = [name for name, exercise in COURSE.exercises.items() if exercise.mistakes]


def runner_of(name, source):
    """The answer runs beside right versions of everything else."""
    namespace = dict(COURSE.library.values)
    namespace["Given"] = namespace.pop(name)
    answer = run_cells(source, namespace=namespace)[name]
    return Runner(COURSE.exercises[name], answer, COURSE.library.values)


def holds(symptom, trial):
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        return bool(symptom and symptom(trial))
    return False


def symptoms(name, source):
    """The names of all the mistakes whose symptom fits this wrong answer."""
    failed = [trial for trial in runner_of(name, source).run_all() if not trial.passed]

    def fits(mistake, symptom, trials):
        return all(holds(symptom, t) and (mistake.errors or not t.fault) for t in trials)

    return {
        m.name
        for m in COURSE.exercises[name].mistakes
        if fits(m, m.shows, failed[:1]) or len(failed) >= m.at_least and fits(m, m.always, failed)
    }


@pytest.mark.parametrize("name", WITH_MISTAKES)
def test_no_sentence_asks_about_the_code_or_names_a_construct(name):
    for mistake in COURSE.exercises[name].mistakes:
        guess = r"\?(?!\")|`(if|elif|else|for|while|return|range|and|or|not)`|\b(loop|code)\b"
        assert not re.search(guess, mistake.message), mistake.name


@pytest.mark.parametrize("name", WITH_MISTAKES)
def test_a_right_result_shows_no_symptom(name):
    """A trial also fails with a right result, if the answer changes an argument."""
    exercise = COURSE.exercises[name]
    runner = Runner(exercise, exercise.reference, COURSE.library.values)
    for case in [case for case in exercise.cases if case.read_only]:
        trial = replace(runner.run(case), passed=False)
        found = {m.name for m in exercise.mistakes if holds(m.shows or m.always, trial)}
        found.discard("rows-cols-swapped")  # It tells which boards fail, and not how.
        assert not found, case.code


@pytest.mark.parametrize("name", WITH_MISTAKES)
@pytest.mark.parametrize("body", ["while True: pass", "return [].pop()", "return 1 / 0"])
def test_a_plain_hang_or_crash_gets_no_mistake(name, body):
    source = f"def {name}(*args, **options):\n    {body}\n{name}.from_layout = {name}"
    true_anyway = {
        ("open_area", "while True: pass"): {"still-broken"},
        ("check_cell", "return [].pop()"): {"refuses-good-cell"},
    }
    assert symptoms(name, source) == true_anyway.get((name, body), set())


_FLOOD = """
def reveal_with_stack(numbers, row, col, revealed, flags):
    stack = [(row, col)]
    while stack:
        row, col = {take}
        revealed.add((row, col))
        if numbers[row][col] == 0:
            stack += {more}
"""


def test_an_endless_flood_is_named_only_when_it_goes_in_circles():
    circles = _FLOOD.format(take="stack.pop()", more="neighbors(row, col, 1, len(numbers[0]))")
    stuck = _FLOOD.format(
        take="stack[-1]", more="cells_to_visit(numbers, row, col, revealed, flags)"
    )
    assert symptoms("reveal_with_stack", circles) == {"no-visited-check"}
    assert symptoms("reveal_with_stack", stuck) == set()


def test_half_a_test_is_not_blamed_on_an_edge():
    source = """
def in_bounds(row, col, rows, cols):
    if row or col < 0:
        return False
    return row < rows and col < cols
"""
    assert symptoms("in_bounds", source) == set()


def test_the_guide_names_only_mistakes_that_exist():
    root = Path(__file__).parents[2]
    guide = (root / "docs" / "teaching.md").read_text("utf-8")
    code = "".join(p.read_text("utf-8") for p in (root / "minesweeper_lesson").rglob("*.py"))
    names = re.findall(r"\[([a-z-]+)\](?!\()", guide)
    assert len(names) > 30
    assert [name for name in names if f'"{name}"' not in code] == []


@pytest.mark.parametrize("name", WITH_FRESH)
def test_right_answers_pass_fresh_cases(name):
    exercise = COURSE.exercises[name]
    cases = [case for seed in range(3) for case in exercise.fresh(random.Random(seed))]
    assert len({case.code for case in cases} - {case.code for case in exercise.cases}) >= 10
    runners = [runner_of(name, a.source) for a in CORPUS if a.exercise == name and a.right]
    for runner in [Runner(exercise, exercise.reference, COURSE.library.values), *runners]:
        for case in cases:
            trial = runner.run(case)
            assert trial.passed and not isinstance(trial.expected, Raised), case.code


_LOAD = """
def load_times(path):
    if not path.exists():
        return {{}}
    try:
        {read}
        if is_times(times):
            return times
    {catch}:
        pass
    set_aside(path)
    return {{}}
"""
_READ = "times = json.loads(path.read_bytes())"


def test_an_except_with_no_name_fails():
    assert symptoms("load_times", _LOAD.format(read=_READ, catch="except")) == {
        "hides-other-errors"
    }


@pytest.mark.parametrize("read", [_READ, "with open(path, 'rb') as file: times = json.load(file)"])
@pytest.mark.parametrize("catch", ["except ValueError", "except (ValueError, OSError)"])
def test_a_named_except_passes(read, catch):
    assert runner_of("load_times", _LOAD.format(read=read, catch=catch)).passes()


@pytest.mark.parametrize(
    "shape", ["truth", "number", "string", "grid", "cell_list", "cell_set", "move"]
)
def test_an_array_is_refused_by_its_type(shape):
    with pytest.raises(WrongShape, match="of type `ndarray`"):
        getattr(shapes, shape)(np.array([[0, 1], [1, 0]]))


def test_rows_that_are_arrays_are_not_called_flat():
    with pytest.raises(WrongShape, match="rows-not-lists.*ndarray"):
        shapes.grid(list(np.zeros((2, 3))))


def test_numpy_numbers_are_accepted_in_any_container_of_cells():
    assert shapes.cell_list(deque([(np.int64(1), np.int64(2))])) == [(1, 2)]
