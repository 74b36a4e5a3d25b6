"""check(): find the exercise, judge the answer, and keep it if it passes."""

import sys
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..checking.exercise import Exercise, Mistake
from ..checking.source import is_learner_code, namespace_of
from ..checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Verdict, is_starter, judge
from ..exercises import EXERCISES
from ..exercises.parts import STOCK
from ..workspace.capture import is_ready_made
from . import session
from .borrowing import borrowing, earlier_steps, listed
from .naming import misspelling_of, name_of, nearest_exercise
from .saving import save


def check(answer: Any) -> Verdict:
    """Check a function or class, such as `check(neighbors)`. Its name says which exercise.

    In a workspace, an answer that passes is saved in my_minesweeper.py.
    """
    caller = sys._getframe(1)
    scope = ChainMap(dict(caller.f_locals), caller.f_globals)
    written = name_of(answer, scope)
    subject = scope.get(written) if isinstance(answer, str) else answer
    name = written if written in EXERCISES else nearest_exercise(written)
    verdict = _verdict(name, subject, scope) if name == written else _misspelled(written, name)
    is_own = verdict.status == FAILED or (verdict.status == PASSED and not is_ready_made(subject))
    verdict.blocks += session.share((name, verdict) if is_own else None)
    return verdict.show()


def _verdict(name: str, subject: Any, scope: Mapping[str, Any]) -> Verdict:
    exercise = EXERCISES[name]
    if not callable(subject) or is_starter(exercise, subject):
        if other := misspelling_of(name, scope):
            return _misspelled(other, name)
        if not callable(subject):
            return Verdict(name, NOT_ATTEMPTED, [f"Run the code cell that defines `{name}` first."])
    verdict = _judge_with_borrowing(exercise, subject)
    if verdict.status == PASSED and not is_ready_made(subject):
        verdict = save(exercise, subject, verdict)
    if verdict.status == FAILED:
        verdict.blocks += session.remember(name, lambda record: replace(record, tried=True))[1]
    if verdict.status != PASSED:
        verdict.blocks.append(f'For help, run `hint("{name}")` in a code cell.')
    return verdict


def _misspelled(written: str, name: str) -> Verdict:
    message = f"Yours is called `{written}`. The rest of the game looks for exactly `{name}`."
    return Verdict(name, FAILED, [], Mistake("misspelled-name", message))


def _judge_with_borrowing(exercise: Exercise, subject: Any) -> Verdict:
    with borrowing(exercise.name, subject) as borrowed:
        verdict = judge(exercise, subject, STOCK)
        if verdict.status == FAILED:
            verdict = _look_at_earlier_steps(exercise, subject, verdict)
    if borrowed:
        verdict.blocks.append(
            f"Borrowed from the kit for this check: {listed(borrowed)}. To use yours, write it "
            "and run it. If it is from an earlier lesson, import it from `my_minesweeper`."
        )
    for step in borrowed:
        session.remember(step, lambda record: replace(record, borrowed=True))
    return verdict


def _look_at_earlier_steps(exercise: Exercise, subject: Any, verdict: Verdict) -> Verdict:
    """The fault may be in something that the answer calls. Try it with the kit's versions."""
    namespace = namespace_of(subject)
    steps = [s for s in earlier_steps(exercise.name, subject) if is_learner_code(namespace.get(s))]
    slow = verdict.mistake == "too-slow"
    suspects = steps if slow else [step for step in steps if _is_broken(step, namespace[step])]
    if not suspects:
        return verdict
    with borrowing(exercise.name, subject, replace=suspects):
        second = judge(exercise, subject, STOCK)
    if second.status == PASSED:
        fault = "is too slow for this board" if slow else "fails its own check"
        message = (
            f"The fault is in an earlier step. `{exercise.name}` is right when it uses the kit's "
            f"{listed(suspects)}, but yours {fault}. Fix that first, then check this again."
        )
        return Verdict(exercise.name, FAILED, verdict.evidence, Mistake("earlier-step", message))
    if not slow:
        second.blocks.append(
            f"Your {listed(suspects)} fails its own check too, so this one used the kit's."
        )
    return second


def _is_broken(step: str, function: Any) -> bool:
    if is_ready_made(function):  # It passed before it was saved.
        return False
    verdict = judge(EXERCISES[step], function, STOCK)
    # A helper that takes other arguments only shares the exercise's name.
    return verdict.status == FAILED and verdict.mistake != "wrong-arguments"
