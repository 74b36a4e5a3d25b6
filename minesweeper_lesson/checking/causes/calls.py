"""Changes to calls, brackets, and the type of a value."""

import ast
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise, product
from typing import Any

from ..literal import literal
from .edit import Edit, Sites
from .names import bound_now, with_other_members
from .operators import is_test

# What a value of each type may have to become. `_` stands for the value.
_CONVERSIONS = {
    "int": ["str(_)", "[_]", "(_,)"],
    "float": ["int(_)", "str(_)"],
    "str": ["int(_)", "_.lower()", "_.strip()", "_[:-1]", "[_]", "_.split()"],
    "tuple": ["[_]", "{_}", "list(_)", "len(_)", "_[0]", "_[1]", "(_,)"],
    "list": ["set(_)", "tuple(_)", "len(_)", "_[0]", "_[::-1]", "[_]"],
    "set": ["list(_)", "len(_)"],
    "deque": ["list(_)"],
    "dict": ["_.items()", "_.values()", "_['new']"],
    "Bunch": ["_['new']"],
    "PosixPath": ["_.name", "str(_)"],
    "WindowsPath": ["_.name", "str(_)"],
    "Mark": ["_.value"],
}
_MUTABLE = {"list", "set", "dict"}


def call_edits(sites: Sites, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        yield from _call(sites, node)
    if isinstance(node, ast.Subscript):
        yield from _subscript(sites, node)
    if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.ListComp):
        yield from _brackets(sites, node)
    if isinstance(node, ast.Lambda):
        start = sites.span(node)[0] + len("lambda")
        end = sites.text.rindex(":", start, sites.span(node.body)[0])
        yield from bound_now(sites, node, end, ", " if node.args.args else " ")
        yield Edit(
            1.0, "wrong-arguments", node, ((start, start, " _," if node.args.args else " _"),)
        )
    parent = sites.parent[node]
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_whole = not isinstance(parent, ast.Expr | ast.JoinedStr | ast.Starred)
    if is_read and is_whole and getattr(parent, "func", None) is not node:
        yield from _value(sites, node, parent)


def _wrapped(sites: Sites, cost: float, kind: str, node: Any, form: str) -> Edit:
    before, _, after = form.partition("_")
    if sites.atom(node) != sites.code(node) and (not before or isinstance(node, ast.Tuple)):
        before, after = before + "(", ")" + after
    start, end = sites.span(node)
    return Edit(cost, kind, node, ((start, start, before), (end, end, after)), sites.code(node))


def _value(sites: Sites, node: Any, parent: Any) -> Iterator[Edit]:
    kinds = sites.kinds(node)
    if kinds & {"function", "type"} and isinstance(node, ast.Name | ast.Attribute):
        # A variable that holds a function got it somewhere, and that is the likelier place.
        is_held = isinstance(node, ast.Name) and not sites.is_outside(node)
        yield _wrapped(sites, 0.7 + 0.5 * is_held, "method-not-called", node, "_()")
    if getattr(parent, "iter", None) is node:
        if kinds & _MUTABLE:
            yield _wrapped(sites, 0.9, "changed-while-looping", node, "list(_)")
        for form in ["range(_)", "range(len(_))", "enumerate(_)", "reversed(_)"]:
            yield _wrapped(sites, 1.2, "wrong-loop", node, form)
    is_stored = isinstance(parent, ast.Assign | ast.Call | ast.Tuple | ast.Return)
    if (
        kinds & _MUTABLE
        and is_stored
        and isinstance(node, ast.Name | ast.Subscript | ast.Attribute | ast.Call)
    ):
        is_new = isinstance(node, ast.Call) or isinstance(getattr(node, "slice", None), ast.Slice)
        yield _wrapped(sites, 1.35, "wrong-value" if is_new else "not-a-copy", node, "_.copy()")
        kind = "shallow-copy" if is_new else "not-a-copy"
        yield _wrapped(sites, 1.4, kind, node, "[row.copy() for row in _]")
    if is_test(sites, node) and "bool" in kinds:
        return
    is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
    for form in dict.fromkeys(f for kind in sorted(kinds) for f in _CONVERSIONS.get(kind, [])):
        if isinstance(parent, ast.Compare) and form[0] in "[({":
            continue  # That would only make the test false.
        is_conversion = form[0] != "_" or form == "_.value"
        cost = (
            (1.3 if is_conversion else 1.6) + 0.6 * is_owner + 0.25 * (not _is_suspect(sites, node))
        )
        yield _wrapped(sites, cost, "wrong-type" if is_conversion else "wrong-value", node, form)
    if form := _as_text(sites.recording.samples.get(node)):
        cost = 1.0 if isinstance(sites.statement_of(node), ast.Return) else 1.9
        yield _wrapped(sites, cost + 0.6 * is_owner, "wrong-type", node, form)
    if isinstance(parent, ast.Return) and kinds & {"list", "tuple"}:
        yield _wrapped(sites, 1.9, "wrong-value", node, "sorted(_)")
        for name in sites.variables_at(node):
            if sites.recording.kinds.get(name) == {"int"}:
                yield _wrapped(sites, 1.8, "wrong-value", node, f"_[:{name}]")
    if isinstance(node, ast.Dict | ast.Set | ast.List) or sites.code(node) in ("set()", "dict()"):
        yield from _from_a_variable(sites, node)
    if isinstance(node, ast.Constant) or isinstance(parent, ast.Return):
        for name in sites.variables_at(node):
            yield sites.put(1.75, "wrong-value", node, name)
            if sites.may_be(node, "int", "NoneType") and sites.recording.kinds.get(name, set()) & {
                *_MUTABLE,
                "tuple",
                "str",
            }:
                yield sites.put(1.8, "wrong-value", node, f"len({name})")
    if isinstance(parent, ast.Return):
        for constant in ("0", "[]", "True", "False", "None"):
            yield sites.put(1.9, "wrong-value", node, constant)


def _as_text(sample: Any) -> str:
    """How signs, or rows of signs, become strings."""
    first = sample[0] if isinstance(sample, list) and sample else None
    if isinstance(first, list):
        return '["".join(map(str, row)) for row in _]' * bool(first and isinstance(first[0], str))
    return '"".join(_)' * (isinstance(first, str) and len(first) == 1)


def _from_a_variable(sites: Sites, node: Any) -> Iterator[Edit]:
    """A new container that should have started from one that is there already."""
    for name in sites.variables_at(node):
        kinds = sites.recording.kinds.get(name, set())
        if kinds & sites.kinds(node):
            sign = "+" if "list" in kinds else "|"
            yield sites.put(1.6, "wrong-value", node, f"{name} {sign} {sites.code(node)}")
        elif kinds & {"list", "set"} and sites.kinds(node) == {"dict"}:
            yield sites.put(1.7, "wrong-value", node, f"dict.fromkeys({name}, 0)")


def _is_suspect(sites: Sites, node: Any) -> bool:
    """Is it in the statement where the run ended?"""
    visits = sites.recording.visits
    return bool(visits) and visits[-1].statement is sites.statement_of(node)


def _call(sites: Sites, node: ast.Call) -> Iterator[Edit]:
    function, arguments = sites.code(node.func), [sites.code(a) for a in node.args]
    named = [sites.code(keyword) for keyword in node.keywords]

    def called(cost: float, kind: str, new: list[str]) -> Edit:
        return sites.put(cost, kind, node, f"{function}({', '.join([*new, *named])})")

    if not sites.may_be(node.func, "function", "type", "EnumType", "ABCMeta", "MetaHasTraits"):
        brackets = f"[{', '.join(arguments)}]" if arguments else ""
        yield sites.put(0.8, "not-a-function", node, function + brackets, "()")
    elif isinstance(sites.parent[node], ast.Call | ast.Return | ast.keyword):
        yield sites.put(1.25, "called-not-passed", node, function)
        late = "".join(f", {a}={a}" for a in arguments if a.isidentifier())
        yield sites.put(1.3, "called-not-passed", node, f"lambda _{late}: {sites.code(node)}")
    for at, (one, other) in enumerate(pairwise(arguments)):
        if sites.may_be(node.args[at], "int") and sites.may_be(node.args[at + 1], "int"):
            for form in ("({}, {})", "[({}, {})]"):
                new = [*arguments[:at], form.format(one, other), *arguments[at + 2 :]]
                edit = called(1.2, "pair-without-brackets", new)
                yield edit._replace(part=f"{one}, {other}", family=form)
    for at, argument in enumerate(node.args):
        yield called(1.7, "wrong-call", arguments[:at] + arguments[at + 1 :])._replace(
            family="drop"
        )
        if sites.kinds(argument) == {"tuple"}:
            yield _wrapped(sites, 1.1, "pair-as-one-value", argument, "*_")
    if len(arguments) == 1:
        yield sites.put(1.45, "wrong-type", node, sites.atom(node.args[0]))
    if function == "range" and len(arguments) == 1 and isinstance(node.args[0], ast.Call):
        for inner in node.args[0].args:
            yield sites.put(1.2, "wrong-loop", node, sites.code(inner))
    if isinstance(node.func, ast.Attribute) and not arguments:
        yield sites.put(1.6, "wrong-value", node, sites.code(node.func.value))
    if function.endswith(".pop"):
        yield called(1.2, "wrong-call", [] if arguments else ["0"])
    if function.endswith(".pop") and not arguments:
        yield sites.put(1.3, "wrong-call", node, f"{function}left()")
    if function in ("min", "max", "sorted") and sites.kinds(
        node.args[0] if node.args else node
    ) == {"dict"}:
        yield called(1.1, "wrong-call", [*arguments, f"key={arguments[0]}.get"])
    if function in ("min", "max", "sorted") or function.endswith(".sort"):
        yield called(1.4, "wrong-call", [*arguments, "key=lambda item: item[-1]"])
    if function == "sorted" or function.endswith(".sort"):
        yield called(1.3, "wrong-call", [*arguments, "reverse=True"])
    if _is_suspect(sites, node) and not function.endswith(("append", "add")):
        for at, name in product(range(len(arguments) + 1), sites.variables_at(node)):
            yield called(1.8, "wrong-call", [*arguments[:at], name, *arguments[at:]])


def _subscript(sites: Sites, node: ast.Subscript) -> Iterator[Edit]:
    owner, index = sites.atom(node.value), sites.code(node.slice)
    if isinstance(node.slice, ast.Tuple) or sites.kinds(node.slice) == {"tuple"}:
        parts = [sites.code(e) for e in getattr(node.slice, "elts", [])]
        indexes = "".join(f"[{part}]" for part in parts or [f"{index}[0]", f"{index}[1]"])
        yield sites.put(0.9, "tuple-as-index", node, owner + indexes, "[][]")
    if not isinstance(node.ctx, ast.Load):
        return
    yield sites.put(1.7, "wrong-value", node, owner)
    if sites.kinds(node.value) == {"function"}:
        yield sites.put(0.8, "not-a-list", node, f"{owner}({index})")
    if sites.kinds(node.value) == {"dict"}:
        for default in sites.variables_at(node):
            yield sites.put(1.4, "missing-key", node, f"{owner}.get(({index}), {default})")
    elif index in ("-1", "0") and sites.loops_around(node):
        take = (
            ".pop()"
            if index == "-1"
            else ".popleft()"
            if "deque" in sites.kinds(node.value)
            else ".pop(0)"
        )
        yield sites.put(1.3, "only-looks", node, owner + take)
    if not isinstance(node.slice, ast.Slice):
        yield sites.put(1.7, "wrong-value", node, index)
        yield sites.put(1.7, "wrong-value", node, f"{owner}[:{index}]")


def _brackets(sites: Sites, node: Any) -> Iterator[Edit]:
    code = sites.code(node)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    inside = code[1:-1] if sites.atom(node) == code else code
    if not inside.strip():
        for new in ("[]", "set()", "{}", "()"):
            yield sites.put(1.1, "wrong-type", node, new, new)
        return
    for form in ("[_]", "(_)", "{_}", "[(_)]", "{(_)}"):
        yield sites.put(1.15, "wrong-brackets", node, form.replace("_", inside), form)
    if isinstance(node, ast.Dict):
        yield from _missing_keys(sites, node)
    items = getattr(node, "elts", [])
    for item in items if 2 < len(items) < 12 else []:
        rest = ", ".join(sites.code(other) for other in items if other is not item)
        yield sites.put(1.8, "extra-item", node, code[0] + rest + code[-1])._replace(node=item)
    if len(items) > 2 and all(isinstance(item, ast.Tuple | ast.List) for item in items):
        yield from _missing_pairs(sites, items)
        yield from _missing_rules(sites, node, items)


def _missing_keys(sites: Sites, node: ast.Dict) -> Iterator[Edit]:
    """In a table of enum members, a row for a member that has none."""
    key, value = (sites.recording.samples.get(part[-1]) for part in (node.keys, node.values))  # type: ignore[arg-type]
    if isinstance(key, Enum) and isinstance(value, Enum):
        end = sites.span(node.values[-1])[1]
        for row in product(type(key), type(value)):
            new = ", {}: {}".format(*map(literal, row))
            yield Edit(1.1, "missing-row", node.keys[-1], ((end, end, new),))


def _missing_rules(sites: Sites, node: Any, items: list[Any]) -> Iterator[Edit]:
    """In a table of enum members, one more row that is like another."""
    end = sites.span(items[-1])[1]
    for row in dict.fromkeys(row for item in items for row in with_other_members(sites, item)):
        yield Edit(1.5, "missing-row", node, ((end, end, f", {row}"),))


def _missing_pairs(sites: Sites, items: list[Any]) -> Iterator[Edit]:
    """In a list of pairs, such as directions, the combinations that are not there."""
    have = [tuple(sites.code(part) for part in item.elts) for item in items]
    if {len(pair) for pair in have} == {2}:
        sides = [dict.fromkeys(pair[at] for pair in have) for at in (0, 1)]
        lacking = [f", ({a}, {b})" for a, b in product(*sides) if (a, b) not in have][:8]
        for item in [item for at, item in enumerate(items) if have[at] in have[:at]]:
            yield from [sites.put(1.0, "listed-twice", item, new[2:]) for new in lacking]
        end = sites.span(items[-1])[1]
        all_but_one = ["".join(other for other in lacking if other != one) for one in lacking]
        for new in filter(None, [*lacking, *all_but_one]):
            yield Edit(1.5, "missing-item", sites.parent[items[0]], ((end, end, new),))
