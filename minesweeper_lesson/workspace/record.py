"""What is remembered about one exercise, and about one lesson."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from ..curriculum.course import Listing
from ..curriculum.library import Definition

Answer = tuple[Definition, ...]  # what it needs, then the function or class itself


@lru_cache(maxsize=256)  # Each save reads every record.
def _compiling(answer: Answer) -> Answer:
    for part in answer:
        try:
            compile(part.source, part.name, "exec")
        except (SyntaxError, RecursionError):
            raise ValueError(f"{part.name} is not Python") from None
    return answer


@dataclass(frozen=True)
class Record:
    answer: Annotated[Answer, _compiling] = ()
    tried: bool = False
    borrowed: bool = False
    solution_seen: bool = False
    hints_seen: Annotated[int, lambda count: max(0, count)] = 0

    @property
    def status(self) -> str:
        if self.answer:
            return "done, solution seen" if self.solution_seen else "done"
        facts = {
            "tried": self.tried,
            "solution seen": self.solution_seen,
            "borrowed": self.borrowed,
        }
        return ", ".join(word for word, holds in facts.items() if holds) or "not started"


@dataclass(frozen=True)
class Edition:
    """Which edition of a lesson the learner was given."""

    cells: dict[str, str]  # cell id: digest of its text


@dataclass(frozen=True)
class Added:
    """The instructors' lessons, in the order that they were added."""

    lessons: list[Listing] = field(default_factory=list)
