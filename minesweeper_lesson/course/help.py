"""hint() and solution()."""

import sys
from dataclasses import replace
from typing import Any

from ..curriculum.naming import exercise_meant, takes_one_exercise
from ..render.message import Code, Message
from . import session


@takes_one_exercise
def hint(exercise: Any) -> Message:
    """Show the next hint for an exercise, such as `hint("neighbors")`. Each says a little more."""
    course = session.course()
    _, name = exercise_meant(course, "hint", exercise, sys._getframe(2))
    hints = course.exercises[name].hints
    record, notes = session.remember(
        name, lambda record: replace(record, hints_seen=min(record.hints_seen + 1, len(hints)))
    )
    notes += session.share()
    count = record.hints_seen
    seen = [f"{number}. {text}" for number, text in enumerate(hints[:count], start=1)]
    last = f'That was the last hint. `solution("{name}")` shows an answer.'
    more = last if count == len(hints) else "Run this again for the next hint."
    return Message(f"{name}: hint {count} of {len(hints)}", [*seen, more, *notes]).show()


@takes_one_exercise
def solution(exercise: Any) -> Message:
    """Show the kit's own answer to an exercise, such as `solution("neighbors")`."""
    course = session.course()
    _, name = exercise_meant(course, "solution", exercise, sys._getframe(2))
    _, notes = session.remember(name, lambda record: replace(record, solution_seen=True))
    notes += session.share()
    advice = "Read it, then write your own without looking. Other answers can be right too."
    return Message(
        f"{name}: a solution", [Code(course.solution_to_paste(name)), advice, *notes]
    ).show()
