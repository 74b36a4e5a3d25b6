"""The notebooks and the exercise definitions agree."""

import ast
import inspect
import re

import nbformat
import pytest

from minesweeper_lesson import check
from minesweeper_lesson.workspace.editions import exercise_of, read_notebook, shipped_notebooks

from ..helpers import COURSE, run_cells

NOTEBOOKS = {path.name: read_notebook(path) for path in shipped_notebooks()}
every_exercise = pytest.mark.parametrize("name", COURSE.exercises)


def cells_of(name):
    """The exercise's text and its starter."""
    cells = NOTEBOOKS[COURSE.lesson_of[name].notebook].cells
    at = [exercise_of(cell) for cell in cells].index(name)
    return cells[at - 1].source, cells[at].source


def test_each_notebook_has_exactly_its_lessons_exercises():
    wanted = {lesson.notebook: [e.name for e in lesson.exercises] for lesson in COURSE.lessons}
    assert wanted.keys() <= NOTEBOOKS.keys()
    for name, notebook in NOTEBOOKS.items():
        assert list(filter(None, map(exercise_of, notebook.cells))) == wanted.get(name, [])


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_valid_and_has_no_outputs_or_dead_links(name):
    nbformat.validate(NOTEBOOKS[name])
    for cell in NOTEBOOKS[name].cells:
        assert not cell.get("outputs") and not cell.get("execution_count")
        assert set(re.findall(r"\]\((\S+\.ipynb)\)", cell.source)) <= NOTEBOOKS.keys()


@pytest.mark.parametrize("lesson", COURSE.lessons[1:], ids=lambda lesson: lesson.notebook)
def test_a_lesson_has_all_its_parts(lesson):
    text = "\n".join(cell.source for cell in NOTEBOOKS[lesson.notebook].cells)
    assert len(lesson.exercises) >= 3
    for part in ["**Predict.**", "## Stretch (optional)", "## Key points", "an estimated"]:
        assert part in text


every_optional_lesson = pytest.mark.parametrize(
    "lesson",
    [lesson for lesson in COURSE.lessons if lesson.optional],
    ids=lambda lesson: lesson.notebook,
)


@every_optional_lesson
def test_an_optional_lesson_shows_the_helpers_that_no_module_has(lesson):
    """Each stands word for word before the first exercise whose solution needs it."""
    cells = NOTEBOOKS[lesson.notebook].cells
    for exercise in lesson.exercises:
        at = [exercise_of(cell) for cell in cells].index(exercise.name)
        code = "\n".join(cell.source for cell in cells[:at] if cell.cell_type == "code")
        for part in COURSE.library.needed_for([exercise.name]):
            assert part in COURSE.game or part.name in COURSE.exercises or part.source in code
        imported = re.findall(r"\w+", "".join(re.findall(r"(?m)^(?:from|import) .*\n?", code)))
        for name in COURSE.library.definitions[exercise.name].uses:
            assert (
                name not in COURSE.library.definitions
                or name in imported
                or re.search(f"(?m)^(def )?{name}", code)
            )


@every_exercise
def test_a_starter_is_not_attempted(name):
    namespace = run_cells(cells_of(name)[1], namespace={"check": check})
    assert check(namespace[name]).status == "not attempted"


@every_exercise
def test_a_starter_is_the_reference_with_the_bodies_left_out(name):
    """So the signatures, the docstrings and the given methods all agree. A hunt has its bug."""
    if COURSE.exercises[name].bug:
        assert COURSE.solution(name).count(COURSE.exercises[name].bug[0]) == 1
        assert cells_of(name)[1] == f"{COURSE.starter_of(name)}\n\n\ncheck({name})"
        return
    reference = ast.parse(COURSE.solution(name)).body[0]
    for node in [reference, *reference.body]:
        if isinstance(node, ast.FunctionDef) and node.name in (
            COURSE.exercises[name].to_write or [name]
        ):
            del node.body[1:]
    assert ast.unparse(ast.parse(cells_of(name)[1])) == f"{ast.unparse(reference)}\ncheck({name})"


@every_exercise
def test_the_example_is_true(name, tmp_path):
    """It is in the docstring, or else at the end of the text above the code cell."""
    in_docstring = re.findall(r"(?m)^\S.*  # gives .*", inspect.getdoc(COURSE.library.values[name]))
    example = (in_docstring or re.findall(r"(?s)```python\n(.*?)```", cells_of(name)[0]))[-1]
    assert name in example
    scope = {
        **COURSE.library.values,
        "folder": tmp_path,
        "button": COURSE.library.values["square_button"](),
        "buttons": COURSE.library.values["make_buttons"](2, 3, id),
    }
    for line in example.splitlines():
        code, _, comment = line.partition("  # ")
        if comment.startswith("raises"):
            with pytest.raises(IndexError):
                exec(code, scope)
        elif gives := re.match(r"gives ([^a].*?)(: [a-z].*|, (the|because) .*)?$", comment):
            assert eval(code, scope) == eval(gives[1], scope)
        else:
            exec(code, scope)
            if now := re.match(r"revealed is now (.*)", comment):
                assert scope["revealed"] == eval(now[1])
