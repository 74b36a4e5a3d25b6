"""How a learner's checks went. It is kept in every workspace, so that hand-in needs no join."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from ..checking.verdict import PASSED, Verdict
from ..workspace import Workspace
from . import fields
from .failure import Failure

KEY = "attempts"
BREAK = 30 * 60  # After this many seconds with no check, a learner was away and not stuck.


@dataclass(frozen=True)
class Tries:
    """`since` and `until` are the first and last of the failures in a row, or both 0."""

    passed: bool = False
    failures: int = 0
    since: int = 0
    until: int = 0

    def failed_again(self, now: int) -> Self:
        since = self.since if 0 <= now - self.until < BREAK else now
        return replace(self, failures=self.failures + 1, since=since, until=now)


@dataclass(frozen=True)
class Attempts:
    checks: int = 0
    tries: dict[str, Tries] = field(default_factory=dict)
    failure: Failure | None = None  # the one that the learner has not got past

    def after(self, exercise: str, verdict: Verdict, now: int) -> "Attempts":
        before = self.tries.get(exercise, Tries())
        if verdict.status == PASSED:
            tries = Tries(True, before.failures)
            # Running a finished cell again is no way out of being stuck on another.
            failure = self.failure if tries == before else None
        else:
            tries, failure = before.failed_again(now), Failure.of(exercise, verdict)
        return Attempts(self.checks + 1, {**self.tries, exercise: tries}, failure)

    def to_json(self) -> dict[str, Any]:
        tries = {name: asdict(each) for name, each in self.tries.items()}
        failure = self.failure and self.failure.to_json()
        return {"checks": self.checks, "tries": tries, "failure": failure}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        tries = {
            name: Tries(
                fields.flag(t["passed"]),
                fields.whole(t["failures"]),
                int(t["since"]),
                int(t["until"]),
            )
            for name, t in data["tries"].items()
        }
        failure = Failure.from_json(data["failure"]) if data["failure"] else None
        if failure and failure.exercise not in tries:
            raise ValueError("a failure with no tries")
        return cls(fields.whole(data["checks"]), tries, failure)


def note(workspace: Workspace, exercise: str, verdict: Verdict) -> None:
    """Remember a check that passed or failed."""
    with workspace.locked():
        before = workspace.read(KEY, Attempts.from_json) or Attempts()
        workspace.write(KEY, before.after(exercise, verdict, int(time.time())).to_json())
