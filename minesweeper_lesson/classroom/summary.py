"""The one file that a learner shares: what is in it, and how it is written and read."""

import json
import re
from dataclasses import dataclass
from typing import Any, Self

from ..lessons import kit_course
from ..workspace import Workspace
from ..workspace.record import Record
from . import attempts, fields
from .attempts import Attempts, Tries
from .failure import Failure

FORMAT, VERSION = "minesweeper-lesson class", 1
LONGEST_NAME = 100
STATUSES = ("passed", "failed", "borrowed", "not attempted")

# What a learner is told, by the keys that it covers. A test holds this to what is written.
SHARED = {
    "name id": "the name that you give, and a random code that tells equal names apart",
    "exercises status": "for each exercise: passed, failed, borrowed or not attempted",
    "checks failures": "how many checks you ran, and how many failed on each exercise",
    "hints solution_seen": "how many hints you saw on each, and whether you saw its solution",
    "failure exercise failing_for seconds_ago": (
        "if you have not got past a failed check: which exercise, how long it has been failing, "
        "and when you last checked it"
    ),
    "call result boards caption cells marked": (
        "from that check: the call that it made, the result that it expected, the result that "
        "yours gave, and the boards that it drew"
    ),
    "mistake cause": "the likely cause that it named, which can quote a name from your code",
    "format version handed_in": "the file's format, and whether it came from hand-in",
}
NOT_SHARED = "Your code, your notebooks, your error messages and what you print are not in it."


class Unusable(Exception):
    """The text says why, and never quotes the file."""


@dataclass(frozen=True)
class Standing:
    status: str = "not attempted"
    failures: int = 0
    hints: int = 0
    solution_seen: bool = False

    @classmethod
    def of(cls, record: Record, tries: Tries) -> Self:
        facts = [record.answer or tries.passed, record.tried or tries.failures, record.borrowed]
        status = STATUSES[[*map(bool, facts), True].index(True)]
        return cls(status, tries.failures, record.hints_seen, record.solution_seen)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        status = STATUSES[STATUSES.index(data["status"])]
        counts = fields.whole(data["failures"]), fields.whole(data["hints"])
        return cls(status, *counts, fields.flag(data["solution_seen"]))


UNTOUCHED = Standing()


@dataclass(frozen=True)
class Summary:
    """It holds lengths of time and no time of day, so the learner's clock may be wrong."""

    id: str
    name: str
    checks: int
    exercises: dict[str, Standing]
    failure: Failure | None = None
    failing_for: int = 0  # from the first failure in a row to the last
    seconds_ago: int = 0  # from the last failure to the writing of the file
    handed_in: bool = False

    @classmethod
    def of(cls, workspace: Workspace, id: str, name: str, now: int) -> Self:
        log = workspace.peek(attempts.KEY, Attempts.from_json) or Attempts()
        steps = {}
        for exercise in workspace.course.exercises:
            record = workspace.peek(f"exercises/{exercise}", Record.from_json) or Record()
            if (step := Standing.of(record, log.tries.get(exercise, Tries()))) != UNTOUCHED:
                steps[exercise] = step
        if log.failure is None:
            return cls(id, name, log.checks, steps)
        tries = log.tries[log.failure.exercise]
        spans = [min(max(0, s), 10**9) for s in (tries.until - tries.since, now - tries.until)]
        return cls(id, name, log.checks, steps, log.failure, spans[0], spans[1])

    def to_bytes(self) -> bytes:
        steps = {name: vars(step) for name, step in self.exercises.items()}
        failure = self.failure and self.failure.to_json()
        data = {"format": FORMAT, "version": VERSION, **vars(self)}
        text = json.dumps(data | {"exercises": steps, "failure": failure}, ensure_ascii=False)
        return f"{text}\n".encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            data = json.loads(content)
        except fields.DAMAGE:
            # Ours open with their format, so even a small piece of one can be told.
            opening = json.dumps({"format": FORMAT}).encode()[:-1]
            if FORMAT.encode() in content or opening.startswith(content):
                raise Unusable("half-written or damaged") from None
            data = None
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise Unusable("not a learner's file")
        try:
            if fields.whole(data["version"], 1) > VERSION:
                raise Unusable("from a newer minesweeper-lesson; update this one")
            return cls._from_json(data)
        except fields.DAMAGE:
            raise Unusable("damaged") from None

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        # An exercise that this kit does not know is left out.
        steps = {
            n: Standing.from_json(s)
            for n, s in data["exercises"].items()
            if n in kit_course().exercises
        }
        failure = Failure.from_json(data["failure"]) if data["failure"] else None
        name = fields.line(data["name"], LONGEST_NAME)
        if not name:
            raise ValueError("no name")
        return cls(
            checked_id(data["id"]),
            name,
            fields.whole(data["checks"]),
            steps,
            failure if failure and failure.exercise in steps else None,
            fields.whole(data["failing_for"]),
            fields.whole(data["seconds_ago"]),
            fields.flag(data["handed_in"]),
        )


def checked_id(value: str) -> str:
    if not re.fullmatch("[0-9a-f]{16}", value):
        raise ValueError("not an id")
    return value


def what_is_shared() -> str:
    return "\n".join([*[f"- {words}" for words in SHARED.values()], "", NOT_SHARED])
