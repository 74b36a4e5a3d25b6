"""Finding the exercise that a learner means."""

import linecache
import re
import textwrap
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import wraps
from types import FrameType
from typing import Any, TypeVar, cast

from ..checking.source import is_blank, is_learner_code, namespace_of
from .course import Course

Tool = TypeVar("Tool", bound=Callable[..., Any])


class _Misuse(Exception):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would be the kit's own lines."""
        return textwrap.wrap(str(self), 88)


class NoFunction(_Misuse, TypeError):
    """What was passed is neither an answer nor a name."""


class NoExercise(_Misuse, ValueError):
    """The name is no exercise's."""


def takes_one_exercise(tool: Tool) -> Tool:
    """For `check`, `hint` and `solution`. The learner's frame is then two above the tool's."""

    @wraps(tool)
    def counted(*args: Any, **named: Any) -> Any:
        if len(args) + len(named) != 1:
            raise NoFunction(f"Put the name of one exercise, and no more, in `{tool.__name__}()`.")
        return tool(*args, **named)

    return cast(Tool, counted)


def exercise_meant(course: Course, tool: str, given: Any, caller: FrameType) -> tuple[str, str]:
    """From the argument of such a tool: the name that was given, and the right one."""
    try:
        written = name_of(course, given, {**caller.f_globals, **caller.f_locals})
        is_exact = written in course.exercises
        return written, written if is_exact else nearest_exercise(course, written)
    except _Misuse as misuse:
        line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
        calls = re.findall(rf"\b{tool}\(\s*(\w+)\s*(\(?)", line.partition("#")[0])
        if len(calls) != 1 or calls[0][0] not in course.exercises:
            raise
        name, bracket = calls[0]
        if bracket:
            text = f"Write `{tool}({name})`, with no brackets after `{name}`: they call it, so "
            raise type(misuse)(f"{text}`{tool}` got only its result.") from None
        if name in caller.f_globals and caller.f_globals[name] is given:
            text = f"`{name}` now holds a value of type {type(given).__name__}, so run the "
            raise type(misuse)(f"{text}code cell that defines it again.") from None
        raise


def name_of(course: Course, subject: Any, scope: Mapping[str, Any]) -> str:
    """A string is the name itself. A lambda or an alias goes by the variable that holds it."""
    if method_of(course, subject):
        return _dotted(subject).partition(".")[0]
    if isinstance(subject, str):
        return subject.strip()
    if not callable(subject):
        kind = "`None`" if subject is None else f"a value of type {type(subject).__name__}"
        raise NoFunction(
            f"This got {kind}, but it needs your function itself, with no brackets after its name."
        )
    own = getattr(subject, "__name__", type(subject).__name__)
    scopes = (scope, namespace_of(subject))
    held = (name for each in scopes for name in course.exercises if each.get(name) is subject)
    return own if own in course.exercises else next(held, own)


def method_of(course: Course, subject: Any) -> str:
    """The method's own name, given one like `Board.redraw` of an exercise's class. Else empty."""
    owner, _, method = _dotted(subject).partition(".")
    is_class = owner in course.exercises and isinstance(course.exercises[owner].reference, type)
    return method if is_class and method.isidentifier() else ""


def _dotted(subject: Any) -> str:
    return subject.strip() if isinstance(subject, str) else getattr(subject, "__qualname__", "")


def nearest_exercise(course: Course, name: str, cutoff: float = 0.75) -> str:
    """The exercise with this name or nearly this name, or else a ValueError."""
    course.refuse_left_out(name)
    plain = {exercise.lower(): exercise for exercise in course.exercises}
    for match in get_close_matches(name.lower(), plain, n=1, cutoff=cutoff):
        return plain[match]
    raise NoExercise(
        f"There is no exercise called {name[:60]!r}: they are {', '.join(course.exercises)}."
    )


def misspelling_of(course: Course, name: str, scope: Mapping[str, Any]) -> str | None:
    """A function that the learner has written under nearly this name."""
    others = {other.lower(): other for other in scope if other not in course.exercises}
    for match in get_close_matches(name.lower(), others, cutoff=0.85):
        value = scope[others[match]]
        if callable(value) and is_learner_code(value) and not is_blank(value):
            return others[match]
    return None
