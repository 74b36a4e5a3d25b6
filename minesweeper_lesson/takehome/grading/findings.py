"""Failed checks in words and pictures, and the questions that they suggest."""

import re
from dataclasses import dataclass, replace
from typing import Any

from ...checking.literal import Source, brief
from ...checking.verdict import FAILED, Verdict
from ...render import verdict as renderer
from ...render.message import Block, Code
from ...render.picture import cells_of
from ..key import TESTS, Cause, HiddenCase, Key
from .marking import Check, Marks
from .session import STOPS

_MOST_QUESTIONS = 6

_GENERAL = {
    "not-written": Cause(
        "This part was not written, or is not under its given name.",
        "You did not get to {subject}. How would you go about it?",
    ),
    "syntax-error": Cause(
        "This part has a syntax error, so it could not run.",
        "Can you see the syntax error in {subject}? What did you run before you sent it?",
    ),
    "recursion-too-deep": Cause(
        "The recursion goes too deep, or has no end.",
        "How deep can the calls in {subject} go? Rewrite it with a stack of your own.",
    ),
    "too-slow-or-endless": Cause(
        "The code ran out of time. It has an endless loop, or does far too much work.",
        "What ends the loops in {subject}, and how does their work grow with the board?",
    ),
    "too-much-memory": Cause(
        "The code ran out of memory.", "What grows without end in {subject}, and why?"
    ),
    "ends-the-program": Cause(
        "The code ends the program.", "How should {subject} tell its caller about a problem?"
    ),
    "asks-for-input": Cause(
        "The code calls `input()`.", "What does a call to `input()` in {subject} do to a test?"
    ),
}
_GENERAL_NAMES = {
    "NotImplementedError": "not-written",
    "SyntaxError": "syntax-error",
    "RecursionError": "recursion-too-deep",
    "MemoryError": "too-much-memory",
    "SystemExit": "ends-the-program",
    "AskedForInput": "asks-for-input",
    "time": "too-slow-or-endless",
    "memory": "too-much-memory",
    "crash": "ends-the-program",
}
_FURTHER = {
    "deduction": "Give a position where your steps find nothing, though a cell is certain.",
    "scale": "What would break first on a board of 10,000 × 10,000?",
    "testing": "Name a fault that your tests would still miss.",
    "debugging": "How did you narrow down the bug, and which test would keep it out?",
    "widgets": "Your board redraws after a click. What would you change for 2,000 buttons?",
    "rules": "Add undo to your Game, here with me. What has to be stored?",
    "algorithms": "Change the neighborhood to the usual eight cells. How many places do you edit?",
    "encapsulation": "What would you have to change to put your Game behind a web page?",
    "errors": "Which of these errors should a player ever see, and which are a programmer's?",
}


@dataclass(frozen=True)
class Finding:
    """Failed checks with one cause. The first is on the smallest board."""

    mistake: str  # empty if it was not recognised
    message: str
    question: str
    subject: str
    checks: list[Check]

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(check.case.rule for check in self.checks))


def findings_of(marks: Marks, key: Key) -> list[Finding]:
    groups: dict[tuple[str, str, str], list[Check]] = {}
    for check in marks.checks:
        if not check.passed:
            mistake = check.mistake or _general_mistake(check, key)
            subject = f"`{check.part.subjects[0]}`" if check.part.subjects else "your own tests"
            groups.setdefault((mistake, subject, "" if mistake else check.case.rule), []).append(
                check
            )
    findings = []
    for (mistake, subject, rule), checks in groups.items():
        unknown = Cause("", f"Read rule {rule} again, and trace {{subject}} on the failing case.")
        if checks[0].part.name == TESTS:
            unknown = Cause("", "Which faults did you aim your tests at? Write one more with me.")
        cause = key.causes.get(mistake) or _GENERAL.get(mistake, unknown)
        question = cause.question.replace("{subject}", subject)
        findings.append(Finding(mistake, cause.message, question, subject, checks))
    return findings


def _general_mistake(check: Check, key: Key) -> str:
    reply = check.reply
    missing = re.fullmatch(r"NameError: name '(\w+)' is not defined", str(reply.get("detail")))
    if missing and missing[1] in key.names or check.part.name == TESTS and reply == {"value": {}}:
        return "not-written"
    return _GENERAL_NAMES.get(str(reply.get("raised") or reply.get("stopped")), "")


def questions_of(findings: list[Finding], marks: Marks, key: Key) -> list[tuple[str, str]]:
    """(question, why): first about the largest faults, then going further where all was right."""
    # A question about a named mistake is the better one, and the others all sound alike.
    named = [f for f in findings if f.mistake]
    largest = sorted(named, key=lambda f: (f.mistake == "not-written", -len(f.checks)))
    largest += sorted([f for f in findings if not f.mistake], key=lambda f: -len(f.checks))[:2]
    asked = {f.question: f"{', '.join(f.rules)} failed" for f in largest[:_MOST_QUESTIONS]}
    perfect = [skill for skill in _FURTHER if marks.scores.get(skill) == key.points.get(skill, -1)]
    for skill in perfect[: max(1, _MOST_QUESTIONS - len(asked))]:
        asked[_FURTHER[skill]] = f"full marks for {skill}"
    return list(asked.items())


def evidence(check: Check) -> list[Block]:
    """For the interviewer only: it shows the hidden case."""
    case, reply = check.case, check.reply
    if check.part.name == TESTS and "value" in reply:
        return [_about_tests(check)]
    start = Verdict(check.part.name, FAILED, case=case.code, given_board=cells_of(case.board))
    if "stopped" in reply:
        untried = "Not tried, because earlier cases of this part" if "untried" in reply else "It"
        return [*_drawn(start), f"{untried} {STOPS[reply['stopped']]}."]
    if "value" not in reply:
        return [*_drawn(start), Code(str(reply.get("detail")))]
    want, got = case.expected, reply["value"]
    if not (isinstance(want, dict) and isinstance(got, dict)):
        return _drawn(_compared(start, case, want, got))
    blocks = _drawn(start)
    for name in [name for name in want if want[name] != got.get(name)]:
        verdict = _compared(Verdict(name, FAILED), case, want[name], got.get(name))
        blocks += [f"`{name}`:", *_drawn(verdict)]
    return blocks


def _drawn(verdict: Verdict) -> list[Block]:
    return renderer.evidence(verdict, theirs="Got")


def _compared(verdict: Verdict, case: HiddenCase, want: Any, got: Any) -> Verdict:
    verdict = replace(verdict, expected=Source(brief(want)), actual=Source(brief(got)))
    boards = _cells(case, want), _cells(case, got)
    if all(boards) and boards[0] != boards[1]:
        verdict.expected_board, verdict.actual_board = boards
        if case.draw == "cells":  # Those are drawn on the board.
            verdict.given_board = None
    return verdict


def _about_tests(check: Check) -> str:
    outcomes = check.reply["value"] if isinstance(check.reply["value"], dict) else {}
    failed = [f"`{test.partition('::')[2]}`" for test, passed in outcomes.items() if not passed]
    if not outcomes:
        return "No test was found."
    if check.case.edits:
        return "No test that a correct game passes fails on this one."
    return f"These fail on a correct game: {', '.join(failed[:10])}."


def _cells(case: HiddenCase, value: Any) -> dict[tuple[int, int], str]:
    """The value as a board, or nothing if it is not of that shape."""
    if not isinstance(value, list):
        return {}
    cells: dict[tuple[int, int], str] = {}
    rows = all(isinstance(row, list) for row in value)
    is_view = all(isinstance(row, str) and re.fullmatch(r"[#F?X*\d ]{2,}", row) for row in value)
    if case.draw == "cells" and rows and all([*map(type, at)] == [int, int] for at in value):
        cells = cells_of(case.board) | dict.fromkeys(map(tuple, value), "o")
    elif case.draw == "grid" and rows or is_view:
        cells = cells_of(value)
    return cells
