"""Running an answer, and the reference, on an exercise's cases."""

import io
import time
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

from .case import Case
from .exercise import Exercise, Raised, Trial, WrongShape
from .fault import TookTooLong
from .guard import SECONDS, run_guarded
from .source import namespace_of

# Once a case has failed, more are run only as evidence, and only for this long.
_EVIDENCE_SECONDS = 0.3

# An experiment on a wrong answer may not end, and a diagnosis can make a dozen of them.
EXPERIMENT_SECONDS = 0.1

_expected: dict[tuple[Exercise, str], Any] = {}


class Bench:
    """One answer to one exercise. `stock` holds the reference for every name that a case uses."""

    def __init__(self, exercise: Exercise, subject: Any, stock: Mapping[str, Any]) -> None:
        self.exercise = exercise
        self.subject = subject
        self.stock = stock
        self.namespace = namespace_of(subject)

    def run_all(self) -> list[Trial]:
        trials: list[Trial] = []
        deadline = None
        for case in self.exercise.cases:
            if deadline and (case.heavy or time.monotonic() > deadline):
                break
            trials.append(self.run(case))
            if trials[-1].raised(TookTooLong):
                break
            if not trials[-1].passed and deadline is None:
                deadline = time.monotonic() + _EVIDENCE_SECONDS
        return trials

    def passes(self, subject: Any = None, seconds: float = SECONDS) -> bool:
        return all(self.run(case, subject, seconds).passed for case in self.exercise.cases)

    def run(self, case: Case, subject: Any = None, seconds: float = SECONDS) -> Trial:
        """Run one case, on the answer or on a stand-in for it."""
        expected = self._expect(case)
        # The learner's own enums go in, so that `is` works as well as `==`.
        theirs = {n: self.namespace[n] for n in self.stock if callable(self.namespace.get(n))}
        scope = {**self.stock, **theirs, self.exercise.name: subject or self.subject}
        with self.exercise.stage():
            outcome = run_guarded(lambda: self._observe(case, scope), seconds)
        fault = outcome.fault
        actual, misshapen = (Raised(fault.kind, fault.text), None) if fault else outcome.value
        changed = tuple(name for name in case.read_only if scope.get(name) != case.facts[name])
        right = not misshapen and not changed and _is_right(case, actual, expected)
        return Trial(case, expected, actual, right, fault, outcome.printed, changed, misshapen)

    def tidy(self, case: Case, value: Any) -> Any:
        return (case.tidy or self.exercise.tidy)(value)

    def _observe(self, case: Case, scope: dict[str, Any]) -> tuple[Any, WrongShape | None]:
        value = case.run(scope)
        try:
            return self.tidy(case, value), None
        except WrongShape as misshapen:
            return value, misshapen

    def _expect(self, case: Case) -> Any:
        key = (self.exercise, case.code)
        if key not in _expected and not case.accepts:
            try:
                with self.exercise.stage(), redirect_stdout(io.StringIO()):
                    _expected[key] = self.tidy(case, case.run(dict(self.stock)))
            except (IndexError, TypeError, ValueError) as error:  # The rules' own refusals.
                _expected[key] = Raised(type(error))
        return _expected.get(key)


def _is_right(case: Case, actual: Any, expected: Any) -> bool:
    try:
        return bool(case.accepts(actual) if case.accepts else actual == expected)
    except Exception:  # A result so far off that it cannot even be compared.
        return False
