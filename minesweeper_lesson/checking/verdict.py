"""The result of a check."""

from collections.abc import Mapping, Sequence
from typing import Any

from .bench import Bench
from .diagnosis import diagnose
from .exercise import Exercise, Mistake
from .feedback import evidence
from .message import Block, Message
from .source import is_blank, same_body, source_of
from .variables import lasting_containers, refill

PASSED, FAILED, NOT_ATTEMPTED = "passed", "failed", "not attempted"


class Verdict(Message):
    """`status` is "passed", "failed" or "not attempted". `mistake` is a short name, or None."""

    def __init__(
        self, name: str, status: str, blocks: Sequence[Block], mistake: Mistake | None = None
    ) -> None:
        cause = [f"Likely cause: {mistake.message}"] if mistake else []
        tone = {PASSED: "good", FAILED: "bad", NOT_ATTEMPTED: "note"}[status]
        super().__init__(f"{name}: {status}", [*blocks, *cause], tone)
        self.status = status
        self.mistake = mistake.name if mistake else None
        self.evidence = list(blocks)

    def raise_unless_passed(self) -> None:
        """For notebooks that are run as tests: a printed failure would go unnoticed there."""
        if self.status != PASSED:
            raise AssertionError(str(self))


def is_starter(exercise: Exercise, subject: Any) -> bool:
    if exercise.to_write:
        return all(is_blank(getattr(subject, name, None)) for name in exercise.to_write)
    if exercise.bug and (source := source_of(subject)):
        broken = (source_of(exercise.reference) or "").replace(*exercise.bug)
        return same_body(source, broken) or is_blank(subject)
    return is_blank(subject)


def judge(exercise: Exercise, subject: Any, stock: Mapping[str, Any]) -> Verdict:
    """Judge the subject as it stands. Nothing is borrowed, shown or saved."""
    if is_starter(exercise, subject):
        advice = "Write your code in place of the comment, then run this code cell again."
        if exercise.bug:
            advice = (
                "The bug is still in this code. Change the code, then run this code cell again."
            )
        return Verdict(exercise.name, NOT_ATTEMPTED, [advice])
    bench = Bench(exercise, subject, stock)
    if exercise.score:
        return exercise.score(bench)
    before = [(container, container.copy()) for _, container in lasting_containers(bench)]
    trials = bench.run_all()
    if all(trial.passed for trial in trials):
        for container, contents in before:  # Or a cache would be saved with our cases in it.
            refill(container, contents)
        return Verdict(exercise.name, PASSED, [f"It is right on all {len(trials)} cases."])
    trial, mistake = diagnose(bench, trials)
    return Verdict(exercise.name, FAILED, evidence(exercise, trial), mistake)
