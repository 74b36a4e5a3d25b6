"""Changes to tests, arithmetic and constants."""

import ast
import re
from collections.abc import Iterator
from enum import EnumType
from itertools import pairwise
from typing import Any

from ..analysis import LARGE, SMALL, TYPICAL, Analysis, Edit

# What each comparison may have been meant as. The first is the typical slip.
_COMPARISONS = {
    "<": ["<=", ">", ">=", "==", "!="],
    "<=": ["<", ">=", ">", "=="],
    ">": [">=", "<", "<=", "!=", "=="],
    ">=": [">", "<=", "<", "=="],
    "==": ["!=", ">=", "<=", "in", ">", "<"],
    "!=": ["==", ">", "<", "not in"],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
    "in": ["not in", "==", "<="],
    "not in": ["in", "!="],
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


def operator_edits(analysis: Analysis, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            yield from _comparison(analysis, node)
        case ast.BoolOp():
            yield from _logic(analysis, node)
        case ast.BinOp():
            yield from _arithmetic(analysis, node)
        case ast.Constant():
            yield from _constant(analysis, node)
    if is_test(analysis, node):
        yield from _truth(analysis, node)
    yield from _off_by_one(analysis, node)


def is_test(analysis: Analysis, node: Any) -> bool:
    parent = analysis.parent[node]
    is_negated = isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)
    is_condition = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    return is_condition or is_negated or isinstance(parent, ast.BoolOp)


def operator_between(analysis: Analysis, left: Any, right: Any) -> tuple[int, int, str]:
    found = _OPERATOR.search(analysis.text, analysis.span(left)[1], analysis.span(right)[0])
    return (found.start(), found.end(), " ".join(found[0].split())) if found else (0, 0, "")


def _comparison(analysis: Analysis, node: ast.Compare) -> Iterator[Edit]:
    for left, right in pairwise([node.left, *node.comparators]):
        start, end, old = operator_between(analysis, left, right)
        has_order = all(analysis.may_be(side, "int", "float", "set") for side in (left, right))
        holds = analysis.may_be(right, "list", "set", "tuple", "dict", "range")
        for new in _COMPARISONS.get(old, []):
            is_typical = new == _COMPARISONS[old][0] and old[0] in "<>i" and old != "in"
            adds_order = new[0] in "<>" and old[0] not in "<>"
            if (
                new in ("==", "!=")
                and "in" in old
                and not analysis.kinds(left) & analysis.kinds(right)
            ):
                continue  # That would only switch the test off.
            if (has_order or not adds_order) and (holds or "in" not in new or "in" in old):
                kind = "is-for-equals" if is_typical and "is" in old else "wrong-comparison"
                cost = TYPICAL if is_typical else SMALL
                yield Edit(cost, kind, node, ((start, end, f" {new} "),), analysis.code(node))
    if len(node.ops) > 1 and re.search("[&|]", code := analysis.code(node)):
        yield analysis.put(
            TYPICAL, "bit-operator", node, code.replace("&", " and ").replace("|", " or ")
        )
    if isinstance(options := node.comparators[0], ast.List | ast.Tuple | ast.Set):
        numbers = [item for item in options.elts if analysis.kinds(item) == {"int"}]
        if numbers and analysis.kinds(node.left) == {"str"}:
            splices = tuple((*analysis.span(item), repr(analysis.code(item))) for item in numbers)
            yield Edit(TYPICAL, "wrong-type", node, splices, analysis.code(numbers[0]))
    if isinstance(node.ops[0], ast.In | ast.NotIn) and len(node.ops) == 1:
        items, container = analysis.atom(node.left), analysis.atom(node.comparators[0])
        if analysis.kinds(node.left) == analysis.kinds(node.comparators[0]) == {"str"}:
            edit = analysis.put(
                TYPICAL, "piece-of-a-string", node.comparators[0], f"list({container})"
            )
            yield edit._replace(part=container)
        if analysis.kinds(node.left) & {"list", "set"}:
            test = (
                f"item {operator_between(analysis, node.left, node.comparators[0])[2]} {container}"
            )
            for which in ("any", "all"):
                yield analysis.put(
                    SMALL, "list-as-one-item", node, f"{which}({test} for item in {items})"
                )


def _logic(analysis: Analysis, node: ast.BoolOp) -> Iterator[Edit]:
    gaps = [operator_between(analysis, left, right) for left, right in pairwise(node.values)]
    word = gaps[0][2]
    other = "or" if word == "and" else "and"
    flips = [(start, end, other) for start, end, _ in gaps]
    for splices in dict.fromkeys([tuple(flips), *[(flip,) for flip in flips]]):
        yield Edit(SMALL, "and-or", node, splices, analysis.code(node))
    for value in node.values:
        rest = f" {word} ".join(_operand(analysis, v) for v in node.values if v is not value)
        yield analysis.put(LARGE, "extra-test", node, rest)._replace(part=analysis.code(value))
        if isinstance(value, ast.BoolOp) and word == "or":
            yield from _regrouped(analysis, node, value)
    backwards = f" {word} ".join(_operand(analysis, value) for value in reversed(node.values))
    yield analysis.put(SMALL, "parts-in-wrong-order", node, backwards)
    if isinstance(analysis.parent[node], ast.ExceptHandler):
        yield analysis.put(
            TYPICAL, "or-in-except", node, f"({', '.join(map(analysis.code, node.values))})"
        )
    yield from _half_tests(analysis, node)


def _operand(analysis: Analysis, node: Any) -> str:
    return analysis.atom(node) if isinstance(node, ast.BoolOp | ast.IfExp) else analysis.code(node)


def _regrouped(analysis: Analysis, node: ast.BoolOp, inner: ast.BoolOp) -> Iterator[Edit]:
    """`a or b and c` was meant as `(a or b) and c`."""
    first = inner is node.values[0]
    start = analysis.span(inner.values[-1] if first else node)[0]
    end = analysis.span(node if first else inner.values[0])[1]
    yield Edit(SMALL, "grouping", node, ((start, start, "("), (end, end, ")")), analysis.code(node))


def _half_tests(analysis: Analysis, node: ast.BoolOp) -> Iterator[Edit]:
    """`x == "a" or "b"` and `row or col < 0` read well in English, and mean something else."""
    whole = [v for v in node.values if isinstance(v, ast.Compare | ast.Call | ast.UnaryOp)]
    halves = [v for v in node.values if v not in whole and "bool" not in analysis.kinds(v)]
    halves = [half for half in halves if not isinstance(half, ast.BoolOp)]
    for test in whole if halves else []:
        if isinstance(test, ast.Compare):
            start, end, _ = operator_between(analysis, test.left, test.comparators[0])
            (first, last), text = analysis.span(test), analysis.text
            forms = [text[first:end] + " \0", "\0 " + text[start:last]]
        else:
            owner = getattr(getattr(test, "func", None), "value", None)
            forms = [f"{analysis.code(owner)} == \0"] if owner else ["not \0"]
        for form in forms:
            splices = tuple(
                (*analysis.span(h), form.replace("\0", analysis.atom(h))) for h in halves
            )
            yield Edit(TYPICAL, "half-a-test", halves[0], splices, analysis.code(halves[0]), "half")


def _truth(analysis: Analysis, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield analysis.put(SMALL, "inverted", node, analysis.code(node.operand))
        if analysis.kinds(node.operand) & {"int", "float"}:
            yield analysis.put(
                TYPICAL, "zero-as-none", node, f"{analysis.code(node.operand)} is None", "None"
            )
    elif not isinstance(node, ast.Compare | ast.Constant):
        yield analysis.put(SMALL, "inverted", node, f"not {analysis.atom(node)}")
        if analysis.kinds(node) & {"int", "float"}:
            yield analysis.put(
                TYPICAL, "zero-as-none", node, f"{analysis.code(node)} is not None", "None"
            )


def _arithmetic(analysis: Analysis, node: ast.BinOp) -> Iterator[Edit]:
    start, end, old = operator_between(analysis, node.left, node.right)
    left, right, part = analysis.atom(node.left), analysis.atom(node.right), analysis.code(node)
    for new in _ARITHMETIC.get(old, "").split():
        yield Edit(SMALL, "wrong-operator", node, ((start, end, new),), part)
    if old in ("-", "/", "//", "%", "+"):
        yield analysis.put(SMALL, "wrong-order", node, f"{right} {old} {left}")
    if old in ("+", "-") and right == "1":
        yield analysis.put(SMALL, "off-by-one", node, left, f"{old}1")
    else:
        yield from [analysis.put(SMALL, "extra-term", node, kept) for kept in (left, right)]
    if isinstance(node.left, ast.BinOp) or isinstance(node.right, ast.BinOp):
        flat = f"{analysis.code(node.left)} {old} {analysis.code(node.right)}"
        yield analysis.put(SMALL, "grouping", node, flat)
    if isinstance(inner := node.right, ast.BinOp):
        sign = operator_between(analysis, inner.left, inner.right)[2]
        new = f"({left} {old} {analysis.atom(inner.left)}) {sign} {analysis.atom(inner.right)}"
        yield analysis.put(SMALL, "grouping", node, new)
    if isinstance(inner := node.left, ast.BinOp):
        sign = operator_between(analysis, inner.left, inner.right)[2]
        new = f"{analysis.atom(inner.left)} {sign} ({analysis.atom(inner.right)} {old} {right})"
        yield analysis.put(SMALL, "grouping", node, new)
    for row, times in [(node.left, right), (node.right, left)]:
        if old == "*" and isinstance(row, ast.List) and len(row.elts) == 1:
            item = analysis.code(row.elts[0])
            new = f"list({item})" if analysis.kinds(row.elts[0]) == {"list"} else item
            yield analysis.put(TYPICAL, "shared-item", node, f"[{new} for _ in range({times})]")


def _constant(analysis: Analysis, node: ast.Constant) -> Iterator[Edit]:
    value = node.value
    if isinstance(analysis.parent[node], ast.JoinedStr):
        return
    if isinstance(value, bool):
        yield analysis.put(SMALL, "wrong-value", node, str(not value), "flip")
    elif isinstance(value, int):
        for new in (value + 1, value - 1):
            yield analysis.put(SMALL, "off-by-one", node, str(new))
        is_term = isinstance(analysis.parent[node], ast.BinOp | ast.UnaryOp)
        for new in sorted({0, 1} - {value} if is_term else {0, 1, -1, -value} - {value}):
            yield analysis.put(SMALL, "wrong-value", node, str(new))
        if isinstance(
            analysis.parent[node], ast.Assign | ast.Call
        ):  # the best so far, or a default
            yield analysis.put(LARGE, "wrong-value", node, 'float("inf")')
    elif isinstance(value, str):
        yield from _text(analysis, node, value)
    if type(value) is int and "str" in {
        kind for n in ast.iter_child_nodes(analysis.parent[node]) for kind in analysis.kinds(n)
    }:
        yield analysis.put(TYPICAL, "wrong-type", node, repr(str(value)), "quote")


def _text(analysis: Analysis, node: ast.Constant, value: str) -> Iterator[Edit]:
    if re.search(r"\{\w.*\}", value):
        yield analysis.put(TYPICAL, "no-f", node, f"f{analysis.code(node)}")
    if value.capitalize() in ("True", "False", "None") or re.fullmatch(r"-?\d+", value):
        yield analysis.put(TYPICAL, "text-for-value", node, value.capitalize(), "unquote")
    elif value in analysis.variables_at(node) or (value.isupper() and analysis.is_defined(value)):
        yield analysis.put(TYPICAL, "text-for-value", node, value, "unquote")
    member = value.rpartition(".")[2].upper().replace(" ", "_")
    for name, enum in analysis.program.namespace.items():
        if isinstance(enum, EnumType) and member in enum.__members__:
            yield analysis.put(TYPICAL, "text-for-value", node, f"{name}.{member}", "member")
    others = {value.lower(), value.upper(), value.strip(), value.replace("/", "\\"), " "}
    for new in sorted(others - {value}):
        yield analysis.put(SMALL, "wrong-value", node, repr(new.replace("\\n", "\n")))


def _off_by_one(analysis: Analysis, node: Any) -> Iterator[Edit]:
    parent = analysis.parent[node]
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_value = isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.BinOp) and is_read
    if (
        is_value
        and analysis.kinds(node) == {"int"}
        and not isinstance(parent, ast.BinOp | ast.Expr)
    ):
        in_range = isinstance(parent, ast.Call) and "ran" in analysis.code(parent.func)
        end = analysis.span(node)[1]
        for step in (" + 1", " - 1"):
            cost = SMALL if in_range else LARGE
            yield Edit(cost, "off-by-one", node, ((end, end, step),), analysis.code(node))
