"""Changes to which variable, attribute or function the code uses."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, EnumType
from itertools import combinations, pairwise, product
from typing import Any

from .edit import Edit, Sites
from .program import changed_by
from .recording import expressions_of

# Each group holds names that beginners take for one another.
_CONFUSED = [
    "append extend add update push",
    "remove discard pop",
    "pop popleft",
    "append appendleft",
    "union update",
    "difference difference_update intersection",
    "issubset issuperset",
    "keys values items",
    "lower upper",
    "strip rstrip",
    "isdigit isalpha isalnum",
    "index count",
    "sample choices",
    "randint randrange",
    "min max",
    "any all",
    "list set tuple",
    "int float",
    "len sum",
    "sorted reversed",
    "time monotonic",
    "read_text read_bytes",
    "name stem",
    "ValueError IndexError TypeError KeyError FileNotFoundError",
    "OSError FileNotFoundError",
]
_EMPTIES = {"list": "[]", "set": "set()", "dict": "{}", "int": "0", "str": '""'}


def name_edits(sites: Sites, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Name):
        yield from _variable(sites, node)
    if isinstance(node, ast.Attribute):
        yield from _attribute(sites, node)
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield from _side_by_side(sites, node, [node.value.slice, node.slice])
    if isinstance(node, ast.Tuple | ast.List | ast.Call):
        yield from _side_by_side(sites, node, node.args if type(node) is ast.Call else node.elts)  # type: ignore[union-attr]
    if isinstance(node, ast.Call) and sites.code(node.func) == "len" and node.args:
        inner = node.args[0]
        is_row = isinstance(inner, ast.Subscript)
        new = sites.code(inner.value) if is_row else f"{sites.code(inner)}[0]"  # type: ignore[attr-defined]
        yield sites.put(1.25, "wrong-value", node, f"len({new})")


def _confused_with(name: str) -> list[str]:
    groups = [group.split() for group in _CONFUSED]
    return [other for group in groups if name in group for other in group if other != name]


def _variable(sites: Sites, node: ast.Name) -> Iterator[Edit]:
    if sites.code(node) != node.id:  # Python 3.11 misplaces some names inside an f-string.
        return
    if sites.is_outside(node):
        for other in _confused_with(node.id):
            yield sites.put(1.35, "wrong-function", node, other)
        if callable(sites.program.namespace.get(node.id)) or node.id in sites.program.names:
            return
        if sites.is_defined(node.id) and node.id not in sites.program.namespace:
            return
    kinds = sites.kinds(node)
    if kinds == {"int"} and isinstance(sites.parent[node], ast.Compare | ast.Call):
        for grid in [
            n for n in sites.variables_at(node) if sites.recording.kinds.get(n) == {"list"}
        ][:2]:
            yield from [
                sites.put(1.6, "wrong-value", node, f"len({grid}{at})") for at in ("", "[0]")
            ]
    for other in sites.variables_at(node):
        theirs = sites.recording.kinds.get(other, set())
        is_alike = kinds & theirs or not kinds or not theirs
        if other != node.id and "self" not in (other, node.id):
            cost = (1.4 if is_alike else 1.9) + 0.3 * isinstance(node.ctx, ast.Store)
            yield sites.put(
                cost - 0.2 * (other not in sites.read_names), "wrong-variable", node, other
            )


def _attribute(sites: Sites, node: ast.Attribute) -> Iterator[Edit]:
    owner, code = sites.recording.samples.get(node.value), sites.code(node.value)
    others = dict.fromkeys(_confused_with(node.attr), 1.2)
    if isinstance(owner, EnumType):
        others |= dict.fromkeys(owner.__members__, 1.3)
    elif owner is not None and not hasattr(owner, "trait_names"):
        alike = [n for n, v in getattr(owner, "__dict__", {}).items() if not n.startswith("__")]
        others |= dict.fromkeys(alike if len(alike) < 16 else [], 1.5)
        methods = [n for n in vars(type(owner)) if n[:2] != "__" and n not in others]
        if isinstance(sites.parent[node], ast.Call) and len(methods) < 16 and alike:
            others |= dict.fromkeys(methods, 1.6)
    if owner is not None and node.attr not in dir(type(owner)):
        others |= dict.fromkeys(get_close_matches(node.attr, dir(owner), 3, 0.75), 0.9)
        others |= dict.fromkeys(["value"] * hasattr(owner, "value"), 1.2)
    if node.attr == "name":
        others["value"] = 1.2
    for other, cost in others.items():
        if other != node.attr:
            end = sites.span(node)[1]
            splice = end - len(node.attr), end, other
            yield Edit(cost, "wrong-attribute", node, (splice,), sites.code(node))
    if node.attr in sites.variables_at(node) or sites.is_defined(node.attr):
        yield sites.put(1.1, "wrong-variable", node, node.attr, code)
    if code == "random":
        for name in sites.variables_at(node):
            if sites.recording.kinds.get(name) == {"Random"}:
                yield sites.put(0.9, "wrong-variable", node.value, name, "rng")
    if hasattr(owner, "style") and hasattr(owner.style, node.attr):  # type: ignore[union-attr]
        yield sites.put(1.0, "wrong-attribute", node, f"{code}.style.{node.attr}", "style")


def _side_by_side(sites: Sites, node: Any, items: list[Any]) -> Iterator[Edit]:
    for one, other in combinations(items[:6], 2):
        if not isinstance(one, ast.Slice) and not isinstance(other, ast.Slice):
            codes = sites.code(one), sites.code(other)
            splices = (*sites.span(one), codes[1]), (*sites.span(other), codes[0])
            cost = 1.15 if sites.kinds(one) == sites.kinds(other) else 1.3
            yield Edit(cost, "swapped-values", node, splices, "` and `".join(codes))
    if len(items) >= 4:
        codes = [sites.code(item) for item in items[-4:]]  # type: ignore[assignment]
        for order in ([1, 0, 3, 2], [2, 3, 0, 1]):
            both = tuple(
                (*sites.span(i), codes[at]) for i, at in zip(items[-4:], order, strict=True)
            )
            yield Edit(1.3, "wrong-order", node, both, sites.code(node))
    for one, other in pairwise(items):
        if sites.may_be(one, "int") and sites.may_be(other, "int"):
            old = f"{sites.code(one)}, {sites.code(other)}"
            for first, second in sites.pairs_at(node):
                splices = (*sites.span(one), first), (*sites.span(other), second)
                yield Edit(1.35, "wrong-variables", node, splices, old)
        if isinstance(one, ast.Constant) and isinstance(other, ast.Constant):
            for name in sites.variables_at(node):
                sizes = (*sites.span(one), f"len({name})"), (*sites.span(other), f"len({name}[0])")
                yield Edit(1.4, "wrong-value", node, sizes, f"{one.value!r}, {other.value!r}")


def function_edits(sites: Sites, function: Any) -> Iterator[Edit]:
    """Changes that take a whole function into account."""
    inside = [s for s in sites.statements if function in sites.around(s)]
    names = [e for s in inside for e in expressions_of(s) if isinstance(e, ast.Name)]
    names = sorted((n for n in names if sites.code(n) == n.id), key=sites.span)
    uses = {name.id: [n for n in names if n.id == name.id] for name in names}
    for name, nodes in uses.items():
        if name not in sites.variables(function):
            yield from _from_outside(sites, function, nodes)
        elif hasattr(builtins, name):
            values = [
                node for node in nodes if getattr(sites.parent[node], "func", None) is not node
            ]
            if 0 < len(values) < len(nodes) and name not in [a.arg for a in function.args.args]:
                yield _renamed(sites, 0.6, "shadowed-builtin", values, f"my_{name}")
        elif function.args.args[:1] and function.args.args[0].arg == "self":
            yield from _without_self(sites, function, nodes)
    reads = {name: [n for n in nodes if type(n.ctx) is ast.Load] for name, nodes in uses.items()}
    for one, other in sites.pairs(function):
        if reads.get(one) and reads.get(other):
            splices = [(*sites.span(n), other) for n in reads[one]]
            splices += [(*sites.span(n), one) for n in reads[other]]
            first = min(reads[one] + reads[other], key=sites.span)
            yield Edit(1.55, "swapped-values", first, tuple(splices), f"{one}` and `{other}")
    yield from _parameters(sites, function)
    yield from _stale(sites, function, uses)
    for loop in [s for s in inside if isinstance(s, ast.For)]:
        yield from _own_loop_names(sites, loop, uses)


def _renamed(sites: Sites, cost: float, kind: str, nodes: list[Any], new: str) -> Edit:
    splices = tuple((*sites.span(node), new) for node in nodes)
    reached = [node for node in nodes if sites.statement_of(node) in sites.reached]
    return Edit(cost, kind, (reached or nodes)[0], splices, nodes[0].id, is_repeated=True)


def _from_outside(sites: Sites, function: Any, nodes: list[Any]) -> Iterator[Edit]:
    """A name that the function reads and never sets: undefined, or left by another cell."""
    name, namespace = nodes[0].id, sites.program.namespace
    value = namespace.get(name)
    is_own = name in sites.program.names
    is_fixed = name not in namespace or callable(value) or name.isupper()
    if sites.is_defined(name) and is_fixed and not (is_own and name.isupper()):
        return
    if type(value).__name__ == "module":
        return
    is_own = is_own and (name.isupper() or isinstance(value, list | set | dict))
    kind = "undefined-name" if name not in namespace else "keeps-state" if is_own else "uses-global"
    if is_own and not any(
        changed_by(node).startswith(name) for node in sites.statements if sites.function_of(node)
    ):
        return  # It is a table that the code only reads.
    variables = sites.variables_at(nodes[0])
    others = [*variables, *[f"self.{n}" for n in (name, f"_{name}") if "self" in variables]]
    if name not in namespace:
        others += get_close_matches(name, [*namespace, "True", "False", "None", "len", "range"], 3)
        enums = [(n, e) for n, e in namespace.items() if isinstance(e, EnumType)]
        others += [f"{n}.{name}" for n, enum in enums if name in enum.__members__] + [repr(name)]
    others += [f"len({v}{at})" for v in variables for at in ("", "[0]")] + [
        part for pair in sites.pairs_at(nodes[0]) for part in pair if "[" in part
    ]
    for other in others if not is_own else []:
        family = "self" if other.startswith("self.") else ""
        yield _renamed(sites, 0.85, kind, nodes, other)._replace(family=family)
    holders = sites.around(nodes[0])
    starts = [slot for slot in sites.slots if slot.before is None and slot.parent in holders]
    empties = [_EMPTIES[k] for k in sites.kinds(nodes[0]) if k in _EMPTIES]
    first_use = _renamed(sites, 0, kind, nodes, "").node
    for slot, empty in product(starts, empties or _EMPTIES.values()):
        edit = sites.insert(0.9, kind, slot, f"{name} = {empty}", name)
        yield edit._replace(node=first_use, slot=None)


def _without_self(sites: Sites, function: Any, nodes: list[Any]) -> Iterator[Edit]:
    name = nodes[0].id
    if name not in [argument.arg for argument in function.args.args]:
        yield _renamed(sites, 0.95, "no-self", nodes, f"self.{name}")._replace(family="self")


def _parameters(sites: Sites, function: Any) -> Iterator[Edit]:
    arguments = function.args.args
    for one, other in combinations(arguments, 2):
        splices = (*sites.span(one), other.arg), (*sites.span(other), one.arg)
        yield Edit(1.5, "swapped-arguments", function, splices, f"{one.arg}` and `{other.arg}")
    start = sites.text.index("(", sites.span(function)[0]) + 1
    last = [*arguments, *function.args.defaults]
    end = max([start, *[sites.span(node)[1] for node in last]])
    comma = ", " * bool(arguments)
    if isinstance(sites.parent[function], ast.ClassDef):
        yield Edit(
            0.9, "wrong-arguments", function, ((start, start, f"self{comma}"),), family="def"
        )
    if sites.function_of(function):
        yield Edit(1.0, "wrong-arguments", function, ((start, end, "*_"),))
        yield Edit(1.0, "wrong-arguments", function, ((start, start, f"_{comma}"),))
    for argument, default in zip(arguments[::-1], function.args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict | ast.Call):
            top = next(slot for slot in sites.slots if slot.parent is function)
            name = argument.arg
            fresh = f"{name} = {sites.code(default)} if {name} is None else {name}"
            splices = (*sites.span(default), "None"), *sites.insert(0, "", top, fresh).splices  # type: ignore[assignment]
            yield Edit(0.8, "keeps-state", function, splices, argument.arg)
    yield from bound_now(sites, function, end, comma)


def bound_now(sites: Sites, function: Any, end: int, comma: str) -> Iterator[Edit]:
    """A function made in a loop reads the loop's variables only when it runs."""
    loops = [n for n in sites.around(function) if isinstance(n, ast.For | ast.While | ast.ListComp)]
    stored = {n.id for loop in loops[-1:] for n in ast.walk(loop) if _is_name(n, ast.Store)}  # type: ignore[attr-defined]
    late = {n.id for n in ast.walk(function) if _is_name(n, ast.Load)} & stored  # type: ignore[attr-defined]
    if late := late - {argument.arg for argument in function.args.args}:
        new = comma + ", ".join(f"{name}={name}" for name in sorted(late))
        yield Edit(0.8, "loop-closure", function, ((end, end, new),), "` and `".join(sorted(late)))


def _is_name(node: Any, use: type) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, use)


def _own_loop_names(sites: Sites, loop: Any, uses: dict[str, list[Any]]) -> Iterator[Edit]:
    known = sites.variables(sites.function_of(loop))
    targets = [n.id for n in ast.walk(loop.target) if isinstance(n, ast.Name)]
    taken = [name for name in targets if known.get(name, loop.lineno) < loop.lineno]
    inside = [n for part in [loop.target, *loop.body] for n in ast.walk(part)]
    nodes = [node for name in taken for node in uses.get(name, []) if node in inside]
    if nodes:
        splices = tuple((*sites.span(node), f"{node.id}_2") for node in nodes)
        yield Edit(1.0, "loop-overwrites", loop, splices, "` and `".join(taken))
        yield Edit(1.2, "loop-overwrites", loop, splices[:1], taken[0])


def _stale(sites: Sites, function: Any, uses: dict[str, list[Any]]) -> Iterator[Edit]:
    """A value that is read once, and used after it has gone out of date."""
    for name, nodes in uses.items():
        stores = [sites.parent[node] for node in nodes if type(node.ctx) is ast.Store]
        reads = [node for node in nodes if type(node.ctx) is ast.Load]
        if len(stores) == 1 and reads and isinstance(stores[0], ast.Assign):
            value = stores[0].value
            if isinstance(value, ast.Attribute | ast.Call | ast.Subscript | ast.Compare):
                edit = _renamed(sites, 1.3, "stale-value", reads, sites.atom(value))
                yield edit._replace(node=stores[0], part=name)


def with_other_members(sites: Sites, node: Any) -> Iterator[str]:
    for part in [part for part in ast.walk(node) if isinstance(part, ast.Attribute)]:
        member = sites.recording.samples.get(part) or _member_named(sites, part)
        if isinstance(member, Enum) and part.attr == member.name:
            for other in type(member):
                yield sites.code(node).replace(f".{member.name}", f".{other.name}")


def _member_named(sites: Sites, node: Any) -> Any:
    owner = sites.program.namespace.get(getattr(getattr(node, "value", None), "id", ""))
    return owner.__members__.get(getattr(node, "attr", "")) if isinstance(owner, EnumType) else None
