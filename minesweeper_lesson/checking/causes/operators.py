"""Changes to tests, arithmetic and constants."""

import ast
import re
from collections.abc import Iterator
from enum import EnumType
from itertools import pairwise
from typing import Any

from .edit import Edit, Sites

_COMPARISONS = {
    "<": {"<=": 1.0, ">": 1.15, ">=": 1.2, "==": 1.5, "!=": 1.6},
    "<=": {"<": 1.0, ">=": 1.15, ">": 1.2, "==": 1.3},
    ">": {">=": 1.0, "<": 1.15, "<=": 1.2, "!=": 1.3, "==": 1.5},
    ">=": {">": 1.0, "<=": 1.15, "<": 1.2, "==": 1.2},
    "==": {"!=": 1.1, ">=": 1.4, "<=": 1.4, "in": 1.2, ">": 1.6, "<": 1.6},
    "!=": {"==": 1.1, ">": 1.4, "<": 1.4, "not in": 1.2},
    "is": {"==": 0.9, "is not": 1.1},
    "is not": {"!=": 0.9, "is": 1.1},
    "in": {"not in": 1.1, "==": 1.3, "<=": 1.3},
    "not in": {"in": 1.1, "!=": 1.3},
}
_ARITHMETIC = {
    "+": "- * |",
    "-": "+",
    "*": "+ /",
    "/": "// *",
    "//": "/ %",
    "%": "// /",
    "|": "& -",
    "&": "| -",
    "^": "| -",
}
_OPERATOR = re.compile(r"not\s+in\b|is\s+not\b|\b(is|in|and|or)\b|//|\*\*|[<>=!]=|[-+*/%|&^<>]")


def operator_edits(sites: Sites, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            yield from _comparison(sites, node)
        case ast.BoolOp():
            yield from _logic(sites, node)
        case ast.BinOp():
            yield from _arithmetic(sites, node)
        case ast.Constant():
            yield from _constant(sites, node)
    if is_test(sites, node):
        yield from _truth(sites, node)
    yield from _off_by_one(sites, node)


def is_test(sites: Sites, node: Any) -> bool:
    parent = sites.parent[node]
    is_negated = isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)
    is_condition = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    return is_condition or is_negated or isinstance(parent, ast.BoolOp)


def operator_between(sites: Sites, left: Any, right: Any) -> tuple[int, int, str]:
    found = _OPERATOR.search(sites.text, sites.span(left)[1], sites.span(right)[0])
    return (found.start(), found.end(), " ".join(found[0].split())) if found else (0, 0, "")


def _comparison(sites: Sites, node: ast.Compare) -> Iterator[Edit]:
    for left, right in pairwise([node.left, *node.comparators]):
        start, end, old = operator_between(sites, left, right)
        has_order = all(sites.may_be(side, "int", "float", "set") for side in (left, right))
        holds = sites.may_be(right, "list", "set", "tuple", "dict", "range")
        for new, cost in _COMPARISONS.get(old, {}).items():
            adds_order = new[0] in "<>" and old[0] not in "<>"
            if new in ("==", "!=") and "in" in old and not sites.kinds(left) & sites.kinds(right):
                continue  # That would only switch the test off.
            if (has_order or not adds_order) and (holds or "in" not in new or "in" in old):
                kind = "is-for-equals" if cost < 1 else "wrong-comparison"
                yield Edit(cost, kind, node, ((start, end, f" {new} "),), sites.code(node))
    if len(node.ops) > 1 and re.search("[&|]", code := sites.code(node)):
        yield sites.put(0.8, "bit-operator", node, code.replace("&", " and ").replace("|", " or "))
    if isinstance(options := node.comparators[0], ast.List | ast.Tuple | ast.Set):
        numbers = [item for item in options.elts if sites.kinds(item) == {"int"}]
        if numbers and sites.kinds(node.left) == {"str"}:
            splices = tuple((*sites.span(item), repr(sites.code(item))) for item in numbers)
            yield Edit(0.9, "wrong-type", node, splices, sites.code(numbers[0]))
    if isinstance(node.ops[0], ast.In | ast.NotIn) and len(node.ops) == 1:
        items, container = sites.atom(node.left), sites.atom(node.comparators[0])
        if sites.kinds(node.left) == sites.kinds(node.comparators[0]) == {"str"}:
            edit = sites.put(1.0, "piece-of-a-string", node.comparators[0], f"list({container})")
            yield edit._replace(part=container)
        if sites.kinds(node.left) & {"list", "set"}:
            test = f"item {operator_between(sites, node.left, node.comparators[0])[2]} {container}"
            for which in ("any", "all"):
                yield sites.put(
                    1.2, "list-as-one-item", node, f"{which}({test} for item in {items})"
                )


def _logic(sites: Sites, node: ast.BoolOp) -> Iterator[Edit]:
    gaps = [operator_between(sites, left, right) for left, right in pairwise(node.values)]
    word = gaps[0][2]
    other = "or" if word == "and" else "and"
    flips = [(start, end, other) for start, end, _ in gaps]
    for splices in {tuple(flips), *[(flip,) for flip in flips]}:
        yield Edit(1.1 - len(splices) / 100, "and-or", node, splices, sites.code(node))
    for value in node.values:
        rest = f" {word} ".join(_operand(sites, v) for v in node.values if v is not value)
        yield sites.put(1.8, "extra-test", node, rest)._replace(part=sites.code(value))
        if isinstance(value, ast.BoolOp) and word == "or":
            yield from _regrouped(sites, node, value)
    backwards = f" {word} ".join(_operand(sites, value) for value in reversed(node.values))
    yield sites.put(1.2, "parts-in-wrong-order", node, backwards)
    if isinstance(sites.parent[node], ast.ExceptHandler):
        yield sites.put(0.7, "or-in-except", node, f"({', '.join(map(sites.code, node.values))})")
    yield from _half_tests(sites, node)


def _operand(sites: Sites, node: Any) -> str:
    return sites.atom(node) if isinstance(node, ast.BoolOp | ast.IfExp) else sites.code(node)


def _regrouped(sites: Sites, node: ast.BoolOp, inner: ast.BoolOp) -> Iterator[Edit]:
    """`a or b and c` was meant as `(a or b) and c`."""
    first = inner is node.values[0]
    start = sites.span(inner.values[-1] if first else node)[0]
    end = sites.span(node if first else inner.values[0])[1]
    yield Edit(1.1, "grouping", node, ((start, start, "("), (end, end, ")")), sites.code(node))


def _half_tests(sites: Sites, node: ast.BoolOp) -> Iterator[Edit]:
    """`x == "a" or "b"` and `row or col < 0` read well in English, and mean something else."""
    whole = [v for v in node.values if isinstance(v, ast.Compare | ast.Call | ast.UnaryOp)]
    halves = [v for v in node.values if v not in whole and "bool" not in sites.kinds(v)]
    halves = [half for half in halves if not isinstance(half, ast.BoolOp)]
    for test in whole if halves else []:
        if isinstance(test, ast.Compare):
            start, end, _ = operator_between(sites, test.left, test.comparators[0])
            (first, last), text = sites.span(test), sites.text
            forms = [text[first:end] + " \0", "\0 " + text[start:last]]
        else:
            owner = getattr(getattr(test, "func", None), "value", None)
            forms = [f"{sites.code(owner)} == \0"] if owner else ["not \0"]
        for form in forms:
            splices = tuple((*sites.span(h), form.replace("\0", sites.atom(h))) for h in halves)
            yield Edit(0.7, "half-a-test", halves[0], splices, sites.code(halves[0]), "half")


def _truth(sites: Sites, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield sites.put(1.1, "inverted", node, sites.code(node.operand))
        if sites.kinds(node.operand) & {"int", "float"}:
            yield sites.put(
                1.0, "zero-as-none", node, f"{sites.code(node.operand)} is None", "None"
            )
    elif not isinstance(node, ast.Compare | ast.Constant):
        yield sites.put(1.15, "inverted", node, f"not {sites.atom(node)}")
        if sites.kinds(node) & {"int", "float"}:
            yield sites.put(1.0, "zero-as-none", node, f"{sites.code(node)} is not None", "None")


def _arithmetic(sites: Sites, node: ast.BinOp) -> Iterator[Edit]:
    start, end, old = operator_between(sites, node.left, node.right)
    left, right, part = sites.atom(node.left), sites.atom(node.right), sites.code(node)
    for new in _ARITHMETIC.get(old, "").split():
        yield Edit(1.2, "wrong-operator", node, ((start, end, new),), part)
    if old in ("-", "/", "//", "%", "+"):
        yield sites.put(1.2, "wrong-order", node, f"{right} {old} {left}")
    if old in ("+", "-") and right == "1":
        yield sites.put(1.05, "off-by-one", node, left, f"{old}1")
    else:
        yield from [sites.put(1.4, "extra-term", node, kept) for kept in (left, right)]
    if isinstance(node.left, ast.BinOp) or isinstance(node.right, ast.BinOp):
        flat = f"{sites.code(node.left)} {old} {sites.code(node.right)}"
        yield sites.put(1.2, "grouping", node, flat)
    if isinstance(inner := node.right, ast.BinOp):
        sign = operator_between(sites, inner.left, inner.right)[2]
        new = f"({left} {old} {sites.atom(inner.left)}) {sign} {sites.atom(inner.right)}"
        yield sites.put(1.2, "grouping", node, new)
    if isinstance(inner := node.left, ast.BinOp):
        sign = operator_between(sites, inner.left, inner.right)[2]
        new = f"{sites.atom(inner.left)} {sign} ({sites.atom(inner.right)} {old} {right})"
        yield sites.put(1.2, "grouping", node, new)
    for row, times in [(node.left, right), (node.right, left)]:
        if old == "*" and isinstance(row, ast.List) and len(row.elts) == 1:
            item = sites.code(row.elts[0])
            new = f"list({item})" if sites.kinds(row.elts[0]) == {"list"} else item
            yield sites.put(0.8, "shared-item", node, f"[{new} for _ in range({times})]")


def _constant(sites: Sites, node: ast.Constant) -> Iterator[Edit]:
    value = node.value
    if isinstance(sites.parent[node], ast.JoinedStr):
        return
    if isinstance(value, bool):
        yield sites.put(1.2, "wrong-value", node, str(not value), "flip")
    elif isinstance(value, int):
        for new in (value + 1, value - 1):
            yield sites.put(1.25, "off-by-one", node, str(new))
        is_term = isinstance(sites.parent[node], ast.BinOp | ast.UnaryOp)
        for new in sorted({0, 1} - {value} if is_term else {0, 1, -1, -value} - {value}):
            yield sites.put(1.5, "wrong-value", node, str(new))
        if isinstance(sites.parent[node], ast.Assign | ast.Call):  # the best so far, or a default
            yield sites.put(1.6, "wrong-value", node, 'float("inf")')
    elif isinstance(value, str):
        yield from _text(sites, node, value)
    if type(value) is int and "str" in {
        kind for n in ast.iter_child_nodes(sites.parent[node]) for kind in sites.kinds(n)
    }:
        yield sites.put(0.9, "wrong-type", node, repr(str(value)), "quote")


def _text(sites: Sites, node: ast.Constant, value: str) -> Iterator[Edit]:
    if re.search(r"\{\w.*\}", value):
        yield sites.put(0.7, "no-f", node, f"f{sites.code(node)}")
    if value.capitalize() in ("True", "False", "None") or re.fullmatch(r"-?\d+", value):
        yield sites.put(0.8, "text-for-value", node, value.capitalize(), "unquote")
    elif value in sites.variables_at(node) or (value.isupper() and sites.is_defined(value)):
        yield sites.put(0.8, "text-for-value", node, value, "unquote")
    member = value.rpartition(".")[2].upper().replace(" ", "_")
    for name, enum in sites.program.namespace.items():
        if isinstance(enum, EnumType) and member in enum.__members__:
            yield sites.put(0.8, "text-for-value", node, f"{name}.{member}", "member")
    for new in {value.lower(), value.upper(), value.strip(), value.replace("/", "\\"), " "} - {
        value
    }:
        yield sites.put(1.5, "wrong-value", node, repr(new.replace("\\n", "\n")))


def _off_by_one(sites: Sites, node: Any) -> Iterator[Edit]:
    parent = sites.parent[node]
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_value = isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.BinOp) and is_read
    if is_value and sites.kinds(node) == {"int"} and not isinstance(parent, ast.BinOp | ast.Expr):
        in_range = isinstance(parent, ast.Call) and "ran" in sites.code(parent.func)
        end = sites.span(node)[1]
        for step in (" + 1", " - 1"):
            cost = 1.15 if in_range else 1.45
            yield Edit(cost, "off-by-one", node, ((end, end, step),), sites.code(node))
