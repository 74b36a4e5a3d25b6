"""Keeping a passing answer, once it is known to work away from the notebook too."""

from dataclasses import replace
from typing import Any

from ..checking.exercise import Exercise
from ..checking.runner import Runner
from ..checking.verdict import FAILED, Cause, Verdict
from ..curriculum.course import Course
from ..storage import StorageError
from ..workspace import Workspace, module
from ..workspace.capture import CannotSave, capture
from ..workspace.record import Answer
from . import session
from .loading import try_loading, usable_answers


def save(exercise: Exercise, subject: Any, passed: Verdict) -> Verdict:
    """Return the verdict with news of the saving, or a failed one if the answer cannot travel."""
    workspace = session.current()
    if workspace is None:
        passed.notes.append("It is not saved, because this folder is not a course workspace.")
        return passed
    try:
        answer = _travelling_answer(exercise, subject, workspace)
        workspace.update(exercise.name, lambda record: replace(record, answer=answer, tried=True))
        news = f"Saved in `{workspace.module_path.name}`."
    except StorageError as error:
        news = f"It is not saved yet. {error} Your code is still in this code cell."
    except CannotSave as error:
        if error.args != (exercise.name,):
            return _leftover(exercise, *error.args)
        news = "It is not saved, because Python has no text for it. Put it in a code cell or file."
    passed.notes += [news, *workspace.notices]
    return passed


def _travelling_answer(exercise: Exercise, subject: Any, workspace: Workspace) -> Answer:
    others = usable_answers(workspace)
    for own_steps in (False, True):
        answer = capture(workspace.course, exercise.name, subject, own_steps=own_steps)
        if _passes_alone(workspace.course, exercise, {**others, exercise.name: answer}):
            return answer
    raise CannotSave(*[part.name for part in answer[:-1] if not part.is_import])


def _passes_alone(course: Course, exercise: Exercise, answers: dict[str, Answer]) -> bool:
    loaded = try_loading(course, answers)
    if loaded.fault:
        return False
    runner = Runner(
        exercise, getattr(loaded.value, exercise.name), course.values_for(exercise.name)
    )
    return all(runner.run(case).passed for case in exercise.cases if not case.heavy)


def _leftover(exercise: Exercise, *names: str) -> Verdict:
    suspects = " or ".join(f"`{name}`" for name in names) or "something"
    message = (
        f"The answer leans on {suspects} that exists only in this kernel, in its present state. "
        f"`{module.NAME}.py` has to run without this notebook and without the kit. "
        "Make the value inside your function, or in a single line of its own."
    )
    note = "It passes here, but not when it is run alone. So it was not saved."
    return Verdict(exercise.name, FAILED, note).blame(Cause("leftover-state", message, message))
