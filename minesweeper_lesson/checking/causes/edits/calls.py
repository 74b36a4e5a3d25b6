"""Changes to calls, brackets, and the type of a value."""

import ast
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise, product
from typing import Any

from ...literal import literal
from ..analysis import LARGE, SMALL, TYPICAL, Analysis, Edit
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


def call_edits(analysis: Analysis, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        yield from _call(analysis, node)
    if isinstance(node, ast.Subscript):
        yield from _subscript(analysis, node)
    if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.ListComp):
        yield from _brackets(analysis, node)
    if isinstance(node, ast.Lambda):
        start = analysis.span(node)[0] + len("lambda")
        end = analysis.text.rindex(":", start, analysis.span(node.body)[0])
        yield from bound_now(analysis, node, end, ", " if node.args.args else " ")
        yield Edit(
            TYPICAL, "wrong-arguments", node, ((start, start, " _," if node.args.args else " _"),)
        )
    parent = analysis.parent[node]
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_whole = not isinstance(parent, ast.Expr | ast.JoinedStr | ast.Starred)
    if is_read and is_whole and getattr(parent, "func", None) is not node:
        yield from _value(analysis, node, parent)


def _wrapped(analysis: Analysis, cost: int, kind: str, node: Any, form: str) -> Edit:
    before, _, after = form.partition("_")
    if analysis.atom(node) != analysis.code(node) and (not before or isinstance(node, ast.Tuple)):
        before, after = before + "(", ")" + after
    start, end = analysis.span(node)
    return Edit(cost, kind, node, ((start, start, before), (end, end, after)), analysis.code(node))


def _value(analysis: Analysis, node: Any, parent: Any) -> Iterator[Edit]:
    kinds = analysis.kinds(node)
    if kinds & {"function", "type"} and isinstance(node, ast.Name | ast.Attribute):
        # A variable that holds a function got it somewhere, and that is the likelier place.
        is_held = isinstance(node, ast.Name) and not analysis.is_outside(node)
        yield _wrapped(analysis, SMALL if is_held else TYPICAL, "method-not-called", node, "_()")
    if getattr(parent, "iter", None) is node:
        if kinds & _MUTABLE:
            yield _wrapped(analysis, TYPICAL, "changed-while-looping", node, "list(_)")
        for form in ["range(_)", "range(len(_))", "enumerate(_)", "reversed(_)"]:
            yield _wrapped(analysis, SMALL, "wrong-loop", node, form)
    is_stored = isinstance(parent, ast.Assign | ast.Call | ast.Tuple | ast.Return)
    if (
        kinds & _MUTABLE
        and is_stored
        and isinstance(node, ast.Name | ast.Subscript | ast.Attribute | ast.Call)
    ):
        is_new = isinstance(node, ast.Call) or isinstance(getattr(node, "slice", None), ast.Slice)
        yield _wrapped(analysis, SMALL, "wrong-value" if is_new else "not-a-copy", node, "_.copy()")
        kind = "shallow-copy" if is_new else "not-a-copy"
        yield _wrapped(analysis, SMALL, kind, node, "[row.copy() for row in _]")
    if is_test(analysis, node) and "bool" in kinds:
        return
    is_owner = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
    for form in dict.fromkeys(f for kind in sorted(kinds) for f in _CONVERSIONS.get(kind, [])):
        if isinstance(parent, ast.Compare) and form[0] in "[({":
            continue  # That would only make the test false.
        is_conversion = form[0] != "_" or form == "_.value"
        cost = SMALL if is_conversion and not is_owner and _is_suspect(analysis, node) else LARGE
        yield _wrapped(analysis, cost, "wrong-type" if is_conversion else "wrong-value", node, form)
    if form := _as_text(analysis.recording.samples.get(node)):
        cost = SMALL if isinstance(parent, ast.Return) else LARGE
        yield _wrapped(analysis, cost, "wrong-type", node, form)
    if isinstance(parent, ast.Return) and kinds & {"list", "tuple"}:
        yield _wrapped(analysis, LARGE, "wrong-value", node, "sorted(_)")
        for name in analysis.variables_at(node):
            if analysis.recording.kinds.get(name) == {"int"}:
                yield _wrapped(analysis, LARGE, "wrong-value", node, f"_[:{name}]")
    if isinstance(node, ast.Dict | ast.Set | ast.List) or analysis.code(node) in (
        "set()",
        "dict()",
    ):
        yield from _from_a_variable(analysis, node)
    if isinstance(node, ast.Constant) or isinstance(parent, ast.Return):
        for name in analysis.variables_at(node):
            yield analysis.put(LARGE, "wrong-value", node, name)
            if analysis.may_be(node, "int", "NoneType") and analysis.recording.kinds.get(
                name, set()
            ) & {
                *_MUTABLE,
                "tuple",
                "str",
            }:
                yield analysis.put(LARGE, "wrong-value", node, f"len({name})")
    if isinstance(parent, ast.Return):
        for constant in ("0", "[]", "True", "False", "None"):
            yield analysis.put(LARGE, "wrong-value", node, constant)


def _as_text(sample: Any) -> str:
    """How signs, or rows of signs, become strings."""
    first = sample[0] if isinstance(sample, list) and sample else None
    if isinstance(first, list) and first and isinstance(first[0], str):
        return '["".join(map(str, row)) for row in _]'
    return '"".join(_)' if isinstance(first, str) and len(first) == 1 else ""


def _from_a_variable(analysis: Analysis, node: Any) -> Iterator[Edit]:
    """A new container that should have started from one that is there already."""
    for name in analysis.variables_at(node):
        kinds = analysis.recording.kinds.get(name, set())
        if kinds & analysis.kinds(node):
            sign = "+" if "list" in kinds else "|"
            yield analysis.put(LARGE, "wrong-value", node, f"{name} {sign} {analysis.code(node)}")
        elif kinds & {"list", "set"} and analysis.kinds(node) == {"dict"}:
            yield analysis.put(LARGE, "wrong-value", node, f"dict.fromkeys({name}, 0)")


def _is_suspect(analysis: Analysis, node: Any) -> bool:
    """Is it in the statement where the run ended?"""
    visits = analysis.recording.visits
    return bool(visits) and visits[-1].statement is analysis.statement_of(node)


def _call(analysis: Analysis, node: ast.Call) -> Iterator[Edit]:
    function, arguments = analysis.code(node.func), [analysis.code(a) for a in node.args]
    named = [analysis.code(keyword) for keyword in node.keywords]

    def called(cost: int, kind: str, new: list[str]) -> Edit:
        return analysis.put(cost, kind, node, f"{function}({', '.join([*new, *named])})")

    if not analysis.may_be(node.func, "function", "type", "EnumType", "ABCMeta", "MetaHasTraits"):
        brackets = f"[{', '.join(arguments)}]" if arguments else ""
        yield analysis.put(TYPICAL, "not-a-function", node, function + brackets, "()")
    elif isinstance(analysis.parent[node], ast.Call | ast.Return | ast.keyword):
        yield analysis.put(SMALL, "called-not-passed", node, function)
        late = "".join(f", {a}={a}" for a in arguments if a.isidentifier())
        yield analysis.put(
            SMALL, "called-not-passed", node, f"lambda _{late}: {analysis.code(node)}"
        )
    for at, (one, other) in enumerate(pairwise(arguments)):
        if analysis.may_be(node.args[at], "int") and analysis.may_be(node.args[at + 1], "int"):
            for form in ("({}, {})", "[({}, {})]"):
                new = [*arguments[:at], form.format(one, other), *arguments[at + 2 :]]
                edit = called(SMALL, "pair-without-brackets", new)
                yield edit._replace(part=f"{one}, {other}", family=form)
    for at, argument in enumerate(node.args):
        yield called(LARGE, "wrong-call", arguments[:at] + arguments[at + 1 :])._replace(
            family="drop"
        )
        if analysis.kinds(argument) == {"tuple"}:
            yield _wrapped(analysis, SMALL, "pair-as-one-value", argument, "*_")
    if len(arguments) == 1:
        yield analysis.put(SMALL, "wrong-type", node, analysis.atom(node.args[0]))
    if function == "range" and len(arguments) == 1 and isinstance(node.args[0], ast.Call):
        for inner in node.args[0].args:
            yield analysis.put(SMALL, "wrong-loop", node, analysis.code(inner))
    if isinstance(node.func, ast.Attribute) and not arguments:
        yield analysis.put(LARGE, "wrong-value", node, analysis.code(node.func.value))
    if function.endswith(".pop"):
        yield called(SMALL, "wrong-call", [] if arguments else ["0"])
    if function.endswith(".pop") and not arguments:
        yield analysis.put(SMALL, "wrong-call", node, f"{function}left()")
    if function in ("min", "max", "sorted") and analysis.kinds(
        node.args[0] if node.args else node
    ) == {"dict"}:
        yield called(SMALL, "wrong-call", [*arguments, f"key={arguments[0]}.get"])
    if function in ("min", "max", "sorted") or function.endswith(".sort"):
        yield called(SMALL, "wrong-call", [*arguments, "key=lambda item: item[-1]"])
    if function == "sorted" or function.endswith(".sort"):
        yield called(SMALL, "wrong-call", [*arguments, "reverse=True"])
    if _is_suspect(analysis, node) and not function.endswith(("append", "add")):
        for at, name in product(range(len(arguments) + 1), analysis.variables_at(node)):
            yield called(LARGE, "wrong-call", [*arguments[:at], name, *arguments[at:]])


def _subscript(analysis: Analysis, node: ast.Subscript) -> Iterator[Edit]:
    owner, index = analysis.atom(node.value), analysis.code(node.slice)
    if isinstance(node.slice, ast.Tuple) or analysis.kinds(node.slice) == {"tuple"}:
        parts = [analysis.code(e) for e in getattr(node.slice, "elts", [])]
        indexes = "".join(f"[{part}]" for part in parts or [f"{index}[0]", f"{index}[1]"])
        yield analysis.put(TYPICAL, "tuple-as-index", node, owner + indexes, "[][]")
    if not isinstance(node.ctx, ast.Load):
        return
    yield analysis.put(LARGE, "wrong-value", node, owner)
    if analysis.kinds(node.value) == {"function"}:
        yield analysis.put(TYPICAL, "not-a-list", node, f"{owner}({index})")
    if analysis.kinds(node.value) == {"dict"}:
        for default in analysis.variables_at(node):
            yield analysis.put(SMALL, "missing-key", node, f"{owner}.get(({index}), {default})")
    elif index in ("-1", "0") and analysis.loops_around(node):
        take = (
            ".pop()"
            if index == "-1"
            else ".popleft()"
            if "deque" in analysis.kinds(node.value)
            else ".pop(0)"
        )
        yield analysis.put(SMALL, "only-looks", node, owner + take)
    if not isinstance(node.slice, ast.Slice):
        yield analysis.put(LARGE, "wrong-value", node, index)
        yield analysis.put(LARGE, "wrong-value", node, f"{owner}[:{index}]")


def _brackets(analysis: Analysis, node: Any) -> Iterator[Edit]:
    code = analysis.code(node)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    inside = code[1:-1] if analysis.atom(node) == code else code
    if not inside.strip():
        for new in ("[]", "set()", "{}", "()"):
            yield analysis.put(SMALL, "wrong-type", node, new, new)
        return
    for form in ("[_]", "(_)", "{_}", "[(_)]", "{(_)}"):
        yield analysis.put(SMALL, "wrong-brackets", node, form.replace("_", inside), form)
    if isinstance(node, ast.Dict):
        yield from _missing_keys(analysis, node)
    items = getattr(node, "elts", [])
    for item in items if 2 < len(items) < 12 else []:
        rest = ", ".join(analysis.code(other) for other in items if other is not item)
        yield analysis.put(LARGE, "extra-item", node, code[0] + rest + code[-1])._replace(node=item)
    if len(items) > 2 and all(isinstance(item, ast.Tuple | ast.List) for item in items):
        yield from _missing_pairs(analysis, items)
        yield from _missing_rules(analysis, node, items)


def _missing_keys(analysis: Analysis, node: ast.Dict) -> Iterator[Edit]:
    """In a table of enum members, a row for a member that has none."""
    key, value = (analysis.recording.samples.get(part[-1]) for part in (node.keys, node.values))  # type: ignore[arg-type]
    if isinstance(key, Enum) and isinstance(value, Enum):
        end = analysis.span(node.values[-1])[1]
        for row in product(type(key), type(value)):
            new = ", {}: {}".format(*map(literal, row))
            yield Edit(SMALL, "missing-row", node.keys[-1], ((end, end, new),))


def _missing_rules(analysis: Analysis, node: Any, items: list[Any]) -> Iterator[Edit]:
    """In a table of enum members, one more row that is like another."""
    end = analysis.span(items[-1])[1]
    for row in dict.fromkeys(row for item in items for row in with_other_members(analysis, item)):
        yield Edit(SMALL, "missing-row", node, ((end, end, f", {row}"),))


def _missing_pairs(analysis: Analysis, items: list[Any]) -> Iterator[Edit]:
    """In a list of pairs, such as directions, the combinations that are not there."""
    have = [tuple(analysis.code(part) for part in item.elts) for item in items]
    if {len(pair) for pair in have} == {2}:
        sides = [dict.fromkeys(pair[at] for pair in have) for at in (0, 1)]
        lacking = [f", ({a}, {b})" for a, b in product(*sides) if (a, b) not in have][:8]
        for item in [item for at, item in enumerate(items) if have[at] in have[:at]]:
            yield from [analysis.put(TYPICAL, "listed-twice", item, new[2:]) for new in lacking]
        end = analysis.span(items[-1])[1]
        all_but_one = ["".join(other for other in lacking if other != one) for one in lacking]
        for new in filter(None, [*lacking, *all_but_one]):
            yield Edit(SMALL, "missing-item", analysis.parent[items[0]], ((end, end, new),))
