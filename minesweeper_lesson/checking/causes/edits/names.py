"""Changes to which variable, attribute or function the code uses."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, EnumType
from itertools import combinations, pairwise, product
from typing import Any

from ..analysis import LARGE, SMALL, TYPICAL, Analysis, Edit
from ..program import changed_by
from ..recording import expressions_of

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


def name_edits(analysis: Analysis, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Name):
        yield from _variable(analysis, node)
    if isinstance(node, ast.Attribute):
        yield from _attribute(analysis, node)
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield from _side_by_side(analysis, node, [node.value.slice, node.slice])
    if isinstance(node, ast.Tuple | ast.List | ast.Call):
        yield from _side_by_side(analysis, node, node.args if type(node) is ast.Call else node.elts)  # type: ignore[union-attr]
    if isinstance(node, ast.Call) and analysis.code(node.func) == "len" and node.args:
        inner = node.args[0]
        is_row = isinstance(inner, ast.Subscript)
        new = analysis.code(inner.value) if is_row else f"{analysis.code(inner)}[0]"  # type: ignore[attr-defined]
        yield analysis.put(SMALL, "wrong-value", node, f"len({new})")


def _confused_with(name: str) -> list[str]:
    groups = [group.split() for group in _CONFUSED]
    return [other for group in groups if name in group for other in group if other != name]


def _variable(analysis: Analysis, node: ast.Name) -> Iterator[Edit]:
    if analysis.code(node) != node.id:  # Python 3.11 misplaces some names inside an f-string.
        return
    if analysis.is_outside(node):
        for other in _confused_with(node.id):
            yield analysis.put(SMALL, "wrong-function", node, other)
        if callable(analysis.program.namespace.get(node.id)) or node.id in analysis.program.names:
            return
        if analysis.is_defined(node.id) and node.id not in analysis.program.namespace:
            return
    kinds = analysis.kinds(node)
    if kinds == {"int"} and isinstance(analysis.parent[node], ast.Compare | ast.Call):
        for grid in [
            n for n in analysis.variables_at(node) if analysis.recording.kinds.get(n) == {"list"}
        ][:2]:
            yield from [
                analysis.put(LARGE, "wrong-value", node, f"len({grid}{at})") for at in ("", "[0]")
            ]
    for other in analysis.variables_at(node):
        theirs = analysis.recording.kinds.get(other, set())
        is_alike = kinds & theirs or not kinds or not theirs
        if other != node.id and "self" not in (other, node.id):
            cost = SMALL if is_alike and isinstance(node.ctx, ast.Load) else LARGE
            yield analysis.put(cost, "wrong-variable", node, other)


def _attribute(analysis: Analysis, node: ast.Attribute) -> Iterator[Edit]:
    owner, code = analysis.recording.samples.get(node.value), analysis.code(node.value)
    others = dict.fromkeys(_confused_with(node.attr), SMALL)
    if isinstance(owner, EnumType):
        others |= dict.fromkeys(owner.__members__, SMALL)
    elif owner is not None and not hasattr(owner, "trait_names"):
        alike = [n for n, v in getattr(owner, "__dict__", {}).items() if not n.startswith("__")]
        others |= dict.fromkeys(alike if len(alike) < 16 else [], SMALL)
        methods = [n for n in vars(type(owner)) if n[:2] != "__" and n not in others]
        if isinstance(analysis.parent[node], ast.Call) and len(methods) < 16 and alike:
            others |= dict.fromkeys(methods, LARGE)
    if owner is not None and node.attr not in dir(type(owner)):
        others |= dict.fromkeys(get_close_matches(node.attr, dir(owner)), TYPICAL)
    if node.attr == "name" or hasattr(owner, "value"):
        others["value"] = SMALL
    for other, cost in others.items():
        if other != node.attr:
            end = analysis.span(node)[1]
            splice = end - len(node.attr), end, other
            yield Edit(cost, "wrong-attribute", node, (splice,), analysis.code(node))
    if node.attr in analysis.variables_at(node) or analysis.is_defined(node.attr):
        yield analysis.put(SMALL, "wrong-variable", node, node.attr, code)
    if code == "random":
        for name in analysis.variables_at(node):
            if analysis.recording.kinds.get(name) == {"Random"}:
                yield analysis.put(TYPICAL, "wrong-variable", node.value, name, "rng")
    if hasattr(owner, "style") and hasattr(owner.style, node.attr):  # type: ignore[union-attr]
        yield analysis.put(TYPICAL, "wrong-attribute", node, f"{code}.style.{node.attr}", "style")


def _side_by_side(analysis: Analysis, node: Any, items: list[Any]) -> Iterator[Edit]:
    for one, other in combinations(items[:6], 2):
        if not isinstance(one, ast.Slice) and not isinstance(other, ast.Slice):
            codes = analysis.code(one), analysis.code(other)
            splices = (*analysis.span(one), codes[1]), (*analysis.span(other), codes[0])
            yield Edit(SMALL, "swapped-values", node, splices, analysis.code(node))
    if len(items) >= 4:
        codes = [analysis.code(item) for item in items[-4:]]  # type: ignore[assignment]
        for order in ([1, 0, 3, 2], [2, 3, 0, 1]):
            both = tuple(
                (*analysis.span(i), codes[at]) for i, at in zip(items[-4:], order, strict=True)
            )
            yield Edit(SMALL, "wrong-order", node, both, analysis.code(node))
    for one, other in pairwise(items):
        is_read = not isinstance(getattr(one, "ctx", None), ast.Store)
        if is_read and analysis.may_be(one, "int") and analysis.may_be(other, "int"):
            old = f"{analysis.code(one)}, {analysis.code(other)}"
            for first, second in analysis.pairs_at(node):
                splices = (*analysis.span(one), first), (*analysis.span(other), second)
                yield Edit(SMALL, "wrong-variables", node, splices, old)
        if isinstance(one, ast.Constant) and isinstance(other, ast.Constant):
            for name in analysis.variables_at(node):
                sizes = (
                    (*analysis.span(one), f"len({name})"),
                    (*analysis.span(other), f"len({name}[0])"),
                )
                yield Edit(SMALL, "wrong-value", node, sizes, f"{one.value!r}, {other.value!r}")


def function_edits(analysis: Analysis, function: Any) -> Iterator[Edit]:
    """Changes that take a whole function into account."""
    inside = [s for s in analysis.statements if function in analysis.around(s)]
    names = [e for s in inside for e in expressions_of(s) if isinstance(e, ast.Name)]
    names = sorted((n for n in names if analysis.code(n) == n.id), key=analysis.span)
    uses = {name.id: [n for n in names if n.id == name.id] for name in names}
    for name, nodes in uses.items():
        if name not in analysis.variables(function):
            yield from _from_outside(analysis, function, nodes)
        elif hasattr(builtins, name):
            values = [
                node for node in nodes if getattr(analysis.parent[node], "func", None) is not node
            ]
            if 0 < len(values) < len(nodes) and name not in [a.arg for a in function.args.args]:
                yield _renamed(analysis, TYPICAL, "shadowed-builtin", values, f"my_{name}")
        elif function.args.args[:1] and function.args.args[0].arg == "self":
            yield from _without_self(analysis, function, nodes)
    reads = {name: [n for n in nodes if type(n.ctx) is ast.Load] for name, nodes in uses.items()}
    for one, other in analysis.pairs(function):
        if reads.get(one) and reads.get(other):
            splices = [(*analysis.span(n), other) for n in reads[one]]
            splices += [(*analysis.span(n), one) for n in reads[other]]
            first = min(reads[one] + reads[other], key=analysis.span)
            yield Edit(SMALL, "swapped-values", first, tuple(splices), first.id)
    yield from _parameters(analysis, function)
    yield from _stale(analysis, function, uses)
    for loop in [s for s in inside if isinstance(s, ast.For)]:
        yield from _own_loop_names(analysis, loop, uses)


def _renamed(analysis: Analysis, cost: int, kind: str, nodes: list[Any], new: str) -> Edit:
    splices = tuple((*analysis.span(node), new) for node in nodes)
    reached = [node for node in nodes if analysis.statement_of(node) in analysis.reached]
    return Edit(cost, kind, (reached or nodes)[0], splices, nodes[0].id)


def _from_outside(analysis: Analysis, function: Any, nodes: list[Any]) -> Iterator[Edit]:
    """A name that the function reads and never sets: undefined, or left by another cell."""
    name, namespace = nodes[0].id, analysis.program.namespace
    value = namespace.get(name)
    is_own = name in analysis.program.names
    is_fixed = name not in namespace or callable(value) or name.isupper()
    if analysis.is_defined(name) and is_fixed and not (is_own and name.isupper()):
        return
    if type(value).__name__ == "module":
        return
    is_own = is_own and (name.isupper() or isinstance(value, list | set | dict))
    kind = "undefined-name" if name not in namespace else "keeps-state" if is_own else "uses-global"
    if is_own and not any(
        changed_by(node).startswith(name)
        for node in analysis.statements
        if analysis.function_of(node)
    ):
        return  # It is a table that the code only reads.
    variables = analysis.variables_at(nodes[0])
    others = [*variables, *[f"self.{n}" for n in (name, f"_{name}") if "self" in variables]]
    if name not in namespace:
        others += get_close_matches(name, [*namespace, "True", "False", "None", "len", "range"], 3)
        enums = [(n, e) for n, e in namespace.items() if isinstance(e, EnumType)]
        others += [f"{n}.{name}" for n, enum in enums if name in enum.__members__] + [repr(name)]
    others += [f"len({v}{at})" for v in variables for at in ("", "[0]")] + [
        part for pair in analysis.pairs_at(nodes[0]) for part in pair if "[" in part
    ]
    for other in others if not is_own else []:
        family = "self" if other.startswith("self.") else ""
        yield _renamed(analysis, TYPICAL, kind, nodes, other)._replace(family=family)
    holders = analysis.around(nodes[0])
    starts = [slot for slot in analysis.slots if slot.before is None and slot.parent in holders]
    empties = [_EMPTIES[k] for k in analysis.kinds(nodes[0]) if k in _EMPTIES]
    first_use = _renamed(analysis, TYPICAL, kind, nodes, "").node
    for slot, empty in product(starts, empties or _EMPTIES.values()):
        edit = analysis.insert(TYPICAL, kind, slot, f"{name} = {empty}", name)
        yield edit._replace(node=first_use, slot=None)


def _without_self(analysis: Analysis, function: Any, nodes: list[Any]) -> Iterator[Edit]:
    name = nodes[0].id
    if name not in [argument.arg for argument in function.args.args]:
        yield _renamed(analysis, TYPICAL, "no-self", nodes, f"self.{name}")._replace(family="self")


def _parameters(analysis: Analysis, function: Any) -> Iterator[Edit]:
    arguments = function.args.args
    start = analysis.text.index("(", analysis.span(function)[0]) + 1
    last = [*arguments, *function.args.defaults]
    end = max([start, *[analysis.span(node)[1] for node in last]])
    comma = ", " if arguments else ""
    if isinstance(analysis.parent[function], ast.ClassDef):
        yield Edit(
            TYPICAL, "wrong-arguments", function, ((start, start, f"self{comma}"),), family="def"
        )
    if analysis.function_of(function):
        yield Edit(TYPICAL, "wrong-arguments", function, ((start, end, "*_"),))
        yield Edit(TYPICAL, "wrong-arguments", function, ((start, start, f"_{comma}"),))
    for argument, default in zip(arguments[::-1], function.args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict | ast.Call):
            top = next(slot for slot in analysis.slots if slot.parent is function)
            name = argument.arg
            fresh = f"{name} = {analysis.code(default)} if {name} is None else {name}"
            splices = (
                (*analysis.span(default), "None"),
                *analysis.insert(TYPICAL, "", top, fresh).splices,
            )
            yield Edit(TYPICAL, "keeps-state", function, splices, argument.arg)
    yield from bound_now(analysis, function, end, comma)


def bound_now(analysis: Analysis, function: Any, end: int, comma: str) -> Iterator[Edit]:
    """A function made in a loop reads the loop's variables only when it runs."""
    loops = [
        n for n in analysis.around(function) if isinstance(n, ast.For | ast.While | ast.ListComp)
    ]
    stored = {n.id for loop in loops[-1:] for n in ast.walk(loop) if _is_name(n, ast.Store)}  # type: ignore[attr-defined]
    late = {n.id for n in ast.walk(function) if _is_name(n, ast.Load)} & stored  # type: ignore[attr-defined]
    if late := late - {argument.arg for argument in function.args.args}:
        new = comma + ", ".join(f"{name}={name}" for name in sorted(late))
        yield Edit(TYPICAL, "loop-closure", function, ((end, end, new),), min(late))


def _is_name(node: Any, use: type) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, use)


def _own_loop_names(analysis: Analysis, loop: Any, uses: dict[str, list[Any]]) -> Iterator[Edit]:
    known = analysis.variables(analysis.function_of(loop))
    targets = [n.id for n in ast.walk(loop.target) if isinstance(n, ast.Name)]
    taken = [name for name in targets if known.get(name, loop.lineno) < loop.lineno]
    inside = [n for part in [loop.target, *loop.body] for n in ast.walk(part)]
    nodes = [node for name in taken for node in uses.get(name, []) if node in inside]
    if nodes:
        splices = tuple((*analysis.span(node), f"{node.id}_2") for node in nodes)
        yield Edit(TYPICAL, "loop-overwrites", loop, splices, taken[0])
        yield Edit(SMALL, "loop-overwrites", loop, splices[:1], taken[0])


def _stale(analysis: Analysis, function: Any, uses: dict[str, list[Any]]) -> Iterator[Edit]:
    """A value that is read once, and used after it has gone out of date."""
    for name, nodes in uses.items():
        stores = [analysis.parent[node] for node in nodes if type(node.ctx) is ast.Store]
        reads = [node for node in nodes if type(node.ctx) is ast.Load]
        if len(stores) == 1 and reads and isinstance(stores[0], ast.Assign):
            value = stores[0].value
            if isinstance(value, ast.Attribute | ast.Call | ast.Subscript | ast.Compare):
                edit = _renamed(analysis, SMALL, "stale-value", reads, analysis.atom(value))
                loops = [analysis.statement_of(read) for read in reads]
                loops = [each for each in loops if isinstance(each, ast.While)]
                yield edit._replace(node=[*loops, stores[0]][0], part=name)


def with_other_members(analysis: Analysis, node: Any) -> Iterator[str]:
    for part in [part for part in ast.walk(node) if isinstance(part, ast.Attribute)]:
        member = analysis.recording.samples.get(part) or _member_named(analysis, part)
        if isinstance(member, Enum) and part.attr == member.name:
            for other in type(member):
                yield analysis.code(node).replace(f".{member.name}", f".{other.name}")


def _member_named(analysis: Analysis, node: Any) -> Any:
    owner = analysis.program.namespace.get(getattr(getattr(node, "value", None), "id", ""))
    return owner.__members__.get(getattr(node, "attr", "")) if isinstance(owner, EnumType) else None
