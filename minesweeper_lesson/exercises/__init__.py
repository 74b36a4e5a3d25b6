"""The exercises of the course, in order: one module for each lesson."""

from dataclasses import dataclass

from ..checking.exercise import Exercise
from . import arrays, board, events, game_class, mines, recursion, stack, states, welcome


@dataclass(frozen=True)
class Lesson:
    number: int
    notebook: str
    exercises: list[Exercise]


LESSONS = [
    Lesson(number, module.NOTEBOOK, module.EXERCISES)
    for number, module in enumerate(
        [welcome, arrays, mines, recursion, stack, states, game_class, events, board]
    )
]
EXERCISES = {exercise.name: exercise for lesson in LESSONS for exercise in lesson.exercises}
LESSON_OF = {exercise.name: lesson for lesson in LESSONS for exercise in lesson.exercises}
