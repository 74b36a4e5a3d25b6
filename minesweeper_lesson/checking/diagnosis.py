"""Saying why an answer fails. The surest evidence comes first, and in doubt there is no cause."""

from collections.abc import Iterator
from dataclasses import replace

from ..guard.fault import AskedForInput, TookTooLong
from ..guard.files import own_files_only
from ..language import _
from .causes.analysis import Analysis
from .causes.crashes import why_it_stopped
from .causes.differences import difference, general_features, trend
from .causes.errors import explain_error
from .causes.experiments import Experiments
from .causes.hiding import hidden_name
from .causes.known import clean_split, known_mistake, wrong_plan
from .causes.omissions import missing_call, swapped_parameters, unread_parameter
from .causes.program import Program
from .causes.repairs import INSIGHTS, cause_of
from .causes.search import Repair, Search
from .causes.slips import first_slip, negative_index
from .causes.steps import broken_invariant, invariant_in_result, wrong_state, wrong_step
from .causes.telling import paragraph
from .exercise import Trial
from .runner import Runner
from .snapshot import Snapshot
from .source import globals_used, is_blank, same_body, source_of
from .verdict import Cause, Verdict

_ENDLESS_ITERATORS = {"count", "cycle", "repeat", "callable_iterator"}


def diagnose(verdict: Verdict, runner: Runner, trials: list[Trial], snapshot: Snapshot) -> None:
    """Fill in the verdict's symptom, mistake and cause."""
    failure = next(trial for trial in trials if not trial.passed)
    cause = _empty_method(runner, failure) or hidden_name(runner, failure, snapshot)
    if cause is None:
        diagnosis = _Diagnosis(runner, trials, snapshot)
        verdict.symptom = paragraph([diagnosis.symptom, diagnosis.split])
        with own_files_only():
            cause = diagnosis.cause()
        verdict.evidence = diagnosis.evidence  # DEBUG
        if cause is None and diagnosis.known:
            verdict.mistake, verdict.gist = diagnosis.known.name, diagnosis.known.gist
    verdict.blame(cause)


class _Diagnosis:
    """What the results show is known from the start. The code is looked into by `cause`."""

    def __init__(self, runner: Runner, trials: list[Trial], snapshot: Snapshot) -> None:
        self.runner, self.trials = runner, trials
        self.experiments = Experiments(runner, snapshot, trials)
        self.failure, exercise = self.experiments.failure, runner.exercise
        self.known = invariant_in_result(self.failure, exercise.invariants)
        if mistake := known_mistake(runner, trials):
            self.known = Cause(mistake.name, _(mistake.message), _(mistake.message))
        self.difference = difference(self.failure)
        self.symptom = self.known.text if self.known else self.difference
        features = [*exercise.features, *general_features(exercise.name)]
        self.split = clean_split(features, trials) or trend(trials)
        self.reference = Program.of(exercise.reference, exercise.name, exercise.reference)
        self.evidence = ""
        snapshot.restore()

    def cause(self) -> Cause | None:
        analysis = self._recorded()
        if analysis is None:
            self.evidence = "unrecorded"
            meaning = explain_error(self.failure.fault) if self.failure.fault else None
            return self._plan(None) or meaning
        if cause := swapped_parameters(analysis, self.reference):
            return cause
        search = (
            Search(self.experiments, analysis, self.reference)
            if self._may_search(analysis)
            else None
        )
        repair = search and search.one_change()
        if repair and not repair.rival:
            self.evidence = f"one{repair.edits[0].cost}" + (
                repair.edits[0].kind if repair.edits[0].cost > 2 else ""
            )
            return self._repaired(repair, analysis)
        if not repair and (cause := self._plan(analysis)):
            self.evidence = "plan"
            return cause
        if search and not repair and (both := search.two_changes()):
            self.evidence = "two"
            return self._repaired(both, analysis)
        cause = self._observed(analysis)
        if repair:
            self.evidence = "rival"
            return self._repaired(repair, analysis)
        return cause

    def _recorded(self) -> Analysis | None:
        """None if the answer has no text, or if running a copy of it could do harm."""
        experiments, runner = self.experiments, self.runner
        exercise, reach = runner.exercise, experiments.reach
        program = Program.of(runner.subject, exercise.name, exercise.reference, _given(runner))
        if not (program and reach.allows_cases(runner) and reach.allows_program(program)):
            return None
        cases = [self.failure.case, *experiments.sample(False)[1:], *experiments.sample(True)]
        return Analysis(experiments.record(program, cases))

    def _may_search(self, analysis: Analysis) -> bool:
        """A change could hand an endless iterator to `list`, where the guard cannot stop it."""
        is_endless = any(kinds & _ENDLESS_ITERATORS for kinds in analysis.recording.kinds.values())
        return not (is_endless or self.failure.case.heavy or self.failure.raised(AskedForInput))

    def _repaired(self, repair: Repair, analysis: Analysis) -> Cause:
        after = self.experiments.record(repair.programs[0], [self.failure.case])
        cause, deed = cause_of(repair, analysis, after)
        more = _("After that, there is one more thing to mend.") if len(repair.edits) > 1 else ""
        if cause.name in INSIGHTS:
            return replace(cause, text=paragraph([cause.text, more, self.symptom or deed]))
        meaning = explain_error(self.failure.fault) if self.failure.fault else None
        symptom = self.symptom or (meaning.text if meaning else "")
        text = paragraph([symptom, deed, cause.text, more, self.split], keep=cause.text)
        return self._named(replace(cause, text=text))

    def _plan(self, analysis: Analysis | None) -> Cause | None:
        plan = wrong_plan(self.runner, self.trials)
        if plan is None:
            return None
        step = analysis and (
            wrong_state(analysis, self.failure, self.runner) or wrong_step(analysis, self.failure)
        )
        message = _(plan.message)
        if not step:
            return Cause(plan.name, message, message)
        return replace(step, name=plan.name, text=paragraph([message, step.text]), gist=message)

    def _observed(self, analysis: Analysis) -> Cause | None:
        for self.evidence, cause, symptom in self._observations(analysis):
            if cause:
                self.evidence += ":" + cause.name
                text = paragraph([symptom, cause.text, self.symptom, self.split], keep=cause.text)
                return self._named(replace(cause, text=text))
        self.evidence = "nothing"
        return None

    def _observations(self, analysis: Analysis) -> Iterator[tuple[str, Cause | None, str]]:
        """Each with the sentence about the result that leads up to it."""
        failure, experiments = self.failure, self.experiments
        yield "slip", first_slip(analysis, failure), ""
        yield "invariant", broken_invariant(analysis, failure, self.runner.exercise.invariants), ""
        yield "stopped", why_it_stopped(analysis, failure), ""
        yield "error", explain_error(failure.fault) if failure.fault else None, ""
        yield "call", missing_call(analysis, experiments, self.reference), ""
        yield "unread", unread_parameter(analysis, self.reference), ""
        yield "negative", negative_index(analysis), ""
        yield "state", wrong_state(analysis, failure, self.runner), self.symptom
        yield "step", wrong_step(analysis, failure), self.difference or self.symptom

    def _named(self, cause: Cause) -> Cause:
        """A class is grouped by the exercise's own name for a mistake, where it has one."""
        if self.known and cause.name not in INSIGHTS:
            return replace(cause, name=self.known.name, gist=self.known.gist)
        return cause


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
    text = _("The method `{name}` is still empty.").format(name=called[0])
    return Cause("unfinished", text, text)
