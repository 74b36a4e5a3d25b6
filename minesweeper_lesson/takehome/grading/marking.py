"""Comparing what a submission gave with the key. All of this happens in the parent."""

from contextlib import closing
from dataclasses import dataclass, field
from importlib.util import find_spec

from ..key import TESTS, HiddenCase, Key, Section, digest
from .child import Workers
from .files import CannotGrade
from .program import Program
from .session import Reply, Session

_MOST_STOPS = 3  # in one part, after which its other cases are not tried


@dataclass
class Check:
    part: Section
    case: HiddenCase
    reply: Reply
    passed: bool
    lent: list[str] = field(default_factory=list)
    mistake: str = ""


@dataclass(frozen=True)
class Marks:
    checks: list[Check]
    scores: dict[str, float]  # by skill
    notes: list[str]

    @property
    def score(self) -> float:
        return round(sum(self.scores.values()), 1)


def mark(program: Program, key: Key, workers: Workers) -> Marks:
    if any(part.name == TESTS for part in key.parts) and not find_spec("pytest"):
        raise CannotGrade(
            "Running the candidate's tests needs pytest. Install it, and grade again."
        )
    checks: list[Check] = []
    with closing(Session(program, key, workers)) as session:
        for part in key.parts:
            if part.name == TESTS:
                checks += _mark_tests(session, part)
            else:
                checks += _mark_part(session, part, checks)
    skipped = [f"Skipped {at.place}. {why}" for at, why in session.skipped.items()]
    notes = (
        program.notes + skipped[:10] + [f"Skipped {len(skipped) - 10} more."] * (len(skipped) > 10)
    )
    return Marks(checks, scores_of(checks, key), notes)


def scores_of(checks: list[Check], key: Key) -> dict[str, float]:
    """Within a skill, every case is worth the same."""
    scores = {}
    for skill, points in key.points.items():
        passed = [check.passed for check in checks if key.rules[check.case.rule].skill == skill]
        scores[skill] = round(points * sum(passed) / len(passed), 1)
    return scores


def _mark_part(session: Session, part: Section, earlier: list[Check]) -> list[Check]:
    """With broken helpers replaced. If the candidate's own serve them better, those count."""
    faults = [c for c in earlier if not c.passed and set(c.part.subjects) & set(part.helpers)]
    broken = [name for name in part.helpers if any(name in c.part.subjects for c in faults)]
    checks = _run(session, part, broken)
    is_safe = not any("stopped" in check.reply for check in faults + checks)
    if broken and is_safe and _passes(checks) < len(checks):
        checks = max(checks, _run(session, part, []), key=_passes)
    name_mistakes(checks)
    return checks


def _passes(checks: list[Check]) -> int:
    return sum(check.passed for check in checks)


def _run(session: Session, part: Section, lent: list[str]) -> list[Check]:
    session.begin(part)
    checks: list[Check] = []
    for case in part.cases:
        stops = [check.reply for check in checks if "stopped" in check.reply]
        if len(stops) < _MOST_STOPS:
            reply = session.case(case, lent, part.helpers)
        else:
            reply = stops[-1] | {"untried": True}
        checks.append(Check(part, case, reply, is_right(reply, case), lent))
    return checks


def is_right(reply: Reply, case: HiddenCase) -> bool:
    return "value" in reply and reply["value"] == case.expected


def name_mistakes(checks: list[Check]) -> None:
    """A mistake is named only if the answer does just what it does, wherever it shows."""
    shows_in: dict[str, list[Check]] = {}
    for check in checks:
        for name in check.case.wrong:
            shows_in.setdefault(name, []).append(check)
    for name, where in sorted(shows_in.items(), key=lambda item: -len(item[1])):
        if all(_digest(check.reply) == check.case.wrong[name] for check in where):
            for check in where:
                check.mistake = check.mistake or name


def _digest(reply: Reply) -> str:
    kind = ["returned", reply["value"]] if "value" in reply else ["raised", reply.get("raised")]
    return digest(kind)


def _mark_tests(session: Session, part: Section) -> list[Check]:
    """The first case is the correct game. The worker is not told which one that is."""
    correct, *faulty = part.cases
    session.begin(part)
    first = session.tests(correct)
    outcomes = _outcomes(first)
    sound = [test for test, passed in outcomes.items() if passed]
    checks = [Check(part, correct, first, bool(outcomes) and len(sound) == len(outcomes))]
    for case in faulty:
        reply = session.tests(case) if sound else first
        failed = [test for test in sound if not _outcomes(reply).get(test)]
        checks.append(Check(part, case, reply, bool(failed)))  # A test that hangs has noticed too.
    return checks


def _outcomes(reply: Reply) -> dict[str, bool]:
    value = reply.get("value")
    return value if isinstance(value, dict) else {}
