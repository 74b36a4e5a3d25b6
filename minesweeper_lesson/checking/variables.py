"""Mistakes about where a variable lives. Each test returns a Mistake, or None."""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from ..guard.fault import TookTooLong
from ..guard.run import run_guarded
from .exercise import Mistake, Trial
from .runner import Runner
from .source import functions_of, globals_used, instructions, parse, source_of


def keeps_state(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does a case pass once a container that outlives the call has been emptied?"""
    for name, container in lasting_containers(runner):
        if any(_passes_when_emptied(runner, trial, container) for trial in failed[:3]):
            return Mistake(
                "keeps-state",
                f"{name} still holds values from before this call. Python makes it once, "
                "not once for each call. Which line should make a new, empty one?",
            )
    return None


def _passes_when_emptied(runner: Runner, trial: Trial, container: Any) -> bool:
    before = container.copy()
    container.clear()
    try:
        # If it stays empty, it is a table that the code only reads.
        return runner.run(trial.case, steps=50_000).passed and bool(container)
    finally:
        refill(container, before)


def refill(container: Any, contents: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(contents)


def lasting_containers(runner: Runner) -> list[tuple[str, Any]]:
    """(description, container) for each list, set or dictionary that outlives a call."""
    used = {name: runner.namespace.get(name) for name in sorted(globals_used(runner.subject))}
    found = [(f"The global `{n}`", value) for n, value in used.items() if n not in runner.provided]
    for function in [f for owner in [runner.subject, *used.values()] for f in functions_of(owner)]:
        parameters = inspect.signature(function).parameters.values()
        found += [(f"The default value of `{p.name}`", p.default) for p in parameters]
    if isinstance(runner.subject, type):
        found += [(f"The class's `{name}`", value) for name, value in vars(runner.subject).items()]
    return [(name, value) for name, value in found if type(value) in (list, set, dict)]


def global_for_parameter(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does it ignore a parameter, and read a global of the same name or type instead?"""
    if isinstance(runner.subject, type):
        return None
    steps = [step for f in functions_of(runner.subject) for step in instructions(f.__code__)]
    read = [step.argval for step in steps if "LOAD" in step.opname and "CONST" not in step.opname]
    names = {name for arg in read for name in (arg if isinstance(arg, tuple) else [arg])}
    both = [inspect.signature(f).parameters for f in (runner.subject, runner.exercise.reference)]
    kinds = {name: type(value) for name, value in failed[0].case.facts.items()}
    outside = sorted(globals_used(runner.subject) & runner.namespace.keys())
    for parameter, ours in zip(*both, strict=False):
        for name in outside if parameter not in names else []:
            if name == ours or type(runner.namespace[name]) is kinds.get(ours):
                return Mistake(
                    "uses-global",
                    f"The function never reads its parameter `{parameter}`. It reads `{name}`, "
                    "a variable from outside, which stays the same whatever is passed in.",
                )
    return None


def global_for_local(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does another cell's variable stand in for one that the reference keeps to itself?"""
    if failed[0].raised(NameError):
        return None  # That error names its own variable.
    codes = [function.__code__ for function in functions_of(runner.exercise.reference)]
    local = {name for code in codes for name in code.co_varnames + code.co_names} - {
        *runner.provided
    }
    for function in functions_of(runner.subject):
        cell = "".join(linecache.getlines(function.__code__.co_filename))
        for name in sorted(globals_used(function) & local & runner.namespace.keys()):
            set_here = re.search(rf"(?m)^\S.*\b{name}\b.*=|^{name}\b", cell)
            if cell and not set_here and not callable(runner.namespace[name]):
                return Mistake(
                    "uses-global",
                    f"Your code never gives `{name}` a value, so Python uses the `{name}` that "
                    "another code cell left behind. Where should yours come from?",
                )
    return None


def replaced_parameter(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Is a set that should be changed in place given a new value instead?"""
    case = failed[0].case
    if isinstance(runner.subject, type) or case.topic:
        return None
    nodes = ast.walk(parse(source_of(runner.subject) or ""))
    assigned = {ast.unparse(t) for n in nodes if isinstance(n, ast.Assign) for t in n.targets}
    theirs = inspect.signature(runner.subject).parameters
    for parameter, (ours, value) in zip(theirs, case.facts.items(), strict=False):
        in_place = isinstance(value, set) and ours not in case.read_only
        if in_place and parameter in assigned and theirs[parameter].default is not None:
            return Mistake(
                "replaces-parameter",
                f"`{parameter} = ...` makes a new set, and forgets the one that was passed in. "
                "The caller looks only at that one, so change it with `add` or `discard`.",
            )
    return None


def loop_overwrites(runner: Runner, failed: list[Trial]) -> Mistake | None:
    """Does everything pass once a loop's variables have names of their own?"""
    if isinstance(runner.subject, type) or failed[0].raised(TookTooLong):
        return None
    for names, tree in _with_a_loop_renamed(parse(source_of(runner.subject) or "")):
        namespace = dict(runner.namespace)
        run_guarded(partial(exec, compile(tree, "<kit experiment>", "exec"), namespace))
        renamed = namespace.get(runner.exercise.name)
        if runner.run(failed[0].case, renamed, 50_000).passed and runner.passes(renamed):
            return Mistake(
                "loop-overwrites",
                f"A `for` loop uses the names {names}, which already hold something else. After "
                "the loop, the earlier values are gone. Give that loop names of its own.",
            )
    return None


def _with_a_loop_renamed(original: ast.Module) -> Iterator[tuple[str, ast.Module]]:
    for place, node in enumerate(ast.walk(original)):
        if isinstance(node, ast.For):
            tree = deepcopy(original)
            loop: Any = list(ast.walk(tree))[place]
            names = [part.id for part in ast.walk(loop.target) if isinstance(part, ast.Name)]
            for part in [p for inside in [loop.target, *loop.body] for p in ast.walk(inside)]:
                if isinstance(part, ast.Name) and part.id in names:
                    part.id += "_of_the_loop"
            yield " and ".join(f"`{name}`" for name in names), tree
