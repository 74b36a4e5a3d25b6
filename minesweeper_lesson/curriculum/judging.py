"""Judging an answer that builds on the course's earlier steps."""

from typing import Any

from ..checking.exercise import Exercise
from ..checking.judge import judge
from ..checking.source import is_learner_code, is_ready_made, namespace_of
from ..checking.verdict import FAILED, PASSED, Cause, Verdict
from .borrowing import borrowing, earlier_steps, listed
from .course import Course


def judge_in_course(course: Course, exercise: Exercise, subject: Any) -> tuple[Verdict, list[str]]:
    """The verdict, and the steps that were borrowed for it."""
    with borrowing(course, exercise.name, subject) as borrowed:
        verdict = judge(exercise, subject, course.values_for(exercise.name))
        if verdict.status == FAILED:
            verdict = _look_at_earlier_steps(course, exercise, subject, verdict)
    if borrowed:
        verdict.notes.append(
            f"Borrowed from the kit for this check: {listed(borrowed)}. To use yours, write it "
            "and run it. If it is from an earlier lesson, import it from `my_minesweeper`."
        )
    return verdict, borrowed


def _look_at_earlier_steps(
    course: Course, exercise: Exercise, subject: Any, verdict: Verdict
) -> Verdict:
    """The fault may be in something that the answer calls. Try it with the kit's versions."""
    namespace = namespace_of(subject)
    steps = earlier_steps(course, exercise.name, subject)
    steps = [step for step in steps if is_learner_code(namespace.get(step))]
    slow = verdict.mistake == "too-slow"
    suspects = steps if slow else [s for s in steps if _is_broken(course, s, namespace[s])]
    if not suspects:
        return verdict
    with borrowing(course, exercise.name, subject, replace=suspects):
        second = judge(exercise, subject, course.values_for(exercise.name))
    if second.status == PASSED:
        fault = "is too slow for this board" if slow else "fails its own check"
        message = (
            f"The fault is in an earlier step. `{exercise.name}` is right when it uses the kit's "
            f"{listed(suspects)}, but yours {fault}. Fix that first, then check this again."
        )
        return verdict.blame(Cause("earlier-step", message, message))
    if not slow:
        second.notes.append(
            f"Your {listed(suspects)} fails its own check too, so this one used the kit's."
        )
    return second


def _is_broken(course: Course, step: str, function: Any) -> bool:
    if is_ready_made(function):  # It passed before it was saved.
        return False
    verdict = judge(course.exercises[step], function, course.values_for(step), explain=False)
    # A helper that takes other arguments only shares the exercise's name.
    takes_others = verdict.fault and not verdict.fault.places and verdict.fault.kind is TypeError
    return verdict.status == FAILED and not takes_others
