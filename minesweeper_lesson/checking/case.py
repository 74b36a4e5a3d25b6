"""One test of an answer. It is a few lines of Python, so the learner can run the very same."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any

from .literal import literal


@dataclass(frozen=True)
class Case:
    """The last line of `code` is an expression: the result that is judged.

    facts: named values for pictures and mistakes; for a plain call, its arguments.
    topic: what a script probes; empty for a plain call.
    read_only: names in `facts` that the code must leave as they were.
    accepts, wanted: when many results are right, the test and the same in words.
    tidy: replaces the exercise's `tidy` for this case.
    heavy: large. It runs only when every case before it has passed, and an answer that is too
        slow to finish it passes with a note.
    """

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    topic: str = ""
    read_only: tuple[str, ...] = ()
    accepts: Callable[[Any], bool] | None = None
    wanted: str = ""
    tidy: Callable[[Any], Any] | None = None
    heavy: bool = False

    def run(self, scope: dict[str, Any]) -> Any:
        return run_case(self.code, scope)


def run_case(code: str, scope: dict[str, Any]) -> Any:
    """Run the lines in this scope, and return the value of the last."""
    setup, result = compiled(code)
    exec(setup, scope)
    return eval(result, scope)


@lru_cache(maxsize=4096)
def compiled(code: str) -> tuple[CodeType, CodeType]:
    try:
        *setup, last = ast.parse(code).body or [ast.Pass()]
    except SyntaxError as error:
        raise ValueError(f"This case is not Python ({error.msg}):\n{code}") from None
    if not isinstance(last, ast.Expr):
        raise ValueError(f"A case must end in the expression that is judged:\n{code}")
    return (
        compile(ast.Module(setup, []), "<kit case>", "exec"),
        compile(ast.Expression(last.value), "<kit case>", "eval"),
    )


def as_case(case: Case | str) -> Case:
    if isinstance(case, Case):
        return case
    if not isinstance(case, str):
        raise TypeError(f'A case is Python text, such as "is_leap(2024)", and not {case!r}.')
    code = textwrap.dedent(case).strip()
    compiled(code)
    return Case(code)


def call(function: Callable[..., Any], *args: Any, result: str = "", **options: Any) -> Case:
    """A plain call. `result` names the arguments to judge, if the function changes them."""
    facts = dict(zip(inspect.signature(function).parameters, args, strict=True))
    named = [name for name, value in facts.items() if isinstance(value, list | set)]
    passed = [name if name in named else literal(value) for name, value in facts.items()]
    lines = [f"{name} = {literal(facts[name])}" for name in named]
    lines += [f"{function.__name__}({', '.join(passed)})", result]
    read_only = tuple(name for name in named if name not in result.split(", "))
    options.setdefault("read_only", read_only)
    return Case("\n".join(lines).strip(), facts, **options)


def script(topic: str, code: str, **options: Any) -> Case:
    """Several lines that probe one topic. Their result is judged as it is."""
    options.setdefault("tidy", lambda value: value)
    return Case(textwrap.dedent(code).strip(), topic=topic, **options)
