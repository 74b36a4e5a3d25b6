"""Code as the learner typed it: what is code in it, and where a line stands in its cell."""

import linecache
import re
from dataclasses import replace

from ..guard.fault import Place
from ..guard.shell import ipython_shell

_NOT_CODE = re.compile(
    r"""
      (?P<quote>'''|\"\"\")(?:\\.|[^\\])*?(?:(?P=quote)|\Z)
    | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? | [“‘][^”’\n]*[”’]
    | (?P<block>/\*).*?(?:\*/|\Z)
    | (?P<comment>\#[^\n]*)
    """,
    re.VERBOSE | re.DOTALL,
)


def code_only(source: str) -> str:
    """Each string becomes a row of `"`, and each comment spaces. Nothing moves.

    A `/* comment */` keeps its opening, and a string that is never closed is a string too.
    """

    def blanked(found: re.Match[str]) -> str:
        opening = found["block"] or ""
        filler = " " if opening or found["comment"] else '"'
        return opening + re.sub(".", filler, found[0][len(opening) :])

    return _NOT_CODE.sub(blanked, source)


def as_typed(place: Place) -> Place:
    """With the number that the notebook shows. IPython drops a cell's first blank lines."""
    history = getattr(ipython_shell(), "history_manager", None)
    if history is None:
        return place
    ran = "".join(linecache.getlines(place.filename)).rstrip()
    cells = list(zip(history.input_hist_raw, history.input_hist_parsed, strict=False))
    typed = next((raw for raw, parsed in reversed(cells) if parsed.rstrip() == ran), "")
    lines = typed.rstrip().split("\n")
    dropped = len(lines) - len(ran.split("\n"))
    if not typed or dropped < 0 or "".join(lines[:dropped]).strip():
        return place  # The lines cannot be paired.
    return replace(place, number=place.number + dropped)
