"""How a class answered each question, and which question it is on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..curriculum.course import Course
from ..curriculum.question import NOT_SURE, Posed, Question

MOST_UNKNOWN = 200  # questions that the instructor's kit does not have
_MOST_CHOICES = 8  # of such a question
_OTHER = "A choice that this edition does not have"

Answers = Mapping[str, str]  # one learner's first choices by question, oldest first


@dataclass(frozen=True)
class Tally:
    """`question` is None if it is known only from learners' files."""

    id: str
    question: Question | None
    posed: Posed
    counts: dict[str, int]  # by choice

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def outcome(self, choice: str) -> str:
        """Empty where the choice is neither right nor wrong, or nobody here can tell."""
        if self.question is None or choice == NOT_SURE or choice not in self.question.choices:
            return ""
        return "right" if choice == self.question.right else "wrong"


def tallies_of(course: Course, everyone: Iterable[Answers]) -> dict[str, Tally]:
    """The course's questions in order, then the others that were answered."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for answers in everyone:
        for id, choice in answers.items():
            given[id][choice] += 1
    unknown = [
        id for id in given if id not in course.questions and re.fullmatch(r"[\w-]{1,60}", id)
    ]
    unknown.sort(key=lambda id: (-given[id].total(), id))
    tallies = [_known(course, each, given[id]) for id, each in course.questions.items()]
    tallies += [_unknown(id, given[id]) for id in sorted(unknown[:MOST_UNKNOWN])]
    return {tally.id: tally for tally in tallies}


def _known(course: Course, question: Question, given: Counter[str]) -> Tally:
    counts = _counted(question.choices, given, _OTHER)
    return Tally(question.id, question, course.posed(question.id), counts)


def _unknown(id: str, given: Counter[str]) -> Tally:
    commonest = sorted(given, key=lambda choice: (-given[choice], choice))[:_MOST_CHOICES]
    choices = sorted(commonest, key=lambda choice: (choice == NOT_SURE, choice))
    return Tally(id, None, Posed("", "", ""), _counted(choices, given, "Other choices"))


def _counted(choices: Sequence[str], given: Counter[str], other: str) -> dict[str, int]:
    counts = {choice: given[choice] for choice in choices}
    rest = given.total() - sum(counts.values())
    return {**counts, other: rest + counts.get(other, 0)} if rest else counts


def current(order: Sequence[str], present: Iterable[Answers]) -> str:
    """The question that most learners answered last, so that a few who run ahead do not move it.

    Of two with as many, it is the one that fewer have answered so far: the class is arriving there.
    """
    lists = [ids for answers in present if (ids := [id for id in answers if id in order])]
    last, answered = Counter(ids[-1] for ids in lists), Counter(id for ids in lists for id in ids)
    return max(last, key=lambda id: (last[id], -answered[id], order.index(id)), default="")
