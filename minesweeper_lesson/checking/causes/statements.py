"""Changes to whole statements: another one in its place, or none."""

import ast
from collections.abc import Iterator
from typing import Any

from .edit import JUMPS, Edit, Sites, is_print
from .operators import operator_between
from .program import Splice

_IN_PLACE = {"union": "update", "difference": "difference_update"}


def statement_edits(sites: Sites, node: Any) -> Iterator[Edit]:
    for kind, edits in [
        (JUMPS | ast.Pass, _jump),
        (ast.Expr, _expression),
        (ast.Assign, _assignment),
        (ast.AugAssign, _update),
        (ast.If, _choice),
        (ast.While, _while),
    ]:
        if isinstance(node, kind):
            yield from edits(sites, node)
    if sites.owns_lines(node) and sites.function_of(node) and not is_print(node):
        size = node.end_lineno - node.lineno
        if size < 4 and not isinstance(node, ast.FunctionDef | ast.Pass):
            yield Edit(1.85 + 0.1 * size, "extra-step", node, (removal(sites, node),))


def _jump(sites: Sites, node: Any) -> Iterator[Edit]:
    in_loop = bool(sites.loops_around(node))
    is_pass = isinstance(node, ast.Pass)
    kind = "pass-goes-on" if is_pass else "wrong-exit"
    value = node.value if isinstance(node, ast.Return) else None
    for word in ["continue", "break"] * in_loop + ["return"] * (not value):
        yield sites.put(1.0 + 0.3 * bool(value), kind, node, word)
    if isinstance(value, ast.Call):
        code = sites.code(value)
        yield sites.put(
            1.0, "returns-in-loop" if in_loop else "returns-too-soon", node, code, "return"
        )
        if code.partition("(")[0].endswith("Error"):
            yield sites.put(0.8, "does-not-raise", node, f"raise {code}", "raise")
        if sites.kinds(value) == {"NoneType"} and isinstance(value.func, ast.Attribute):
            new = f"{code}; return {sites.code(value.func.value)}"
            yield sites.put(0.8, "none-used-as-value", node, new)
    if not value and not isinstance(node, ast.Raise):
        for result in results(sites, node):
            yield sites.put(
                1.3, kind if not isinstance(node, ast.Return) else "no-return", node, result
            )


def results(sites: Sites, node: Any, line: int = 0) -> Iterator[str]:
    """The `return` statements that could stand here."""
    for name in reversed(sites.variables_at(node, line)):
        yield f"return {name}"
        kinds = sites.recording.kinds.get(name, set())
        yield from [f"return len({name})"] * bool(kinds & {"list", "tuple", "str", "set"})
        yield from [f"return {name} + 1"] * (kinds == {"int"})
    yield from [f"return {value}" for value in ("0", "True", "False", "[]")]


def _expression(sites: Sites, node: ast.Expr) -> Iterator[Edit]:
    value, code = node.value, sites.code(node.value)
    if is_print(node):
        for argument in value.args:  # type: ignore[attr-defined]
            new = f"return {sites.code(argument)}"
            is_answer = getattr(sites.function_of(node), "name", "") == sites.program.name
            if is_answer or not isinstance(argument, ast.Constant):
                yield sites.put(0.9, "prints-instead-of-returning", node, new, "return")
            for error in ("IndexError", "ValueError"):
                new = f"raise {error}({sites.code(argument)})"
                yield sites.put(1.4, "does-not-raise", node, new, error)
        return
    if code.partition("(")[0].endswith("Error"):
        yield sites.put(0.8, "does-not-raise", node, f"raise {code}", "raise")
    if code[:2] in ("++", "--"):
        yield sites.put(0.7, "result-thrown-away", node, f"{code[2:]} {code[0]}= 1")
    if isinstance(value, ast.Name | ast.Attribute):
        yield sites.put(0.7, "method-not-called", value, f"{code}()")
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        start, end, _ = operator_between(sites, value.left, value.comparators[0])
        yield Edit(0.7, "compares-for-assigns", node, ((start, end, "="),), code)
    gives_value = sites.kinds(value) != {"NoneType"}
    kind = "result-thrown-away" if gives_value else "no-return"
    yield sites.put(0.95 if gives_value else 1.5, kind, node, f"return {code}", "return")
    if gives_value:
        names = [
            n for n in ast.walk(value) if isinstance(n, ast.Name | ast.Attribute | ast.Subscript)
        ]
        names = [
            n
            for n in names
            if sites.code(n).partition(".")[0].partition("[")[0] in sites.variables_at(node)
        ]
        names = [n for n in names if sites.kinds(n) != {"function"}]
        later = [
            e
            for e in sites.expressions
            if isinstance(e, ast.Attribute) and e.lineno == node.lineno + 1
        ]
        names += [e for e in later if sites.kinds(e) == sites.kinds(value)]
        for target in dict.fromkeys([*map(sites.code, names), *sites.variables_at(node)]):
            yield sites.put(0.9, kind, node, f"{target} = {code}", "keep")
            if sites.recording.kinds.get(target) == sites.kinds(value) != {"bool"}:
                yield sites.put(0.95, kind, node, f"{target} += {code}", "add")
    if isinstance(value, ast.Call) and isinstance(method := value.func, ast.Attribute):
        if method.attr in _IN_PLACE:
            new = code.replace(f".{method.attr}(", f".{_IN_PLACE[method.attr]}(")
            yield sites.put(0.8, kind, node, new, "in place")
        if method.attr == "clear":
            owner = sites.code(method.value)
            yield sites.put(1.0, "reuses-object", node, f"{owner} = type({owner})()")


def _assignment(sites: Sites, node: ast.Assign) -> Iterator[Edit]:
    target, value = sites.code(node.targets[0]), node.value
    code = sites.code(value)
    if isinstance(value, ast.Call) and sites.kinds(value) == {"NoneType"}:
        owner = sites.code(value.func.value) if isinstance(value.func, ast.Attribute) else target
        new = code if owner == target else f"{code}; {target} = {owner}"
        yield sites.put(0.8, "none-used-as-value", node, new, "None")
    if len(node.targets) > 1:
        apart = "; ".join(f"{sites.code(each)} = {code}" for each in node.targets)
        yield sites.put(0.8, "one-object", node, apart)
    function = sites.function_of(node)
    if function and target in [argument.arg for argument in function.args.args]:
        kinds = sites.recording.kinds.get(target, set())
        for new in [f"{target}.update({code})"] * ("set" in kinds) + [f"{target}[:] = {code}"] * (
            "list" in kinds
        ):
            yield sites.put(0.9, "replaces-parameter", node, new, "in place")._replace(part=target)
        if "set" in kinds:
            new = f"_ = set({code}); {target}.clear(); {target}.update(_)"
            yield sites.put(0.95, "replaces-parameter", node, new, "refill")._replace(part=target)
    elif function and sites.variables(function).get(target, node.lineno) < function.lineno:
        new = f"nonlocal {target}; {sites.code(node)}"
        yield sites.put(0.9, "new-inner-variable", node, new)._replace(part=target)
    if sites.loops_around(node):
        for sign in ("|=", "&=") if "bool" in sites.kinds(value) else ("+=", "|=", "-="):
            yield sites.put(1.15, "replaces-not-adds", node, f"{target} {sign} {code}", sign)
        if isinstance(store := node.targets[0], ast.Subscript):
            trial = sites.recording.trial
            cost = 0.6 if trial and trial.raised(IndexError, "assignment") else 1.3
            new = f"{sites.code(store.value)}.append({code})"
            yield sites.put(cost, "index-not-there-yet", node, new)
    if isinstance(node.targets[0], ast.Attribute):
        yield sites.put(1.0, "assigns-for-calls", node, f"{target}({code})")._replace(part=target)
        yield sites.put(1.4, "wrong-attribute", node.targets[0], f"{target}.value", "value")


def _update(sites: Sites, node: ast.AugAssign) -> Iterator[Edit]:
    start, end, old = operator_between(sites, node.target, node.value)
    for new in {"+", "-", "|", ""} - {old}:
        yield Edit(1.2, "wrong-operator", node, ((start, end, new),), sites.code(node))
    if sites.may_be(node.target, "list"):
        new = f"{sites.code(node.target)}.append({sites.atom(node.value)})"
        yield sites.put(1.2, "wrong-operator", node, new)


def _choice(sites: Sites, node: ast.If) -> Iterator[Edit]:
    start = sites.span(node)[0]
    if sites.text.startswith("elif", start):
        yield Edit(1.05, "elif-skips", node, ((start, start + 2, ""),))
    else:
        siblings = _block_of(sites, node)
        before = siblings[siblings.index(node) - 1] if node is not siblings[0] else None
        if isinstance(before, ast.If):
            yield Edit(1.0, "if-for-elif", node, ((start, start, "el"),))
        if not node.orelse:
            yield Edit(1.5, "if-for-while", node, ((start, start + 2, "while"),))
            if sites.owns_lines(node) and sites.owns_lines(node.body[0]):
                body = moved_text(sites, node.body[0], node.body[-1], sites.indent_of(node))
                yield Edit(
                    1.9,
                    "extra-test",
                    node,
                    ((*sites.line_span(node), body),),
                    sites.code(node.test),
                )
    if len(node.orelse) == 1 and isinstance(other := node.orelse[0], ast.If):
        parts = [(node.test, other.test), (node.body, other.body)]
        spans = [[_span_of(sites, side) for side in pair] for pair in parts]
        splices = [(*a, sites.text[slice(*b)]) for pair in spans for a, b in (pair, pair[::-1])]
        yield Edit(1.7, "tests-in-wrong-order", node, tuple(splices))


def _span_of(sites: Sites, part: Any) -> tuple[int, int]:
    first, last = (part[0], part[-1]) if isinstance(part, list) else (part, part)
    return sites.span(first)[0], sites.span(last)[1]


def _while(sites: Sites, node: ast.While) -> Iterator[Edit]:
    start = sites.span(node)[0]
    yield Edit(1.6, "while-for-if", node, ((start, start + 5, "if"),))


def _block_of(sites: Sites, node: Any) -> list[Any]:
    blocks = (getattr(sites.parent[node], name, []) for name in ("body", "orelse", "finalbody"))
    return next(block for block in blocks if node in block)


def removal(sites: Sites, first: Any, last: Any = None) -> Splice:
    """An `else` that would be left empty goes too."""
    block, parent = _block_of(sites, first), sites.parent[first]
    start, end = sites.line_span(first, last)
    if first is not block[0] or (last or first) is not block[-1]:
        return start, end, ""
    if block is getattr(parent, "orelse", None):
        return sites.line_span(parent.body[-1])[1], end, ""
    return start, end, f"{sites.indent_of(first)}pass\n"


def moved_text(sites: Sites, first: Any, last: Any, indent: str) -> str:
    start, end = sites.line_span(first, last)
    lines, old = sites.text[start:end].splitlines(keepends=True), sites.indent_of(first)
    return "".join(indent + line[len(old) :] if line.startswith(old) else line for line in lines)


def is_start_value(node: Any) -> bool:
    value = node.value if isinstance(node, ast.Assign) else None
    is_empty = isinstance(value, ast.Call) and not value.args
    return is_empty or isinstance(value, ast.Constant | ast.List | ast.Dict | ast.BinOp)
