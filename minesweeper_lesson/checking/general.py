"""Mistakes that can be made in any exercise. Each test returns a Mistake, or None."""

import ast
import inspect
import re
from itertools import combinations
from typing import Any

from .bench import Bench
from .exercise import Mistake, Trial
from .fault import TookTooLong
from .source import functions_of, globals_used, instructions, is_blank, parse, source_of

# An experiment on a wrong answer may not end, and there can be a dozen of them.
_EXPERIMENT_SECONDS = 0.1


def empty_method(bench: Bench, failed: list[Trial]) -> Mistake | None:
    for name in bench.exercise.to_write:
        if is_blank(getattr(bench.subject, name, None)):
            needed = name == "__init__" or f".{name}(" in failed[0].case.code
            if needed or failed[0].raised(AttributeError):
                return Mistake("unfinished", f"The method `{name}` is still empty.")
    return None


def no_return(bench: Bench, failed: list[Trial]) -> Mistake | None:
    first = failed[0]
    if (
        first.actual is not None
        or first.changed
        or (first.expected is None and not first.case.wanted)
    ):
        return None
    if any(trial.actual is not None for trial in failed) or first.case.topic:
        return None
    if any(bench.run(case).actual is not None for case in bench.exercise.cases[:12]):
        return None
    if first.printed:
        return Mistake(
            "prints-instead-of-returning",
            "The function prints, but returns nothing. `print` shows a value to you. "
            "The code that called the function gets only what is returned.",
        )
    return Mistake(
        "no-return",
        "The function gives back `None`. Is there a `return` with the result? "
        "Note that methods like `append` and `add` change their object and give back `None`.",
    )


def changed_argument(bench: Bench, failed: list[Trial]) -> Mistake | None:
    for name in failed[0].changed:
        return Mistake(
            "changes-argument",
            f"The function changed `{name}`, which it should only read. That object belongs "
            "to the caller, and `=` makes no copy of it. Which line writes into it?",
        )
    return None


def keeps_state(bench: Bench, failed: list[Trial]) -> Mistake | None:
    """Does the case pass once a container that outlives the call has been emptied?"""
    for name, container in _lasting_containers(bench):
        before = container.copy()
        container.clear()
        try:
            mended = bench.run(failed[0].case, seconds=_EXPERIMENT_SECONDS).passed and container
            mended = bool(mended)
        finally:
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(before)
        if mended:
            return Mistake(
                "keeps-state",
                f"{name} still holds values from an earlier call. Python makes it once, "
                "not once for each call, so one game leaks into the next.",
            )
    return None


def _lasting_containers(bench: Bench) -> list[tuple[str, Any]]:
    used = {name: bench.namespace.get(name) for name in sorted(globals_used(bench.subject))}
    found = [(f"The global `{name}`", value) for name, value in used.items()]
    for function in [f for owner in [bench.subject, *used.values()] for f in functions_of(owner)]:
        parameters = inspect.signature(function).parameters.values()
        found += [(f"The default value of `{p.name}`", p.default) for p in parameters]
    if isinstance(bench.subject, type):
        found += [(f"The class's `{name}`", value) for name, value in vars(bench.subject).items()]
    return [(name, value) for name, value in found if type(value) in (list, set, dict)]


def uses_global(bench: Bench, failed: list[Trial]) -> Mistake | None:
    """Does it ignore a parameter, and read a global of the same type instead?"""
    if isinstance(bench.subject, type) or failed[0].case.topic:
        return None
    for function in functions_of(bench.subject):
        code = function.__code__
        read = [
            i.argval for i in instructions(code) if "LOAD" in i.opname and "CONST" not in i.opname
        ]
        names = {name for arg in read for name in (arg if isinstance(arg, tuple) else [arg])}
        given = zip(
            code.co_varnames[: code.co_argcount], failed[0].case.facts.values(), strict=False
        )
        for parameter, value in given:
            for name in sorted(globals_used(function)) if parameter not in names else []:
                if type(bench.namespace.get(name)) is type(value):
                    return Mistake(
                        "uses-global",
                        f"The function never reads its parameter `{parameter}`. It reads `{name}`, "
                        "a variable from outside, which stays the same whatever is passed in.",
                    )
    return None


def swapped_parameters(bench: Bench, failed: list[Trial]) -> Mistake | None:
    """Does everything pass when the arguments are handed over in another order?"""
    if isinstance(bench.subject, type) or failed[0].raised(TookTooLong):
        return None
    names = list(inspect.signature(bench.exercise.reference).parameters)
    theirs = list(inspect.signature(bench.subject).parameters)
    for order in _orders(names, theirs):

        def reordered(*args: Any, order: list[int] = order) -> Any:
            return bench.subject(*[args[index] for index in order])

        mended = bench.run(failed[0].case, reordered, _EXPERIMENT_SECONDS).passed
        if mended and bench.passes(reordered):
            moved = " and ".join(f"`{names[i]}`" for at, i in enumerate(order) if at != i)
            return Mistake(
                "swapped-arguments",
                f"The function works if {moved} change places. They arrive in the order "
                f"`{', '.join(names)}`. Check your `def` line, and the calls that you make.",
            )
    return None


def _orders(names: list[str], theirs: list[str]) -> list[list[int]]:
    straight = list(range(len(names)))
    orders = [[{a: b, b: a}.get(i, i) for i in straight] for a, b in combinations(straight, 2)]
    if len(names) == 4:
        orders += [[2, 3, 0, 1], [1, 0, 3, 2]]
    if sorted(theirs) == sorted(names) and theirs != names:
        orders.insert(0, [names.index(name) for name in theirs])
    return orders


RETURNS_IN_LOOP = (
    "The function returns from inside a loop, so the loop never gets to its later rounds. "
    "Look at how far `return` is indented."
)


def returns_in_loop(bench: Bench, failed: list[Trial]) -> Mistake | None:
    """A `return` at the end of a loop's own body is a mistake whatever the loop does."""
    for node in ast.walk(parse(source_of(bench.subject) or "")):
        if isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
            goes_on = any(isinstance(inner, ast.Continue) for inner in ast.walk(node))
            if not goes_on and not failed[0].fault:
                return Mistake("returns-in-loop", RETURNS_IN_LOOP)
    return None


def wrong_shape(bench: Bench, failed: list[Trial]) -> Mistake | None:
    first = failed[0]
    if first.misshapen and first.actual is None:
        return Mistake(
            "no-return",
            "For these values the function gives back `None`. "
            "Follow your code with them: does every path end in a `return` with a result?",
        )
    return Mistake(*first.misshapen.args) if first.misshapen else None


def runs_away(bench: Bench, failed: list[Trial]) -> Mistake | None:
    if failed[0].raised(TookTooLong):
        return Mistake(
            "never-ends",
            "The code does not finish. If the line above is a loop, what has to change for it "
            "to end, and does that change in every round?",
        )
    if failed[0].raised(RecursionError):
        return Mistake(
            "runaway-recursion",
            "A function keeps calling itself and never reaches a case where it stops.",
        )
    return None


def wrong_arguments(bench: Bench, failed: list[Trial]) -> Mistake | None:
    text = failed[0].fault.text if failed[0].fault else ""
    if match := re.search(r"(\w+)\(\) (missing \d+ required|takes \d+ positional)", text):
        return Mistake(
            "wrong-arguments",
            f"`{match[1]}` is called with a different number of values than its `def` line takes. "
            "Compare the two. In a method, the first parameter is `self`, which Python fills in.",
        )
    return None
