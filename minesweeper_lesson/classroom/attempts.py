"""How a learner's checks went. It is kept in every workspace, so that hand-in needs no join."""

import time
from dataclasses import dataclass, field, replace
from typing import Self

from ..checking.verdict import PASSED, Verdict
from ..storage.records import Count
from ..workspace import Workspace
from .failure import Failure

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

    def __post_init__(self) -> None:
        if self.failure and self.failure.exercise not in self.tries:
            raise ValueError("a failure with no tries")

    def after(self, exercise: str, verdict: Verdict, now: int) -> "Attempts":
        before = self.tries.get(exercise, Tries())
        if verdict.status == PASSED:
            tries = Tries(True, before.failures)
            # Running a finished cell again is no way out of being stuck on another.
            failure = self.failure if tries == before else None
        else:
            tries, failure = before.failed_again(now), Failure.of(exercise, verdict)
        return Attempts(self.checks + 1, {**self.tries, exercise: tries}, failure)


def note(workspace: Workspace, exercise: str, verdict: Verdict) -> None:
    """Remember a check that passed or failed."""
    with workspace.locked():
        before = workspace.read(KEY, Attempts) or Attempts()
        workspace.write(KEY, before.after(exercise, verdict, int(time.time())))
