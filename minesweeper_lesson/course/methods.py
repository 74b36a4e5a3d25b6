"""Building a class up a method at a time."""

from copy import copy
from types import FunctionType
from typing import Any

from ..checking.exercise import Exercise
from ..checking.runner import Runner
from ..checking.source import ADDED, is_blank, is_ready_made, source_of
from ..curriculum.course import Course
from ..curriculum.naming import NoFunction
from ..language import _


def add_method(cls: type, function: Any) -> None:
    """Make a function a method of your class, as if you had written it inside the class."""
    if not isinstance(cls, type) or not isinstance(function, FunctionType):
        raise NoFunction(_("Give a class and a function, such as `add_method(Board, redraw)`."))
    if is_ready_made(cls):
        advice = _("This `{name}` was imported. Run the code cell that defines your own `{name}`.")
        raise NoFunction(advice.format(name=cls.__name__))
    name = function.__name__
    if is_ready_made(function) or function.__qualname__ != name or not source_of(function):
        advice = _("Define `{name}` with `def` in a code cell, not indented, and run that.")
        raise NoFunction(advice.format(name=name))
    written = vars(cls).get(name)
    if is_blank(function) and written and not hasattr(written, ADDED):
        return  # They wrote it inside the class, and an empty starter must not replace that.
    code = function.__code__.replace(co_qualname=f"{cls.__qualname__}.{name}")
    method = FunctionType(code, function.__globals__, name, function.__defaults__)
    method.__kwdefaults__ = function.__kwdefaults__
    setattr(method, ADDED, True)
    setattr(cls, name, method)


def as_far_as(course: Course, exercise: Exercise, method: str) -> Exercise | None:
    """With only the cases that need no later method. None where that is no smaller task."""
    order = list(exercise.to_write)
    if method not in order[:-1]:
        return None
    called: set[str] = set()

    def spy(name: str) -> Any:
        usual = getattr(exercise.reference, name)
        return lambda *args, **named: called.add(name) or usual(*args, **named)  # type: ignore[func-returns-value]

    watched = type(exercise.name, (exercise.reference,), {name: spy(name) for name in order})
    runner = Runner(exercise, exercise.reference, course.values_for(exercise.name))
    part, latest = copy(exercise), {}
    with runner.running():
        for at, case in enumerate(exercise.cases):
            called.clear()
            runner.run(case, watched)
            latest[at] = max(map(order.index, called), default=0)
    part.cases = [exercise.cases[at] for at in latest if latest[at] <= order.index(method)]
    part.fresh, part.to_write = None, order[: order.index(method) + 1]
    return part if order.index(method) in latest.values() else None
