"""Mistakes that can be made in any exercise. Each test returns a Mistake, or None."""

import ast
import inspect
from itertools import combinations, pairwise
from typing import Any

from ..guard.fault import TookTooLong
from .exercise import Mistake, Trial
from .runner import Runner
from .source import globals_used, is_blank, parse, source_of

_YES_OR_NO_METHODS = {"isdigit", "isdecimal", "isnumeric", "exists", "is_file", "_is_over"}


def empty_method(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does the first failing case reach a method that is not written yet?"""
    empty = [n for n in runner.exercise.to_write if is_blank(getattr(runner.subject, n, None))]
    if not empty or failed[0].raised(TookTooLong):
        return None
    called: list[str] = []
    spies = {name: lambda *_, name=name: called.append(name) for name in empty}
    runner.run(failed[0].case, type(runner.exercise.name, (runner.subject,), spies))
    if not called:
        return None
    passed = runner.exercise.cases.index(failed[0].case)
    so_far = f" The {passed} cases before this one pass." if passed > 1 else ""
    return Mistake("unfinished", f"The method `{called[0]}` is still empty.{so_far}")


_GIVES_NONE = " Note that `append` and `add` change a list or set, and give back `None`."


def no_return(runner: Runner, failed: list[Trial]) -> Mistake | None:
    first = failed[0]
    if (
        first.actual is not None
        or first.changed
        or (first.expected is None and not first.case.wanted)
    ):
        return None
    if any(trial.actual is not None for trial in failed) or first.case.topic:
        return None
    if any(runner.run(case).actual is not None for case in runner.exercise.cases[:12]):
        return None
    if first.printed:
        return Mistake(
            "prints-instead-of-returning",
            "The function prints, but returns nothing. `print` shows a value to you. "
            "The code that called the function gets only what is returned.",
        )
    return Mistake(
        "no-return",
        "The function gives back `None`, which means no value. Is there a `return` with the "
        "result?" + ("" if isinstance(first.expected, int) else _GIVES_NONE),
    )


def changed_argument(runner: Runner, failed: list[Trial]) -> Mistake | None:
    for name in failed[0].changed:
        return Mistake(
            "changes-argument",
            f"The function changed `{name}`, which it should only read. That object belongs "
            "to the caller, and `=` makes no copy of it. Which line writes into it?",
        )
    return None


def swapped_parameters(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does everything pass when the arguments are handed over in another order?"""
    if isinstance(runner.subject, type) or runs_away(runner, failed):
        return None
    names = list(inspect.signature(runner.exercise.reference).parameters)
    theirs = list(inspect.signature(runner.subject).parameters)
    kinds = [type(failed[0].case.facts.get(name)) for name in names]
    for order in _orders(names, theirs, kinds):

        def reordered(*args: Any, order: list[int] = order) -> Any:
            return runner.subject(*[args[index] for index in order])

        mended = runner.run(failed[0].case, reordered, 50_000).passed
        if mended and runner.passes(reordered):
            moved = " and ".join(f"`{names[i]}`" for at, i in enumerate(order) if at != i)
            return Mistake(
                "swapped-arguments",
                f"The function works if {moved} change places. They arrive in the order "
                f"`{', '.join(names)}`. Check your `def` line, and the calls that you make.",
            )
    return None


def _orders(names: list[str], theirs: list[str], kinds: list[type]) -> list[list[int]]:
    straight = list(range(len(names)))
    orders = [[{a: b, b: a}.get(i, i) for i in straight] for a, b in combinations(straight, 2)]
    if len(names) == 4:
        orders += [[2, 3, 0, 1], [1, 0, 3, 2]]
    orders = [order for order in orders if [kinds[index] for index in order] == kinds]
    if sorted(theirs) == sorted(names) and theirs != names:
        orders.insert(0, [names.index(name) for name in theirs])
    return orders


RETURNS_IN_LOOP = (
    "The function returns from inside a loop, so the loop never gets to its later rounds. "
    "Look at how far `return` is indented."
)


def returns_in_loop(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """A `return` at the end of a loop's own body is a mistake whatever the loop does."""
    for node in ast.walk(parse(source_of(runner.subject) or "")):
        if isinstance(node, ast.For | ast.While) and isinstance(node.body[-1], ast.Return):
            goes_on = any(isinstance(inner, ast.Continue) for inner in ast.walk(node))
            if not goes_on and not failed[0].fault:
                return Mistake("returns-in-loop", RETURNS_IN_LOOP)
    return None


def half_a_test(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """`x == "a" or "b"` and `x in a or b` read well in English, and mean something else."""
    sets = {name for name, value in failed[0].case.facts.items() if isinstance(value, set)}
    for node in ast.walk(parse(source_of(runner.subject) or "")):
        for left, right in pairwise(node.values) if isinstance(node, ast.BoolOp) else []:
            test = ast.unparse(left)
            is_text = isinstance(right, ast.Constant) and isinstance(right.value, str)
            is_set = isinstance(right, ast.Name) and right.id in sets and " in " in test
            if is_set or is_text and (" == " in test or test.endswith(".isdigit()")):
                return Mistake(
                    "half-a-test",
                    f"After `{test}`, `{ast.unparse(right)}` stands alone, so Python asks only "
                    "whether it is empty. Each side of `and` or `or` needs a whole test.",
                )
    return None


def uncalled_in_a_test(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """A function that is named in a test, and not called, always counts as true."""
    functions = {n for n in globals_used(runner.subject) if callable(runner.namespace.get(n))}
    for node in ast.walk(parse(source_of(runner.subject) or "")):
        if not isinstance(node, ast.If | ast.While | ast.IfExp):
            continue
        for test in _parts_of(node.test):
            name = getattr(test, "attr", getattr(test, "id", ""))
            if name in (functions if isinstance(test, ast.Name) else _YES_OR_NO_METHODS):
                return Mistake(
                    "method-not-called",
                    f"`{name}` is named in a test, but not called, so it always counts as true. "
                    "It needs round brackets to run.",
                )
    return None


def _parts_of(test: ast.expr) -> list[ast.expr]:
    """What stands between its `not`, `and` and `or`."""
    if isinstance(test, ast.BoolOp):
        return [part for value in test.values for part in _parts_of(value)]
    return _parts_of(test.operand) if isinstance(test, ast.UnaryOp) else [test]


def wrong_shape(runner: Runner, failed: list[Trial]) -> Mistake | None:
    first = failed[0]
    if first.misshapen and first.actual is None:
        return Mistake(
            "no-return",
            "For these values the function gives back `None`. "
            "Follow your code with them: does every path end in a `return` with a result? "
            "A dictionary's `get` also gives `None`, for a missing key and no second argument.",
        )
    return Mistake(*first.misshapen.args) if first.misshapen else None


def runs_away(runner: Runner, failed: list[Trial]) -> Mistake | None:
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
