"""hint() and solution()."""

import sys
from dataclasses import replace
from typing import Any

from ..curriculum.course import Course
from ..curriculum.naming import exercise_meant, takes_one_exercise
from ..curriculum.shuffling import shuffled_lines
from ..render.message import Block, Code, Message
from ..render.nudges import nudges
from . import session


@takes_one_exercise
def hint(exercise: Any) -> Message:
    """Show the next hint for an exercise, such as `hint("neighbors")`.

    First come hints in words, then the solution's lines out of order, then the solution.
    """
    course = session.course()
    _, name = exercise_meant(course, "hint", exercise, sys._getframe(2))
    ladder, words = session.ladder(name), len(course.exercises[name].hints)
    # Only someone who has just read the hints goes on to the answer, and not a Run All.
    has_read = ladder.rung >= max(words, 1)
    if not has_read or ladder.is_failure_new:
        return _in_words(course, name, ladder).show()
    if _has_lines(course, name) and not ladder.has_seen_lines:
        ladder.has_seen_lines = True
        return _lines(course, name).show()
    return _solution(course, name).show()


@takes_one_exercise
def solution(exercise: Any) -> Message:
    """Show the kit's own answer to an exercise, such as `solution("neighbors")`."""
    course = session.course()
    _, name = exercise_meant(course, "solution", exercise, sys._getframe(2))
    return _solution(course, name).show()


def _in_words(course: Course, name: str, ladder: session.Ladder) -> Message:
    hints = course.exercises[name].hints
    record, notes = session.remember(
        name, lambda r: replace(r, hints_seen=r.hints_seen + (r.hints_seen < len(hints)))
    )
    count = min(record.hints_seen, len(hints))
    ladder.rung, ladder.is_failure_new = max(count, 1), False
    blocks: list[Block] = [f"{n}. {text}" for n, text in enumerate(hints[:count], start=1)]
    if ladder.failure:
        about_all = ["About the whole exercise:", *blocks] if blocks else []
        blocks = [*nudges(ladder.failure, count if count < len(hints) else 2), *about_all]
    following = "the solution's lines, out of order" if _has_lines(course, name) else "the solution"
    if count < len(hints):
        following = "the next hint"
    elif ladder.has_seen_lines:
        following = "the solution"
    blocks += [f"Run this again for {following}.", *notes, *session.share()]
    return Message(_title(course, name, count) if hints else f"{name}: no hints in words", blocks)


def _lines(course: Course, name: str) -> Message:
    text, wrong = shuffled_lines(course, name)
    _, notes = session.remember(name, lambda record: replace(record, lines_seen=True))
    leave = ["", " One line is wrong: leave it out.", " Two lines are wrong: leave them out."]
    blocks: list[Block] = [
        f"These are the lines of a solution, out of order. Each is indented rightly.{leave[wrong]}",
        Code(text),
        "Put them in order in your code cell. Alt+Up and Alt+Down move a line there.",
        "Run this again for the solution.",
    ]
    rung = len(course.exercises[name].hints) + 1
    return Message(_title(course, name, rung), [*blocks, *notes, *session.share()])


def _solution(course: Course, name: str) -> Message:
    _, notes = session.remember(name, lambda record: replace(record, solution_seen=True))
    advice = "Read it, then write your own without looking. Other answers can be right too."
    code = Code(course.solution_to_paste(name))
    return Message(f"{name}: a solution", [code, advice, *notes, *session.share()])


def _has_lines(course: Course, name: str) -> bool:
    """A bug hunt's lines are on the page already, and a test's lines fit in many orders."""
    return not (course.exercises[name].bug or course.exercises[name].score)


def _title(course: Course, name: str, rung: int) -> str:
    return (
        f"{name}: hint {rung} of {len(course.exercises[name].hints) + _has_lines(course, name) + 1}"
    )
