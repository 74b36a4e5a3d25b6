"""Learners' answers, with `#!` on each line that a tutor could fairly point at.

Language models wrote and labelled them from the notebooks' text, without sight of the checker.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from minesweeper_lesson.curriculum.judging import judge_in_course
from minesweeper_lesson.widgets.feedback import Feedback

from ...helpers import COURSE, run_cells
from .prelude import PRELUDES


@dataclass
class Marked:
    exercise: str
    right: bool
    description: str
    source: str

    @property
    def lines(self):
        return {n for n, line in enumerate(self.source.split("\n"), 1) if line.endswith("#!")}

    def notebook(self):
        """Run the lesson's earlier cells and then the answer, in a workspace in this folder."""
        return run_cells(PRELUDES[self.exercise], self.source.replace("  #!", ""))

    def verdict(self, notebook=None):
        answer = (notebook or self.notebook())[self.exercise]
        return Feedback.of(judge_in_course(COURSE, COURSE.exercises[self.exercise], answer)[0])


def read_marked(path):
    answers = []
    text = Path(__file__).parent.joinpath(path).read_text(encoding="utf-8")
    for block in re.split(r"(?m)^=== ", text)[1:]:
        header, body = block.split("\n", 1)
        name, kind = header.partition(":")[0].split()
        source = body.partition("--- fixed\n")[0].strip("\n")
        answers.append(Marked(name, kind == "right", header.partition(": ")[2], source))
    return answers
