"""One submission's marks: whole games, then the hidden checks, then the slips behind them."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec

from ..errors import CannotGrade
from ..key import TESTS, Key
from ..reading.program import Program
from ..running.child import Workers
from ..running.limits import Limit, refuse_if_limited
from .checks import Check, run_checks
from .playing import Play, Tester
from .scoring import AccountLine, account_of, skill_points
from .session import Session
from .slips import Slip, slips_in

_MOST_SKIPPED = 10


@dataclass(frozen=True)
class Marks:
    key: Key
    play: Play
    checks: list[Check]
    slips: list[Slip]
    notes: list[str]

    @cached_property
    def scores(self) -> dict[str, float]:
        """By skill."""
        return skill_points(self.checks, self.slips, self.key)

    @property
    def account(self) -> list[AccountLine]:
        return account_of(sum(self.scores.values()), self.play)

    @property
    def score(self) -> float:
        return self.account[-1].score


def mark(program: Program, key: Key, workers: Workers) -> Marks:
    """A notebook that can be read in several ways gets the best of them."""
    if any(part.name == TESTS for part in key.parts) and not find_spec("pytest"):
        raise CannotGrade(
            "Running the candidate's tests needs pytest. Install it, and grade again."
        )
    tried: list[tuple[Marks, Session]] = []
    limits: list[Limit] = []
    most = sum(key.points.values())
    with ExitStack() as sessions:
        for reading in program.readings:
            for _, earlier in tried:
                earlier.close()
            session = sessions.enter_context(closing(Session(program, reading, key, workers)))
            try:
                tried.append((_marks(session), session))
            except CannotGrade:
                refuse_if_limited(session.limits, "It could not be loaded there.")
                raise
            limits += session.limits
            if tried[-1][0].score == most:
                break
        marks, session = max(tried, key=lambda each: each[0].score)
        if marks.score < most:  # Full marks are true, whatever it met on the way.
            result = f"It reached {marks.score:g} of {most} there, which may be too low."
            refuse_if_limited(limits, result)
        return replace(marks, slips=slips_in(session, marks.checks, marks.play))


def _marks(session: Session) -> Marks:
    play = Tester(session).play()  # First, while the worker has seen nothing of ours.
    checks = run_checks(session, session.key.parts)
    skipped = [f"Skipped {place}. {why}" for place, why in session.skipped.items()]
    if (more := len(skipped) - _MOST_SKIPPED) > 0:
        skipped[_MOST_SKIPPED:] = [f"Skipped {more} more."]
    notes = session.program.notes + session.reading.notes + skipped
    return Marks(session.key, play, checks, [], notes)
