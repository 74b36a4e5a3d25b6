"""What the challenges share. Their grids are not Minesweeper's, so the code itself draws them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...authoring import Case, Mistake, Trial, call, script
from ...checking.literal import literal
from ...checking.verdict import Raised


def in_rows(grid: list[Any]) -> str:
    """The grid as Python, with a line for each row."""
    if len(grid) == 1:
        return literal(grid)
    return "[\n" + "".join(f"    {literal(row)},\n" for row in grid) + "]"


def grid_call(function: Callable[..., Any], grid: list[Any], *args: Any, **options: Any) -> Case:
    case = call(function, grid, *args, **options)
    return replace(case, code=case.code.replace(literal(grid), in_rows(grid), 1))


def refusal(topic: str, *lines: str) -> Case:
    """The last line must raise a ValueError. An earlier case has to show that the others do not."""
    refused = Raised(ValueError)
    code = "\n".join(lines)
    return script(topic, code, accepts=lambda result: result == refused, wanted=repr(refused))


def _in_the_case(kind: type[Exception], words: str) -> Callable[[Trial], bool]:
    """The error came on a line of the case itself, so no line of the answer can be shown."""
    return lambda t: t.raised(kind, words) and t.fault is not None and not t.fault.places


# For a class that has no starter.
CLASS_MISTAKES = [
    Mistake(
        "no-init",
        "The values in the brackets go to `__init__`, with two underscores on each side. "
        "This class has none.",
        shows=_in_the_case(TypeError, "takes no arguments"),
        errors=True,
    ),
    Mistake(
        "wrong-arguments",
        "A method's first parameter is `self`. One more follows for each value in the call.",
        shows=_in_the_case(TypeError, "positional argument"),
        errors=True,
    ),
]


def despite_refusal(line: str) -> str:
    return f"try:\n    {line}\nexcept ValueError:\n    pass"
