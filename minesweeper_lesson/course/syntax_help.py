"""Plain help under Python's own message, when an exercise's cell has a syntax error."""

import re
import sys
import textwrap
from contextlib import suppress
from typing import Any

from ..checking.cells import as_python
from ..checking.syntax import advice, error_in
from ..curriculum.course import Course
from ..guard.shell import ipython_shell


def explain_syntax_errors(course: Course) -> None:
    """From now on, in this kernel. Calling it again adds nothing."""
    shell = ipython_shell()
    if shell is None:
        return
    if not isinstance(shell.showsyntaxerror, _Explainer):
        shell.showsyntaxerror = _Explainer(shell.showsyntaxerror)
        shell.events.register("pre_run_cell", shell.showsyntaxerror.note_cell)
    shell.showsyntaxerror.exercises = set(course.exercises)


class _Explainer:
    """The help is a note on the error, so it shows wherever the error does: in nbval's report too.

    IPython has no event between a syntax error and its display, so this wraps the display.
    """

    def __init__(self, show: Any) -> None:
        self.exercises: set[str] = set()
        self._show, self._cell = show, ""

    def note_cell(self, info: Any) -> None:
        self._cell = info.raw_cell

    def __call__(self, *args: Any, **options: Any) -> None:
        error = sys.exception() or getattr(sys, "last_value", None)
        with suppress(Exception):  # Python's own message must show, whatever the cell holds.
            if isinstance(error, SyntaxError) and (words := self._help_for(error)):
                error.add_note(f"\n{textwrap.fill(words, 88)}")
        self._show(*args, **options)

    def _help_for(self, error: SyntaxError) -> str | None:
        names = re.findall(r"\b(?:def|class|check\()\W*(\w+)", self._cell)
        if self.exercises.isdisjoint(names) or hasattr(error, "__notes__"):
            return None
        source = as_python(textwrap.dedent(self._cell))
        own = error_in(source)  # The error may instead be from a file that the cell imports.
        is_same = own and re.sub(r"\d+", "", own.msg) == re.sub(r"\d+", "", error.msg)
        return advice(own, source) if own and is_same else None
