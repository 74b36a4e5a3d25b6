"""Running changed programs on cases, within an allowance of work.

The work is counted in steps, so that what is found does not depend on the machine's load.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...guard.fault import TookTooLong
from ..case import Case
from ..exercise import Trial
from ..literal import brief
from ..reach import Reach
from ..runner import Runner
from ..snapshot import Snapshot
from .program import Program
from .recording import Recording, record

_WORK = 4_500_000  # steps
# Of processor time, for work that takes few steps, as on files. Python in a browser is slower.
_MOST_SECONDS = 2.3 * (3 if sys.platform == "emscripten" else 1)
_STEPS_PER_RUN, _STEPS_PER_CHARACTER = 250, 1.2
_SPENT_ON_A_HANG = 0.25  # The learner has waited for that already.


class Experiments:
    def __init__(self, runner: Runner, snapshot: Snapshot, trials: list[Trial]) -> None:
        self.runner, self.trials, self._snapshot = runner, trials, snapshot
        self.reach = Reach(snapshot)
        self.failure = next(trial for trial in trials if not trial.passed)
        self.cases = [case for case in runner.exercise.cases if not case.heavy]
        self._own_steps = {trial.case.code: trial.steps for trial in trials if not trial.fault}
        spent = _SPENT_ON_A_HANG if self.failure.raised(TookTooLong) else 0
        self.work = spent * _WORK
        self._started = time.process_time() - spent * _MOST_SECONDS

    def is_spent(self, share: float) -> bool:
        seconds = time.process_time() - self._started
        return self.work > share * _WORK or seconds > share * _MOST_SECONDS

    def sample(self, passed: bool, most: int = 3) -> list[Case]:
        """A few quick cases that the answer passes, or a few that it fails."""
        cases = [t.case for t in self.trials if t.passed == passed and t.steps < 5000]
        return cases[:: max(1, len(cases) // most)][:most]

    def record(self, program: Program, cases: list[Case]) -> Recording:
        self._snapshot.restore()
        recording = record(program, self.runner, cases)
        self.work += recording.steps + 10 * len(program.text)
        return recording

    def run(self, program: Program, cases: list[Case], **names: Any) -> Iterator[Trial]:
        """From a clean start, and with whatever each case leaves for the next."""
        self._snapshot.restore()
        built: dict[str, Any] = {}

        def build() -> dict[str, Any]:
            built.update({} if built else program.build(program.code, **names))
            return built

        self.work += _STEPS_PER_CHARACTER * len(program.text) * ("code" not in vars(program))
        for case in cases if self.reach.allows_program(program) else []:
            work = max(self.runner.reference_on(case).steps, self._own_steps.get(case.code, 0))
            steps = None if case.heavy else 400 + 5 * work
            trial = self.runner.run_program(case, build, program.name, steps)
            self.work += _STEPS_PER_RUN + trial.steps
            yield trial

    def first_failure(self, program: Program, cases: list[Case]) -> Case | None:
        """A program that may not run fails at once."""
        if cases and not self.reach.allows_program(program):
            return cases[0]
        return next((trial.case for trial in self.run(program, cases) if not trial.passed), None)


def progress(new: Trial, old: Trial) -> float:
    """From -1 to 1: how much nearer to right the new result is than the old one."""
    if new.fault and old.fault and not (new.passed or old.passed):
        # Getting further before the error is progress too.
        return 0.0 if new.raised(TookTooLong) else 0.1 if new.steps >= old.steps else -0.1
    return _likeness(new) - _likeness(old)


def _likeness(trial: Trial) -> float:
    if trial.passed or trial.fault or trial.misshapen:
        return 1.0 if trial.passed else 0.0 if trial.fault else 0.15
    actual, expected = Counter(_leaves(trial.actual)), Counter(_leaves(trial.expected))
    return 0.2 + 0.55 * (actual & expected).total() / max(1, (actual | expected).total())


def _leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[Any]:
    """The small parts of a result, each with its place where places matter."""
    is_large = isinstance(value, list | tuple | set | dict | str) and len(value) > 200
    if is_large or len(path) > 3:
        yield path, type(value)
    elif isinstance(value, str) and len(value) > 1:
        yield from [(path, value[at : at + 3]) for at in range(len(value))]
    elif isinstance(value, set) or isinstance(value, list) and tuple in map(type, value):
        yield from [(path, brief(item)) for item in value]
    elif isinstance(value, list | tuple | dict):
        for at, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, at))
    else:
        yield path, value if isinstance(value, int | float | str | None) else type(value)
