"""A course is lessons in order. A lesson is a notebook and its exercises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Self

from ..checking.exercise import Exercise
from .library import Definition, Library


@dataclass(frozen=True, eq=False)
class Lesson:
    """The game is whole without the `optional` lessons."""

    path: Path  # of the notebook as it is handed out
    exercises: list[Exercise]
    optional: bool = False

    @classmethod
    def of(cls, module: ModuleType, notebook: Path) -> Self:
        """From the `exercises.py` of a lesson's folder."""
        return cls(notebook, list(module.EXERCISES), getattr(module, "OPTIONAL", False))

    @property
    def notebook(self) -> str:
        return self.path.name

    @property
    def number(self) -> str:
        return self.path.stem.partition("_")[0]


class Course:
    """`program` names what a learner's module runs besides the exercises."""

    def __init__(self, lessons: Sequence[Lesson], library: Library, program: Iterable[str]) -> None:
        self.lessons, self.library, self._program = list(lessons), library, list(program)
        self.exercises = {e.name: e for lesson in lessons for e in lesson.exercises}
        self.lesson_of = {e.name: lesson for lesson in lessons for e in lesson.exercises}
        self.required = [name for name, lesson in self.lesson_of.items() if not lesson.optional]

    @cached_property
    def game(self) -> list[Definition]:
        """What every learner's module holds."""
        return self.library.needed_for([*self.required, *self._program])

    @cached_property
    def given(self) -> list[Definition]:
        """Of the game, what is neither an exercise nor an import."""
        return [p for p in self.game if p.name not in self.exercises and not p.is_import]

    def solution(self, name: str) -> str:
        return self.library.definitions[name].source

    def starter_of(self, name: str) -> str:
        """The broken function that a bug hunt starts from."""
        bug = self.exercises[name].bug
        assert bug, f"{name} is no bug hunt"
        return self.solution(name).replace(*bug)

    def before(self, name: str) -> list[str]:
        order = list(self.exercises)
        return order[: order.index(name)]
