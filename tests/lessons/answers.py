"""Answers as learners write them. corpus/README.md says where they come from."""

import re
from dataclasses import dataclass
from pathlib import Path

from minesweeper_lesson import check
from minesweeper_lesson.checking.judge import judge

from ..helpers import COURSE, run_cells

_ENTRY = r"(?ms)^=== (\w+) (right|wrong)(?: \[([\w-]+)\])?:? ?([^\n]*)\n(.*?)(?=^=== |\Z)"


@dataclass
class Answer:
    exercise: str
    right: bool
    mistake: str | None  # only one that the docs show
    description: str
    source: str

    def verdict(self):
        return run_cells(f"_ = check({self.exercise!r})", namespace=self._notebook())["_"]

    def status(self):
        """Without the search for a cause, which takes most of the time."""
        exercise, subject = COURSE.exercises[self.exercise], self._notebook().get(self.exercise)
        if subject is None:  # Its name is misspelled.
            return self.verdict().status
        return judge(exercise, subject, COURSE.library.values, explain=lambda: False).status

    def _notebook(self):
        """It stands beside right versions of everything else, as a notebook would have them."""
        namespace = {"__name__": "__main__", "check": check}
        exec(_EVERYTHING, namespace)
        namespace["Given"] = namespace.pop(self.exercise)
        return run_cells(self.source, namespace=namespace)


_PARTS = COURSE.library.needed_for([*COURSE.exercises, "play_in_terminal", "Path"])
_EVERYTHING = compile("\n".join(part.source for part in _PARTS), "<kit borrowed>", "exec")


def read_corpus(folder=Path(__file__).parent / "corpus"):
    return [
        Answer(name, kind == "right", mistake or None, description, source)
        for path in sorted(folder.glob("*.txt"))
        for name, kind, mistake, description, source in re.findall(_ENTRY, path.read_text("utf-8"))
    ]
