"""check(): find the exercise, judge the answer, and keep it if it passes."""

import sys
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..checking.exercise import Exercise
from ..checking.judge import WRITE, is_starter
from ..checking.source import is_blank, is_ready_made
from ..checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Cause, Verdict
from ..curriculum.course import Course
from ..curriculum.judging import judge_in_course
from ..curriculum.naming import exercise_meant, method_of, misspelling_of, takes_one_exercise
from ..widgets.feedback import Feedback
from . import session
from .methods import as_far_as
from .printing import leftover_prints
from .remarks import remarks_on
from .saving import save

_UNDEFINED = "There is no `{}` yet. Write it, and run the code cell that defines it."
_STILL_SAVED = "An earlier answer of yours passed. That one is still saved, and still counts."


@takes_one_exercise
def check(answer: Any) -> Feedback:
    """Check a function or class, such as `check(neighbors)`. Its name says which exercise.

    In a workspace, an answer that passes is saved in my_minesweeper.py.
    """
    caller, course = sys._getframe(2), session.course()
    scope = ChainMap(dict(caller.f_locals), caller.f_globals)
    written, name = exercise_meant(course, "check", answer, caller)
    method = method_of(course, answer)
    subject = scope.get(written) if isinstance(answer, str) or method else answer
    part = as_far_as(course, course.exercises[name], method) if callable(subject) else None
    if name != written:
        verdict = _misspelled(written, name)
    elif part and is_blank(getattr(subject, method, None)):
        verdict = Verdict(name, NOT_ATTEMPTED, WRITE)
    else:
        verdict = _verdict(course, part or course.exercises[name], subject, scope)
    session.ladder(name).note(verdict)
    is_pass = verdict.status == PASSED and not is_ready_made(subject)
    verdict = replace(verdict, exercise=f"{name}.{method}") if part else verdict
    verdict.notes += session.share((name, verdict) if is_pass or verdict.status == FAILED else None)
    return Feedback.of(verdict).show()


def _verdict(course: Course, exercise: Exercise, subject: Any, scope: Mapping[str, Any]) -> Verdict:
    name = exercise.name
    if not callable(subject) or is_starter(exercise, subject):
        if other := misspelling_of(course, name, scope):
            return _misspelled(other, name)
        if not callable(subject):
            return Verdict(name, NOT_ATTEMPTED, _UNDEFINED.format(name))
    verdict, borrowed = judge_in_course(course, exercise, subject)
    for step in borrowed:
        session.remember(step, lambda record: replace(record, borrowed=True))
    if verdict.status == PASSED and exercise is not course.exercises[name]:
        verdict.notes.append(f"The class is saved when all of it passes, with `check({name})`.")
    elif verdict.status == PASSED and not is_ready_made(subject):
        verdict.notes += leftover_prints(course, exercise, subject)
        verdict.notes += remarks_on(course, exercise, subject)
        verdict = save(exercise, subject, verdict)
    if verdict.status == FAILED:
        record, notes = session.remember(name, lambda record: replace(record, tried=True))
        verdict.notes += [*notes, *[_STILL_SAVED] * bool(record.answer)]
    if verdict.status != PASSED:
        verdict.notes.append(f'For help, run `hint("{name}")` in a code cell.')
    return verdict


def _misspelled(written: str, name: str) -> Verdict:
    message = f"Yours is called `{written}`. The rest of the game looks for exactly `{name}`."
    return Verdict(name, FAILED).blame(Cause("misspelled-name", message, message))
