"""The reference's code, written with the names that the learner uses."""

import ast
import math
import re
from copy import deepcopy
from functools import cache
from itertools import islice, product
from typing import Any

from .edit import Sites
from .operators import is_test
from .suspicion import Suspicion, method_of

_MOST_WAYS = 5  # to name the variables of one piece


class Translator:
    def __init__(self, theirs: Sites, ours: Sites, suspicion: Suspicion) -> None:
        self.theirs, self.ours, self._suspicion = theirs, ours, suspicion
        self.bonus, self.role = cache(self._bonus), cache(_role)
        self._models: dict[Any, list[Any]] = {}
        self._ways, self._template = cache(self._find_ways), cache(_template)
        self._doubt = cache(self._doubt)  # type: ignore[method-assign]

    def models(self, near: Any, nodes: list[Any]) -> list[Any]:
        """In a class, only the method of the same name is a model, if there is one."""
        key = method_of(self.theirs, near), id(nodes)
        if key not in self._models:
            self._models[key] = [n for n in nodes if method_of(self.ours, n) == key[0]] or nodes
        return self._models[key]

    def _bonus(self, model: Any) -> float:
        """An answer that has the rest of the reference is likely to lack just this."""
        statement = self.ours.statement_of(model)
        if self._suspicion.is_in_answer(statement):
            return -0.4
        return 1.1 * math.sqrt(self._suspicion.share_written(self.ours.function_of(statement)))

    def __call__(self, model: Any, near: Any, line: int = 0) -> list[tuple[float, str]]:
        """(doubt, code) for the likeliest ways to write the model at this place."""
        names, pairs = self.theirs.variables_at(near, line), self.theirs.pairs_at(near, line)
        return self._ways(model, self.theirs.function_of(near), tuple(names), tuple(pairs))

    def _find_ways(
        self, model: Any, function: Any, names: tuple[str, ...], pairs: tuple[tuple[str, str], ...]
    ) -> list[tuple[float, str]]:
        own = self.ours.function_of(model)
        used = [node for node in ast.walk(model) if isinstance(node, ast.Name)]
        bound = {node.id for node in used if isinstance(node.ctx, ast.Store)}
        targets = set()
        if isinstance(model, ast.Assign | ast.AugAssign | ast.AnnAssign):
            bound, targets = set(), bound
            used = [n for n in used if n not in ast.walk(getattr(model, "annotation", ast.Pass()))]
        free = {n.id for n in used if n.id in self.ours.variables(own)} - bound
        if not all(self.theirs.is_defined(n.id) for n in used if n.id not in free | bound):
            return []
        holes = []
        for pair in self.ours.pairs(own):
            if free.issuperset(pair):
                free -= set(pair)
                holes.append([self._option(pair, way, own, function) for way in pairs])
        for name in sorted(free):
            ways = [*names, *[f"({a}, {b})" for a, b in pairs if "[" not in a]]
            ways += [code for code in self.theirs.lookups if code.partition("[")[0] in names]
            holes.append([self._option((name,), (way,), own, function) for way in ways])
            holes[-1] += self._spelled_out(name, own, function, names, pairs)
        best = [sorted((o for o in hole if o[0] < 1), key=lambda o: o[0])[:3] for hole in holes]
        found = []
        for choice in islice(product(*best), 200):
            mapping = {old: new for _, option in choice for old, new in option.items()}
            can_be_set = all(mapping.get(name, name).isidentifier() for name in targets)
            if can_be_set and len(set(mapping.values())) == len(mapping):
                found.append((sum(doubt for doubt, _ in choice), mapping))
        found.sort(key=lambda way: way[0])
        template = self._template(model)
        return [(doubt, _written(template, mapping)) for doubt, mapping in found[:_MOST_WAYS]]

    def _option(
        self, old: tuple[str, ...], new: tuple[str, ...], own: Any, function: Any
    ) -> tuple[float, dict[str, str]]:
        doubts = [self._doubt(a, b, own, function) for a, b in zip(old, new, strict=True)]
        return max(doubts), dict(zip(old, new, strict=True))

    def _doubt(self, old: str, new: str, own: Any, function: Any) -> float:
        """How unlike two variables are, by their types and by the values that they held."""
        parameters = [[a.arg for a in f.args.args] if f else [] for f in (own, function)]
        if (old, new) in zip(*parameters, strict=False):
            return 0.0
        ours, theirs = self.ours.recording, self.theirs.recording
        kinds = {"tuple"} if new[0] == "(" else {"int"} if "[" in new else theirs.kinds.get(new)
        if new in self.theirs.lookups:
            kinds = self.theirs.kinds(self.theirs.lookups[new])
        wanted = {"list" if kind == "deque" else kind for kind in ours.kinds.get(old, ())}
        if kinds and wanted and not wanted & {"list" if k == "deque" else k for k in kinds}:
            return 1.0
        values = ours.seen.get(old, set()), theirs.seen.get(new, set())
        shared = len(values[0] & values[1]) / max(1, len(values[0] | values[1]))
        is_fixed = new in parameters[1] and len(values[0]) > len(values[1])
        return 0.25 - 0.2 * shared + 0.1 * is_fixed - 0.04 * (old == new)

    def _spelled_out(
        self, name: str, own: Any, function: Any, names: Any, pairs: Any
    ) -> list[tuple[float, dict[str, str]]]:
        """A variable of the reference that is set once can be replaced by what it is set to."""
        uses = [n for n in ast.walk(own) if isinstance(n, ast.Name) and n.id == name]
        stores = [use for use in uses if isinstance(use.ctx, ast.Store)]
        parent = self.ours.parent[stores[0]] if len(stores) == 1 else None
        if not isinstance(parent, ast.Assign) or name in re.findall(
            r"\w+", ast.unparse(parent.value)
        ):
            return []
        ways = self._ways(parent.value, function, names, pairs)[:1]
        return [(doubt + 0.2, {name: f"({code})"}) for doubt, code in ways if 6 < len(code) < 60]


def _template(model: Any) -> str:
    """Its code, with each name between two marks."""
    model = deepcopy(model)
    if isinstance(model, ast.AnnAssign):
        model = ast.Assign([model.target], model.value, lineno=0)  # type: ignore[arg-type]
    for node in ast.walk(model):
        if isinstance(node, ast.Name):
            node.id = f"«{node.id}»"
    return ast.unparse(model)


def _written(template: str, mapping: dict[str, str]) -> str:
    code = re.sub(r"«(\w+)»", lambda name: mapping.get(name[1], name[1]), template)
    return re.sub(r"\((\w+)\[0\], \1\[1\]\)", r"(\1)", code)


def _role(sites: Sites, node: Any) -> object:
    """Two expressions with one role may stand in for each other."""
    parent = sites.parent[node]
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return None
    if is_test(sites, node) or isinstance(node, ast.Compare | ast.BoolOp):
        return "test"
    if getattr(parent, "iter", None) is node:
        return "loop"
    if isinstance(parent, ast.Call) and node in parent.args:
        return callee(parent), parent.args.index(node)
    if isinstance(parent, ast.keyword):
        return parent.arg
    if isinstance(parent, ast.Return | ast.Assign | ast.AugAssign | ast.Raise):
        return "value"
    return None


def callee(node: Any) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "attr", getattr(function, "id", "")))
