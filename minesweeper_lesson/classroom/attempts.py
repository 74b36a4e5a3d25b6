"""How a learner's checks went. It is kept in every workspace, so that hand-in needs no join."""

import time
from dataclasses import dataclass, field, replace
from typing import Self

from ..checking.verdict import PASSED, Verdict
from ..curriculum.course import Course
from ..storage.records import ADDED_LATER, Count
from ..workspace import Workspace
from .failure import Failure
from .screening import screened

KEY = "attempts"
BREAK = 30 * 60  # After this many seconds with no check, a learner was away and not stuck.


@dataclass(frozen=True)
class Tries:
    """`since` and `until` are the first and last of the failures in a row, or both 0."""

    passed: bool = False
    failures: Count = 0
    since: int = 0
    until: int = 0

    def failed_again(self, now: int) -> Self:
        since = self.since if 0 <= now - self.until < BREAK else now
        return replace(self, failures=self.failures + 1, since=since, until=now)


@dataclass(frozen=True)
class Attempts:
    checks: Count = 0
    tries: dict[str, Tries] = field(default_factory=dict)
    failure: Failure | None = None  # the one that the learner has not got past
    # The methods, such as Board.play, that passed when they were last checked alone.
    methods: tuple[str, ...] = field(default=(), metadata=ADDED_LATER)
    is_screened: bool = field(default=False, metadata=ADDED_LATER)  # Earlier releases did not.

    def __post_init__(self) -> None:
        if self.failure and self.failure.exercise not in self.tries:
            raise ValueError("a failure with no tries")

    def after(self, exercise: str, verdict: Verdict, now: int) -> "Attempts":
        """The verdict may be about one method of the exercise."""
        checked, tries = verdict.exercise, self.tries.get(exercise, Tries())
        counted = replace(self, checks=self.checks + 1)
        if verdict.status != PASSED:
            return replace(
                counted,
                tries={**self.tries, exercise: tries.failed_again(now)},
                failure=Failure.of(exercise, verdict),
                is_screened=False,
                methods=tuple(method for method in self.methods if method != checked),
            )
        # Running a finished cell again is no way out of being stuck on another.
        if checked != exercise:
            is_new = checked not in self.methods
            return counted._unstuck(methods=(*self.methods, checked)) if is_new else counted
        passed = replace(counted, tries={**self.tries, exercise: Tries(True, tries.failures)})
        if not tries.passed:
            return passed._unstuck(self.methods)
        is_mended = self.failure and self.failure.exercise == exercise
        return replace(passed, failure=None) if is_mended else passed

    def fit_to_share(self, course: Course) -> Self:
        if self.failure is None or self.is_screened:
            return self
        return replace(self, failure=screened(self.failure, course), is_screened=True)

    def _unstuck(self, methods: tuple[str, ...]) -> "Attempts":
        """Something new has passed, so every exercise's time starts again."""
        tries = {name: Tries(each.passed, each.failures) for name, each in self.tries.items()}
        return Attempts(self.checks, tries, None, methods)


def note(workspace: Workspace, exercise: str, verdict: Verdict) -> None:
    """Remember a check that passed or failed."""
    with workspace.locked():
        before = workspace.read(KEY, Attempts) or Attempts()
        after = before.after(exercise, verdict, int(time.time()))
        workspace.write(KEY, after.fit_to_share(workspace.course))
