"""The one file that a learner shares: what is in it, and how it is written and read."""

import json
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from ..storage.records import ADDED_LATER, Count, Damaged, Newer, encode, matching, parse, versioned
from ..storage.text import safe_line
from ..workspace import Workspace
from ..workspace.record import Record
from . import attempts
from .attempts import Attempts, Tries
from .failure import Failure

FORMAT, VERSION = "minesweeper-lesson class", 1
LONGEST_NAME = 100
STATUSES = ("passed", "failed", "borrowed", "not attempted")

# What a learner is told, by the keys that it covers. A test holds this to what is written.
SHARED = {
    "name id": "the name that you give, and a random code that tells equal names apart",
    "exercises status": "for each exercise: passed, failed, borrowed or not attempted",
    "lessons": "for each lesson that you added: its notebook's name and its exercises' names",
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
    "mistake cause": "the kind of mistake that it found, in words that quote no line of your code",
    "format version handed_in": "the file's format, and whether it came from hand-in",
}
NOT_SHARED = "Your code, your notebooks, your error messages and what you print are not in it."


def _name(text: str) -> str:
    if not (name := safe_line(text, LONGEST_NAME)):
        raise ValueError("it is empty")
    return name


Name = Annotated[str, _name]
Id = Annotated[str, matching("[0-9a-f]{16}")]


class Unusable(Exception):
    """The text says why, and never quotes the file."""


@dataclass(frozen=True)
class Standing:
    status: Annotated[str, matching("|".join(STATUSES))] = "not attempted"
    failures: Count = 0
    hints: Count = 0
    solution_seen: bool = False

    @classmethod
    def of(cls, record: Record, tries: Tries) -> Self:
        facts = [record.answer or tries.passed, record.tried or tries.failures, record.borrowed]
        status = STATUSES[[*map(bool, facts), True].index(True)]
        return cls(status, tries.failures, record.hints_seen, record.solution_seen)


UNTOUCHED = Standing()


@dataclass(frozen=True)
class Summary:
    """It holds lengths of time and no time of day, so the learner's clock may be wrong."""

    id: Id
    name: Name
    checks: Count
    exercises: dict[str, Standing]
    failure: Failure | None = None
    failing_for: Count = 0  # from the first failure in a row to the last
    seconds_ago: Count = 0  # from the last failure to the writing of the file
    handed_in: bool = False
    # The exercises of each added notebook. The instructor's computer may not have its folder.
    lessons: dict[str, tuple[str, ...]] = field(default_factory=dict, metadata=ADDED_LATER)

    @classmethod
    def of(cls, workspace: Workspace, id: str, name: str, now: int) -> Self:
        log = workspace.peek(attempts.KEY, Attempts) or Attempts()
        steps = {}
        for exercise in workspace.exercise_names():
            record = workspace.peek(f"exercises/{exercise}", Record) or Record()
            if (step := Standing.of(record, log.tries.get(exercise, Tries()))) != UNTOUCHED:
                steps[exercise] = step
        lessons = {each.notebook: each.exercises for each in workspace.listings()}
        if log.failure is None or log.failure.exercise not in steps:
            return cls(id, name, log.checks, steps, lessons=lessons)
        tries = log.tries[log.failure.exercise]
        spans = [min(max(0, s), 10**9) for s in (tries.until - tries.since, now - tries.until)]
        return cls(id, name, log.checks, steps, log.failure, spans[0], spans[1], lessons=lessons)

    def to_bytes(self) -> bytes:
        return encode(self, VERSION, format=FORMAT)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            return versioned(_class_file(content), cls, VERSION)
        except Damaged:
            raise Unusable("damaged") from None
        except Newer:
            raise Unusable("from a newer minesweeper-lesson; update this one") from None

    def within(self, known: Container[str]) -> Self:
        """Without the other exercises."""
        steps = {name: step for name, step in self.exercises.items() if name in known}
        failure = self.failure if self.failure and self.failure.exercise in steps else None
        return replace(self, exercises=steps, failure=failure)


def _class_file(content: bytes) -> object:
    try:
        data = parse(content)
    except Damaged:
        # Ours open with their format, so even a small piece of one can be told.
        opening = json.dumps({"format": FORMAT}).encode()[:-1]
        if FORMAT.encode() in content or opening.startswith(content):
            raise Unusable("half-written or damaged") from None
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unusable("not a learner's file")
    return data


def what_is_shared() -> str:
    return "\n".join([*[f"- {words}" for words in SHARED.values()], "", NOT_SHARED])
