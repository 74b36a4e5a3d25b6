"""Which statements are the likeliest to be wrong, so that the search tries those first."""

import ast
import re
from collections import Counter
from copy import deepcopy
from functools import cache, cached_property
from typing import Any

from ..runner import Runner
from .edit import Edit, Sites, is_print
from .recording import Recording

_WORDS = re.compile(r"\w+|[<>=!]=|[-+*/<>|&]")


class Suspicion:
    """A statement that the reference has too is less suspect. So is one that passing cases run."""

    def __init__(self, theirs: Sites, ours: Sites | None, runner: Runner) -> None:
        self._theirs, self._ours = theirs, ours
        self.outline, self._doubt = cache(self._outline), cache(self._doubt_of)
        self._forms = {sites: self._forms_of(sites) for sites in (theirs, ours) if sites}
        self._lacking = cache(self._words_lacking)
        self._faulty = _faulty_methods(theirs, runner)

    def cost(self, edit: Edit) -> float:
        statement = self._theirs.statement_of(edit.node)
        if edit.slot:
            place = edit.slot.after or edit.slot.before
            doubt = 0.4 * _innocence(self._theirs.recording, place) + self._is_cleared(place)
        else:
            doubt = self._doubt(statement, "\n" in edit.splices[-1][2] or "elif" in edit.kind)
        return edit.cost + doubt + 0.08 * self._distance_added(edit, statement)

    def _doubt_of(self, statement: Any, is_move: bool) -> float:
        doubt = 0.6 * self.is_in_reference(statement) + 0.3 * _innocence(
            self._theirs.recording, statement
        )
        return doubt * (0.3 if is_move else 1) + self._is_cleared(statement)

    def _is_cleared(self, statement: Any) -> bool:
        method = method_of(self._theirs, statement)
        return bool(self._faulty) and method not in self._faulty and method in self._methods

    @cached_property
    def _methods(self) -> set[str]:
        return {method_of(self._ours, s) for s in self._ours.statements} if self._ours else set()

    def _distance_added(self, edit: Edit, statement: Any) -> int:
        """From -3 to 3: by how many words the edit takes the code away from the reference."""
        lacking, change = self._lacking(method_of(self._theirs, statement)), Counter[str]()
        for start, end, new in edit.splices if lacking else ():
            change.update(_WORDS.findall(new))
            change.subtract(_WORDS.findall(self._theirs.text[start:end]))
        own = self._theirs.variables(self._theirs.function_of(statement) or statement)
        added = sum(
            abs(lacking[w] - n) - abs(lacking[w]) for w, n in change.items() if w not in own
        )
        return max(-3, min(3, added))

    def _words_lacking(self, method: str) -> Counter[str]:
        """How many more times the reference has each word. It is negative for a surplus."""
        counts: list[Counter[str]] = []
        for sites in filter(None, (self._ours, self._theirs)):
            nodes = [
                s for s in sites.statements if method_of(sites, s) == method and not is_print(s)
            ]
            counts.append(
                Counter(_WORDS.findall(" ".join(self.outline(sites, s)[1] for s in nodes)))
            )
        counts[0].subtract(counts[-1].copy())
        return counts[0] if self._ours else Counter()

    def is_computed(self, value: Any) -> bool:
        """Does the reference work out this very expression somewhere?"""
        code = self.outline(self._theirs, self._theirs.statement_of(value))[1].partition(" = ")[2]
        return bool(self._ours) and any(code in form for _, form in self._forms[self._ours])  # type: ignore[index]

    def is_in_reference(self, statement: Any) -> bool:
        return self._has(self._ours, self._theirs, statement)

    def is_in_answer(self, model: Any) -> bool:
        return self._has(self._theirs, self._ours, model)

    def share_written(self, function: Any) -> float:
        """How much of this function of the reference the answer has."""
        assert self._ours
        models = [s for s in self._ours.statements if self._ours.function_of(s) is function]
        return sum(map(self.is_in_answer, models)) / max(1, len(models))

    def _has(self, holder: Sites | None, owner: Sites | None, statement: Any) -> bool:
        return bool(holder and owner and self.outline(owner, statement) in self._forms[holder])

    def _forms_of(self, sites: Sites) -> set[tuple[str, str]]:
        return {self.outline(sites, node) for node in sites.statements if sites.function_of(node)}

    def _outline(self, sites: Sites, statement: Any) -> tuple[str, str]:
        """(method, first line), with parameters by their position and all other variables alike."""
        function = sites.function_of(statement)
        if function is None or isinstance(statement, ast.FunctionDef | ast.Try | ast.With):
            return "", ""
        parameters = [argument.arg for argument in function.args.args]
        parts = [getattr(statement, name, None) for name in ("target", "iter", "test")]
        nodes = deepcopy(list(filter(None, parts)) if hasattr(statement, "body") else [statement])
        for name in [n for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)]:
            if name.id in sites.variables(function):
                name.id = f"p{parameters.index(name.id)}" if name.id in parameters else "v"
        is_method = isinstance(sites.parent[function], ast.ClassDef)
        words = [
            type(statement).__name__.lower() * hasattr(statement, "body"),
            *map(ast.unparse, nodes),
        ]
        return function.name * is_method, " ".join(words)


def method_of(sites: Sites, node: Any) -> str:
    """The name of the method that holds the node, or "" outside a class."""
    holders = [n for n in [node, *sites.around(node)] if type(sites.parent.get(n)) is ast.ClassDef]
    return getattr(holders[0], "name", "") if holders else ""


def _faulty_methods(sites: Sites, runner: Runner) -> set[str]:
    """Those with which the failing case passes once the reference's stands in for them."""
    program, reference, case = sites.program, runner.exercise.reference, sites.recording.cases[0]

    def mends(name: str) -> bool:
        def build() -> dict[str, Any]:
            namespace = program.build(program.code)
            setattr(namespace[program.name], name, vars(reference)[name])
            return namespace

        return runner.run_program(case, build, program.name, runner.few_steps(case)).passed

    names = {method_of(sites, statement) for statement in sites.reached}
    return (
        set(filter(mends, names & vars(reference).keys())) if isinstance(reference, type) else set()
    )


def _innocence(recording: Recording, statement: Any) -> float:
    """From 0 to 1: the share of the passing cases that run it, and of the failing that do not."""
    passing = [statement in ran for passed, ran in recording.coverage if passed]
    failing = [statement not in ran for passed, ran in recording.coverage if not passed]
    return sum(sum(group) / len(group) for group in (passing, failing) if group) / 2
