"""hint() and solution()."""

import sys
from dataclasses import replace
from typing import Any

from ..checking.message import Code, Message
from ..exercises import EXERCISES
from ..exercises.parts import PARTS
from . import session
from .naming import name_of, nearest_exercise


def hint(exercise: Any) -> Message:
    """Show the next hint for an exercise, such as `hint("neighbors")`. Each says a little more."""
    name = nearest_exercise(name_of(exercise, sys._getframe(1).f_globals))
    hints = EXERCISES[name].hints
    record, notes = session.remember(
        name, lambda record: replace(record, hints_seen=min(record.hints_seen + 1, len(hints)))
    )
    notes += session.share()
    count = record.hints_seen
    seen = [f"{number}. {text}" for number, text in enumerate(hints[:count], start=1)]
    last = f'That was the last hint. `solution("{name}")` shows an answer.'
    more = last if count == len(hints) else "Run this again for the next hint."
    return Message(f"{name}: hint {count} of {len(hints)}", [*seen, more, *notes]).show()


def solution(exercise: Any) -> Message:
    """Show the kit's own answer to an exercise, such as `solution("neighbors")`."""
    name = nearest_exercise(name_of(exercise, sys._getframe(1).f_globals))
    _, notes = session.remember(name, lambda record: replace(record, solution_seen=True))
    notes += session.share()
    advice = "Read it, then write your own without looking. Other answers can be right too."
    return Message(f"{name}: a solution", [Code(PARTS[name].source), advice, *notes]).show()
