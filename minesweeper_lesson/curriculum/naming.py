"""Finding the exercise that a learner means."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from ..checking.source import is_blank, is_learner_code, namespace_of
from .course import Course


def name_of(course: Course, subject: Any, scope: Mapping[str, Any]) -> str:
    """A string is the name itself. A lambda or an alias goes by the variable that holds it."""
    if isinstance(subject, str):
        return subject.strip()
    if not callable(subject):
        raise TypeError(
            f"Expected a function, but got a value of type {type(subject).__name__}. Pass the "
            "function itself, with no brackets after it: check(neighbors), hint(neighbors)."
        )
    own = getattr(subject, "__name__", type(subject).__name__)
    scopes = (scope, namespace_of(subject))
    held = (name for each in scopes for name in course.exercises if each.get(name) is subject)
    return own if own in course.exercises else next(held, own)


def nearest_exercise(course: Course, name: str, cutoff: float = 0.75) -> str:
    """The exercise with this name or nearly this name, or else a ValueError."""
    course.refuse_left_out(name)
    plain = {exercise.lower(): exercise for exercise in course.exercises}
    for match in get_close_matches(name.lower(), plain, n=1, cutoff=cutoff):
        return plain[match]
    raise ValueError(
        f"There is no exercise called {name!r}. They are: {', '.join(course.exercises)}."
    )


def misspelling_of(course: Course, name: str, scope: Mapping[str, Any]) -> str | None:
    """A function that the learner has written under nearly this name."""
    others = {other.lower(): other for other in scope if other not in course.exercises}
    for match in get_close_matches(name.lower(), others, cutoff=0.85):
        value = scope[others[match]]
        if callable(value) and is_learner_code(value) and not is_blank(value):
            return others[match]
    return None
