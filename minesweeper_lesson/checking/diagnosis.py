"""Naming the cause of a failure. The surest evidence is tried first; in doubt, no cause."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from . import general, variables
from .errors import BROAD, SURE, explain_error
from .exercise import Mistake, Trial
from .runner import Runner
from .verdict import Cause, Raised


def _diagnose(runner: Runner, trials: list[Trial]) -> tuple[Trial, Mistake | None]:
    """Return the trial to show, and the mistake if one is recognised."""
    failed = [trial for trial in trials if not trial.passed]
    first = failed[0]

    def first_of(*tests: Callable[[Runner, list[Trial]], Mistake | None]) -> Mistake | None:
        return next(filter(None, (test(runner, failed) for test in tests)), None)

    sure = (
        first_of(general.empty_method)
        or first_of(variables.global_for_local)
        or explain_error(first.fault, SURE)
        or first_of(general.no_return, general.changed_argument, general.returns_in_loop)
        or first_of(variables.keeps_state, variables.global_for_parameter)
        or first_of(variables.replaced_parameter, variables.loop_overwrites)
        or first_of(general.half_a_test, general.uncalled_in_a_test)
        or _look_alike(runner, trials)
        or first_of(general.swapped_parameters, general.wrong_shape)
    )
    if sure:
        return first, sure
    # Only the first failure may name a script's mistake: later scripts build on earlier ones.
    for trial in [first]:
        for mistake in runner.exercise.mistakes:
            if _fits(mistake, trial, failed):
                return trial, mistake
    return first, first_of(general.runs_away) or explain_error(first.fault, BROAD)


def _fits(mistake: Mistake, trial: Trial, failed: list[Trial]) -> bool:
    if _holds(mistake.shows, trial) and (mistake.errors or not trial.fault):
        return True
    return len(failed) >= mistake.at_least and all(
        _holds(mistake.always, t) and (mistake.errors or not t.fault) for t in failed
    )


def _holds(symptom: Callable[[Trial], object] | None, trial: Trial) -> bool:
    try:
        return symptom is not None and bool(symptom(trial))
    except (AttributeError, LookupError, TypeError, ValueError):
        return False  # The result is not of the kind that this symptom speaks of.


def _look_alike(runner: Runner, trials: list[Trial]) -> Mistake | None:
    calls = [trial for trial in trials if not trial.case.topic]
    if all(trial.passed for trial in calls):
        return None
    for mistake in runner.exercise.mistakes:
        for wrong in mistake.like:
            if all(_result(runner, wrong, trial) == trial.actual for trial in calls):
                return mistake
    return None


def _result(runner: Runner, wrong: Callable[..., Any], trial: Trial) -> Any:
    try:
        return runner.tidy(trial.case, wrong(*deepcopy(list(trial.case.facts.values()))))
    except Exception as error:
        return Raised(type(error))


def diagnose(verdict: Any, runner: Runner, trials: list[Trial], snapshot: Any) -> None:
    if mistake := _diagnose(runner, trials)[1]:
        verdict.blame(Cause(mistake.name, mistake.message, mistake.message))
