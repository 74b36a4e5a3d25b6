"""A question that a learner answers before they see the result."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from .notebook import handed_out

NOT_SURE = "I am not sure"
TAG = "question:"
LONGEST_CHOICE = 100


@dataclass(frozen=True, eq=False)
class Question:
    """The choices. The words of the question, and its code, are in the notebook.

    id: as in the cell's tag, `question:ID`, and in its first line, `question("ID")`.
    right, why: the right choice, and the explanation that everyone gets after answering.
    wrong: for each wrong choice, a reply to the misconception behind it.
    """

    id: str
    right: str
    why: str
    wrong: Mapping[str, str]

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]{1,60}", self.id):
            raise ValueError(f"A question's id is 1 to 60 letters, digits or dashes: {self.id!r}")
        if not isinstance(self.wrong, Mapping) or not self.wrong:
            raise TypeError(f"{self.id}: `wrong` is a dictionary of choices and their replies.")
        choices = [self.right, *self.wrong, NOT_SURE]
        if not all(isinstance(text, str) for text in [*choices, self.why, *self.wrong.values()]):
            raise TypeError(f"{self.id}: choices and replies are strings. Put numbers in quotes.")
        if len(set(choices)) < len(choices) or max(map(len, choices)) > LONGEST_CHOICE:
            raise ValueError(
                f"{self.id}: the choices must differ, and have at most {LONGEST_CHOICE} characters."
            )

    @property
    def choices(self) -> list[str]:
        """Sorted, so that a choice's place says nothing about it."""
        return [*sorted([self.right, *self.wrong], key=_by_number_and_text), NOT_SURE]


def _by_number_and_text(choice: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), re.sub("[`,]", "", choice).lower())


@dataclass(frozen=True)
class Posed:
    """A question as its notebook puts it."""

    notebook: str
    prompt: str
    code: str


@lru_cache(maxsize=64)
def posed_in(path: Path) -> dict[str, Posed]:
    """The prompt is the last paragraph before the question's cell, without its bold label."""
    found, prompt = {}, ""
    for cell in handed_out(path)["cells"]:
        if cell["cell_type"] == "markdown":
            prompt = re.sub(r"^\*\*\w+\.\*\* ", "", cell["source"].strip().rpartition("\n\n")[2])
        for tag in cell["metadata"].get("tags", []):
            if tag.startswith(TAG):
                found[tag.removeprefix(TAG)] = Posed(path.name, prompt, code_after(cell["source"]))
    return found


def code_after(cell: str) -> str:
    """A question's cell without its `question(...)` line."""
    return re.sub(r"(?m)^question\(.*$", "", cell.replace("\r\n", "\n"), count=1).strip()
