"""Lending the kit's version of an earlier step, for as long as a check or a demo runs."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from ..checking.patching import patched
from ..checking.source import globals_used, namespace_of
from ..checking.verdict import is_starter
from ..exercises import EXERCISES
from ..exercises.parts import GIVEN, needed_for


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

    def is_lacking(name: str) -> bool:
        if name in replace or name not in namespace:
            return True
        return name in EXERCISES and is_starter(EXERCISES[name], namespace[name])

    given = globals_used(subject) & {part.name for part in GIVEN}
    parts = needed_for([*earlier_steps(name, subject), *sorted(given)], is_lacking)
    with patched(namespace, dict.fromkeys(part.name for part in parts)):
        for part in parts:
            exec(compile(part.source, "<kit borrowed>", "exec"), namespace)
        yield [part.name for part in parts if part.name in EXERCISES]


def listed(names: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
