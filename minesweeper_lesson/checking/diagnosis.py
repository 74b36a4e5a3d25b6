"""Naming the cause of a failure. The surest evidence is tried first; in doubt, no cause."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..guard.fault import AskedForInput, TookTooLong
from ..guard.files import own_files_only
from .causes.edit import Sites
from .causes.errors import explain_error
from .causes.experiments import Experiments
from .causes.facts import facts_of
from .causes.forcing import forced_cause
from .causes.hiding import hidden_name
from .causes.program import Program
from .causes.search import Search
from .causes.slips import slips_in
from .causes.telling import is_plain, tell
from .exercise import Mistake, Trial
from .runner import Runner
from .snapshot import Snapshot
from .source import globals_used, is_blank, same_body, source_of
from .values import same
from .verdict import Cause, Raised, Verdict


def diagnose(verdict: Verdict, runner: Runner, trials: list[Trial], snapshot: Snapshot) -> None:
    """Fill in the verdict's symptom, mistake and cause."""
    failure = next(trial for trial in trials if not trial.passed)
    if cause := _empty_method(runner, failure) or hidden_name(runner, failure, snapshot):
        verdict.blame(cause)
        return
    look_alike = _look_alike(runner, trials)
    known = look_alike or _by_symptom(runner, trials, failure)
    cause = _in_their_code(runner, trials, snapshot)
    meaning = explain_error(failure.fault) if failure.fault else None
    if look_alike and not cause:
        cause = Cause(look_alike.name, look_alike.message, look_alike.message)
    elif known and not (cause and cause.repaired and is_plain(cause)):
        verdict.symptom = known.message
    verdict.blame(cause or (meaning if meaning and meaning.place else None))
    name = _name_of(failure, known, cause, meaning)
    if name and name.name != verdict.mistake:
        verdict.mistake, verdict.gist = name.name, name.message


def _name_of(
    failure: Trial, known: Mistake | None, cause: Cause | None, meaning: Cause | None
) -> Mistake | None:
    """The name that says most about the mistake, where that is not the cause's own."""
    is_plain_error = meaning and meaning.name not in (
        "wrong-kind-of-value",
        "index-out-of-range",
        "missing-key",
    )
    if cause and is_plain(cause):
        return None
    if known:
        return known
    if meaning and is_plain_error:
        return Mistake(meaning.name, meaning.gist)
    if failure.changed:
        return Mistake("changes-argument", "The code changes an argument that it should only read.")
    return None


def _in_their_code(runner: Runner, trials: list[Trial], snapshot: Snapshot) -> Cause | None:
    """A repair, or else a fact that was seen as it ran."""
    exercise, lab = runner.exercise, Experiments(runner, snapshot, trials)
    failure = lab.failure
    snapshot.restore()
    program = Program.of(runner.subject, exercise.name, exercise.reference, _given(runner))
    if not (program and lab.reach.allows_cases(runner) and lab.reach.allows_program(program)):
        return None
    cases = [failure.case, *lab.sample(False)[1:], *lab.sample(True)]
    cases += lab.cases[:: max(1, len(lab.cases) // 3)][1:][: max(0, 4 - len(cases))]
    with own_files_only():
        theirs = Sites(lab.record(program, cases))
        if failure.case.heavy or failure.raised(AskedForInput) or _has_endless_iterator(theirs):
            return next(facts_of(theirs, failure), None)
        reference = Program.of(exercise.reference, exercise.name)
        reference = reference if reference and lab.reach.allows_program(reference) else None
        ours = Sites(lab.record(reference, cases[:4])) if reference else None
        repair = Search(lab, theirs, ours).repair()
        told = None
        if repair:
            told = tell(repair, theirs, lab.record(repair.programs[0], [failure.case]))
            if repair.is_whole:
                return told
        runs_away = failure.raised(TookTooLong) or failure.raised(RecursionError)
        return (
            next(slips_in(theirs, failure), None)
            or told
            or (None if runs_away else forced_cause(lab, theirs, ours))
            or next(facts_of(theirs, failure), None)
        )


def _has_endless_iterator(sites: Sites) -> bool:
    """A change could hand one to `list` or to a library, where the guard cannot stop it."""
    kinds = set[str]().union(*sites.recording.kinds.values())
    return bool(kinds & {"count", "cycle", "repeat", "callable_iterator"})


def _given(runner: Runner) -> set[str]:
    """Earlier steps, and helpers that a lesson gives. One's own may have the name of one."""
    names = globals_used(runner.subject) & runner.namespace.keys() & runner.trusted.keys()

    def is_unchanged(name: str) -> bool:
        theirs, ours = source_of(runner.namespace[name]), source_of(runner.trusted[name])
        return not (theirs and ours) or same_body(theirs, ours)

    return {name for name in names if name in runner.steps or is_unchanged(name)}


def _empty_method(runner: Runner, failure: Trial) -> Cause | None:
    """Does the failing case reach a method that is not written yet?"""
    empty = [n for n in runner.exercise.to_write if is_blank(getattr(runner.subject, n, None))]
    if not empty or failure.raised(TookTooLong):
        return None
    called: list[str] = []
    spies = {name: lambda *_, name=name: called.append(name) for name in empty}
    runner.run(failure.case, type(runner.exercise.name, (runner.subject,), spies))
    if not called:
        return None
    passed = runner.exercise.cases.index(failure.case)
    text = f"The method `{called[0]}` is still empty."
    so_far = f" The {passed} cases before this one pass." if passed > 1 else ""
    return Cause("unfinished", text + so_far, text)


def _by_symptom(runner: Runner, trials: list[Trial], failure: Trial) -> Mistake | None:
    if failure.misshapen and failure.actual is None:
        return Mistake("no-return", "The function gave back `None`, which means no value.")
    if failure.misshapen:
        return Mistake(*failure.misshapen.args)
    failed = [trial for trial in trials if not trial.passed]
    for mistake in runner.exercise.mistakes:
        if _holds(mistake, mistake.shows, failure):
            return mistake
        if len(failed) >= mistake.at_least and all(
            _holds(mistake, mistake.always, t) for t in failed
        ):
            return mistake
    return None


def _holds(mistake: Mistake, symptom: Callable[[Trial], object] | None, trial: Trial) -> bool:
    if symptom is None or (trial.fault and not mistake.errors):
        return False
    try:
        return bool(symptom(trial))
    except Exception:  # The result is not of the kind that this symptom speaks of.
        return False


def _look_alike(runner: Runner, trials: list[Trial]) -> Mistake | None:
    calls = [trial for trial in trials if not trial.case.topic]
    if all(trial.passed for trial in calls) or any(trial.raised(TookTooLong) for trial in trials):
        return None
    for mistake in runner.exercise.mistakes:
        for wrong in mistake.like:
            if all(same(trial.actual, _result(runner, wrong, trial)) for trial in calls):
                return mistake
    return None


def _result(runner: Runner, wrong: Callable[..., Any], trial: Trial) -> Any:
    if not trial.case.facts:
        return runner.run(trial.case, wrong).actual
    try:
        return runner.tidy(trial.case, wrong(*deepcopy(list(trial.case.facts.values()))))
    except Exception as error:
        return Raised(type(error))
