"""The exercises of the course, in order: one module for each lesson."""

from dataclasses import dataclass

from ..checking.exercise import Exercise
from . import (
    arrays,
    beyond,
    board,
    bot,
    debugging,
    events,
    game_class,
    mines,
    recursion,
    stack,
    states,
    welcome,
)


@dataclass(frozen=True)
class Lesson:
    """The game is whole without the `optional` lessons."""

    number: int
    notebook: str
    exercises: list[Exercise]
    optional: bool = False


_CORE = [welcome, arrays, mines, recursion, stack, states, game_class, events, board]
_FURTHER = [debugging, bot, beyond]

LESSONS = [
    Lesson(number, module.NOTEBOOK, module.EXERCISES, optional=module in _FURTHER)
    for number, module in enumerate(_CORE + _FURTHER)
]
EXERCISES = {exercise.name: exercise for lesson in LESSONS for exercise in lesson.exercises}
LESSON_OF = {exercise.name: lesson for lesson in LESSONS for exercise in lesson.exercises}
REQUIRED = [name for name, lesson in LESSON_OF.items() if not lesson.optional]
