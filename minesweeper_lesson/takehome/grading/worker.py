"""The process that runs a submission. It is told what to run, and never what should come out.

It reads one JSON request a line, and answers each with one line.
"""

import __future__

import ast
import builtins
import gc
import itertools
import json
import linecache
import os
import random
import re
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ...guard.patching import patched
from ...guard.run import run_guarded
from ...widgets.headless import headless
from ..probes import observe
from .testing import run_tests

_LARGEST_FILE = 20_000_000  # bytes
_LONGEST_LIFE = 900  # processor seconds, in case the parent is killed

Reply = dict[str, Any]


@lru_cache(maxsize=1)
def _compiled(source: str) -> CodeType:
    return compile(source, "<kit reference>", "exec")


class _Inert:
    """Stands in for the shell, which a notebook exported as a script calls for its magics."""

    def __call__(self, *_: object, **__: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        return self


class Worker:
    def __init__(self) -> None:
        self._module = ModuleType("minesweeper")
        self._answers = vars(self._module)
        self._trees: list[tuple[str, ast.Module]] = []
        self._names: list[str] = []
        self._home = Path.cwd()
        self._seeds = itertools.count()

    def start(self, units: list[list[str]], aliases: list[str], names: list[str]) -> Reply:
        self._names = [*names, "GameOver"]
        for label, source in units:
            linecache.cache[label] = (len(source), None, source.splitlines(True), label)
            self._trees.append((label, ast.parse(source)))
        sys.modules.update({name: self._module for name in aliases if name not in sys.modules})
        self._answers["__file__"] = str(self._home / "minesweeper.py")
        sys.path.append(str(self._home))
        vars(builtins).update(display=lambda *shown, **_: print(*shown), get_ipython=_Inert())
        self._repeat_randomness()
        return {}

    def _repeat_randomness(self) -> None:
        """Code that forgets its seed must still get the same score every time."""
        real = random.Random.seed

        def seed(rng: random.Random, a: Any = None, version: int = 2) -> None:
            real(rng, next(self._seeds) if a is None else a, version)

        random.Random.seed = seed  # type: ignore[assignment, method-assign]
        random.seed = seed.__get__(random.random.__self__)  # type: ignore[attr-defined]

    def run(self, unit: int, index: int) -> Reply:
        label, tree = self._trees[unit]
        statement = ast.Module([tree.body[index]], [])
        before = {name: self._answers[name] for name in self._names if name in self._answers}
        flags = __future__.annotations.compiler_flag
        reply = self._guarded(lambda: exec(compile(statement, label, "exec", flags), self._answers))
        # After `flood = flood(...)` in a scratch cell, the function is still the answer.
        self._answers.update(
            {n: f for n, f in before.items() if not callable(self._answers.get(n))}
        )
        return reply

    def case(self, code: str, source: str, lent: list[str]) -> Reply:
        """`lent` names are taken from `source`, in place of the candidate's."""
        with self._lending(source, lent):
            names = {name: self._answers[name] for name in self._names if name in self._answers}
            return self._guarded(lambda: observe(code, names))

    def tests(self, files: list[str], source: str) -> Reply:
        for name in self._neighboring_modules():
            del sys.modules[name]  # They may hold the game of the run before.
        with self._lending(source, self._names):
            return self._guarded(lambda: run_tests(files))

    def _neighboring_modules(self) -> list[str]:
        return [
            name
            for name, module in list(sys.modules.items())
            if type(module) is ModuleType
            and module is not self._module
            and str(vars(module).get("__file__")).startswith(str(self._home))
        ]

    def _lending(self, source: str, lent: list[str]) -> ExitStack:
        stack = ExitStack()
        if lent:
            ours: dict[str, Any] = {"__name__": "reference"}
            exec(_compiled(source), ours)
            ours["GameOver"] = self._answers.setdefault("GameOver", ours["GameOver"])
            stack.enter_context(patched(self._answers, {name: ours[name] for name in lent}))
        return stack

    def _guarded(self, action: Callable[[], object]) -> Reply:
        self._seeds = itertools.count(1)
        random.seed(0)
        with suppress(OSError):
            os.chdir(self._home)
        # The parent keeps the time, because it can also stop a loop inside C.
        outcome = run_guarded(action, steps=None)
        fault = outcome.fault
        if fault is None:
            return {"value": outcome.value}
        text = str(fault)
        text = re.sub(r" at 0x\w+", "", text.replace(str(self._home), "."))
        return {"raised": fault.kind.__name__, "detail": text}


def _hide_the_kit() -> None:
    """The candidate was told to use the standard library, and our reference is not in it."""
    package = (__package__ or "").partition(".")[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        sys.modules[name] = None  # type: ignore[assignment]


def _set_limits() -> None:
    sys.dont_write_bytecode = True
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_FSIZE: _LARGEST_FILE, resource.RLIMIT_CPU: _LONGEST_LIFE}
        for kind, most in {**limits, resource.RLIMIT_CORE: 0}.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def main() -> None:
    # The pipes move to private descriptors, so nothing that is printed can reach the parent.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    worker, loads, dumps = Worker(), json.loads, json.dumps
    _hide_the_kit()
    _set_limits()
    gc.freeze()  # The collector need not go through IPython's objects again and again.
    with headless():
        for line in requests:
            number, action, arguments = loads(line)
            reply = getattr(worker, action)(**arguments) | {"threads": threading.active_count()}
            replies.write(dumps([number, reply]).encode() + b"\n")
            replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
