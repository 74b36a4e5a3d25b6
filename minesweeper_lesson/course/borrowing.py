"""Lending the kit's version of an earlier step, for as long as a check or a demo runs."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from ..checking.patching import patched
from ..checking.source import globals_used, namespace_of
from ..checking.verdict import is_starter
from ..exercises import EXERCISES
from ..exercises.library import GIVEN, needed_for


def earlier_steps(name: str, subject: Any) -> list[str]:
    """The exercises before this one that the subject calls, in the course's order."""
    order, used = list(EXERCISES), globals_used(subject)
    return [step for step in order[: order.index(name)] if step in used]


@contextmanager
def borrowing(name: str, subject: Any, replace: Collection[str] = ()) -> Iterator[list[str]]:
    """Fill in the steps that are missing, empty or in `replace`, and yield their names.

    They are compiled in the subject's own namespace, so they call the learner's functions.
    """
    namespace = namespace_of(subject)
    empty = [n for n, e in EXERCISES.items() if n in namespace and is_starter(e, namespace[n])]
    have = namespace.keys() - {*empty, *replace}
    given = globals_used(subject) & {part.name for part in GIVEN}
    parts = needed_for([*earlier_steps(name, subject), *sorted(given)], have)
    with patched(namespace, dict.fromkeys(part.name for part in parts)):
        for part in parts:
            exec(compile(part.source, "<kit borrowed>", "exec"), namespace)
        yield [part.name for part in parts if part.name in EXERCISES]


def listed(names: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
