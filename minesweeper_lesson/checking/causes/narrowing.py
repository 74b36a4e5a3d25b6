"""For a hint: which part of the learner's code a repair touches, without what it puts there."""

import re
from difflib import SequenceMatcher

from .program import Program

_TOKEN = re.compile(r"""\w+|"[^"]*"|'[^']*'|[<>=!+*/-]=|\S""")


def narrowed(before: Program, after: Program) -> str:
    """The end of a sentence that starts "The change ...", or "" for a change with no short form."""
    old, new = (program.text.split("\n") for program in (before, after))
    changes = [c for c in SequenceMatcher(None, old, new, False).get_opcodes() if c[0] != "equal"]
    if not changes:
        return ""
    if [*map(str.strip, old)] == [*map(str.strip, new)]:
        return f"is only in the indentation, from line {before.places[changes[0][1]].number} on"
    if sorted(map(str.strip, old)) == sorted(map(str.strip, new)):
        return "only puts your lines in another order"
    (kind, a, b, c, d), *others = changes
    if others:
        return ""
    if kind == "insert":
        words = _TOKEN.findall(new[c])
        return f"adds {'a line' if d - c == 1 else 'lines'}, starting with `{words[0]}`" * bool(
            words
        )
    if kind == "delete":
        return f"takes out {'one line' if b - a == 1 else f'{b - a} lines'}, and adds nothing"
    is_one_line = b - a == d - c == 1
    return _in_line(old[a], new[c], before.places[a].number) if is_one_line else ""


def _in_line(old: str, new: str, number: int) -> str:
    theirs, ours = list(_TOKEN.finditer(old)), _TOKEN.findall(new)
    matcher = SequenceMatcher(None, [token[0] for token in theirs], ours, False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    if not changes:
        return ""
    start, end = changes[0][1], changes[-1][2]
    if start < end:
        return (
            f"touches only `{old[theirs[start].start() : theirs[end - 1].end()]}`, in line {number}"
        )
    place = f"after `{old[: theirs[start - 1].end()].strip()}`" if start else "at the start"
    return f"adds something to line {number}, {place}"
