"""Copies of the lessons' engine for a learner's tests to run on: a right one, or one with a bug."""

import random
from functools import cache
from itertools import count
from types import CodeType, SimpleNamespace
from typing import Any

from .. import kit_course
from .planted_bugs import BUGS


def engine(test: str, bug: int | None, state: Any) -> Any:
    """A new Game class. It uses the learner's `State`, so that `is` works as well as `==`."""
    namespace: dict[str, Any] = {}
    exec(_right_code(), namespace)
    if bug is not None:
        exec(_planted_code(test, bug), namespace)
    seeds = count()  # A test that gives no seed must still get the same score every time.

    def generator(seed: int | None) -> random.Random:
        return random.Random(next(seeds) if seed is None else seed)

    namespace.update(State=state, random=SimpleNamespace(Random=generator))
    return namespace["Game"]


@cache
def _right_code() -> CodeType:
    return compile(
        "\n".join(part.source for part in kit_course().library.needed_for(["Game"])),
        "<kit engine>",
        "exec",
    )


@cache
def _planted_code(test: str, index: int) -> CodeType:
    bug = BUGS[test][index]
    return compile(
        kit_course().solution(bug.part).replace(bug.right, bug.wrong), "<kit engine>", "exec"
    )
