"""What is remembered about one exercise, and its stored form."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from ..curriculum.library import Definition

Answer = tuple[Definition, ...]  # what it needs, then the function or class itself


@dataclass(frozen=True)
class Record:
    answer: Answer = ()
    tried: bool = False
    borrowed: bool = False
    solution_seen: bool = False
    hints_seen: int = 0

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

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Raises one of several built-in errors if the data is damaged."""
        answer = tuple(Definition(**part) for part in data["answer"])
        for part in answer:
            compile(part.source, part.name, "exec")
        flags = [bool(data[key]) for key in ("tried", "borrowed", "solution_seen")]
        return cls(answer, flags[0], flags[1], flags[2], max(0, int(data["hints_seen"])))
