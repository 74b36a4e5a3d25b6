"""Further cases, so that a change which fits the exercise's own by accident is no repair."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any
from weakref import WeakKeyDictionary

from ..case import Case, as_case
from ..exercise import Exercise
from ..literal import literal
from ..runner import Runner
from ..verdict import Raised

_COUNT = 30

_made: WeakKeyDictionary[Exercise, list[Case]] = WeakKeyDictionary()


def fresh_cases(runner: Runner) -> list[Case]:
    exercise, rng = runner.exercise, random.Random(1)
    if exercise not in _made:
        if exercise.fresh:
            _made[exercise] = [as_case(case) for case in exercise.fresh(rng)]
        else:
            _made[exercise] = [case for case in _varied(runner, rng) if _is_allowed(runner, case)]
    return _made[exercise]


def _is_allowed(runner: Runner, case: Case) -> bool:
    with suppress(ValueError):  # The reference does not end.
        return not isinstance(runner.reference_on(case).result, Raised)
    return False


def _varied(runner: Runner, rng: random.Random) -> Iterator[Case]:
    """New calls from the parts of the plain ones. What holds in all of those may be a rule of the
    task, such as a sorted list, so it must hold in these too."""
    exercise = runner.exercise
    calls = [args for case in exercise.cases if (args := arguments_of(case, exercise.name))]
    calls = [args for args in calls if len(args) == len(calls[0])]
    rules = set.intersection(*map(_properties, calls)) if calls else set()
    made: dict[str, None] = {}
    for _ in range(20 * _COUNT if calls else 0):
        args = [_mixed(list(values), rng) for values in zip(*calls, strict=True)]
        if rules <= _properties(args) and len(made) < _COUNT:
            made[f"{exercise.name}({', '.join(map(literal, args))})"] = None
    yield from map(Case, made)


def arguments_of(case: Case, name: str) -> list[Any] | None:
    is_plain = case == Case(case.code) and "\n" not in case.code
    call = getattr(ast.parse(case.code).body[0], "value", None) if is_plain else None
    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == name and not call.keywords:
        with suppress(ValueError):
            return [ast.literal_eval(argument) for argument in call.args]
    return None


def _mixed(values: list[Any], rng: random.Random) -> Any:
    value = rng.choice(values)
    if all(type(each) is int for each in values):
        return min(max(value + rng.randint(-2, 2), min(values)), max(values))
    sizes = {len(each) for each in values if isinstance(each, list | tuple)}
    if isinstance(value, list | tuple) and len(sizes) > 1:
        pool = [item for each in values if isinstance(each, list | tuple) for item in each]
        items = rng.choices(pool, k=rng.randint(min(sizes), min(max(sizes), 8 + min(sizes))))
        with suppress(TypeError):
            items = sorted(items) if rng.random() < 0.5 else items
        return type(value)(items)
    return value


def _properties(args: list[Any]) -> set[Any]:
    found: set[Any] = set()
    for at, value in enumerate(args):
        if isinstance(value, list | tuple):
            found |= {(at, name) for name in _of_sequence(value)}
    sizes = [len(value) if isinstance(value, list | tuple | str) else value for value in args]
    for (a, one), (b, other) in combinations(enumerate(sizes), 2):
        if type(one) is type(other) is int:
            tests = {"<": one < other, "<=": one <= other, ">": one > other, ">=": one >= other}
            found |= {(a, sign, b) for sign, holds in tests.items() if holds}
    for (a, one), (b, other) in combinations(enumerate(args), 2):
        found |= {(a, "in", b)} if isinstance(other, list | tuple) and one in other else set()
        found |= {(b, "in", a)} if isinstance(one, list | tuple) and other in one else set()
    return found


def _of_sequence(items: Any) -> Iterator[Any]:
    with suppress(TypeError):
        yield from ["rising"] * (list(items) == sorted(items))
        yield from ["falling"] * (list(items) == sorted(items, reverse=True))
    yield from ["distinct"] * (len(set(map(repr, items))) == len(items))
    yield from ["one type"] * (len(set(map(type, items))) <= 1)
    if all(isinstance(item, list | tuple) for item in items):
        yield from ["even rows"] * (len(set(map(len, items))) <= 1)
        yield from ["square"] * all(len(item) == len(items) for item in items)
        for at in range(3):
            column = [repr(item[at : at + 1]) for item in items]
            yield from [("distinct at", at)] * (len(set(column)) == len(column))
