"""Changes to whole statements: another one in its place, or none."""

import ast
from collections.abc import Iterator
from typing import Any

from ..analysis import JUMPS, LARGE, SMALL, TYPICAL, Analysis, Edit, is_print
from ..program import Splice
from .operators import operator_between

_IN_PLACE = {"union": "update", "difference": "difference_update"}


def statement_edits(analysis: Analysis, node: Any) -> Iterator[Edit]:
    for kind, edits in [
        (JUMPS | ast.Pass, _jump),
        (ast.Expr, _expression),
        (ast.Assign, _assignment),
        (ast.AugAssign, _update),
        (ast.If, _choice),
        (ast.While, _while),
    ]:
        if isinstance(node, kind):
            yield from edits(analysis, node)
    if analysis.owns_lines(node) and analysis.function_of(node) and not is_print(node):
        size = node.end_lineno - node.lineno
        if size < 4 and not isinstance(node, ast.FunctionDef | ast.Pass):
            yield Edit(LARGE, "extra-step", node, (removal(analysis, node),))


def _jump(analysis: Analysis, node: Any) -> Iterator[Edit]:
    in_loop = bool(analysis.loops_around(node))
    is_pass = isinstance(node, ast.Pass)
    kind = "pass-goes-on" if is_pass else "wrong-exit"
    value = node.value if isinstance(node, ast.Return) else None
    for word in ("continue", "break") if in_loop else ():
        yield analysis.put(SMALL if value else TYPICAL, kind, node, word)
    if not value:
        yield analysis.put(TYPICAL, kind, node, "return")
    if isinstance(value, ast.Call):
        code = analysis.code(value)
        yield analysis.put(
            TYPICAL, "returns-in-loop" if in_loop else "returns-too-soon", node, code, "return"
        )
        if code.partition("(")[0].endswith("Error"):
            yield analysis.put(TYPICAL, "does-not-raise", node, f"raise {code}", "raise")
        if analysis.kinds(value) == {"NoneType"} and isinstance(value.func, ast.Attribute):
            new = f"{code}; return {analysis.code(value.func.value)}"
            yield analysis.put(TYPICAL, "none-used-as-value", node, new)
    if not value and not isinstance(node, ast.Raise):
        for result in results(analysis, node):
            yield analysis.put(
                SMALL, kind if not isinstance(node, ast.Return) else "no-return", node, result
            )


def results(analysis: Analysis, node: Any, line: int = 0) -> Iterator[str]:
    """The `return` statements that could stand here."""
    for name in reversed(analysis.variables_at(node, line)):
        yield f"return {name}"
        kinds = analysis.recording.kinds.get(name, set())
        if kinds & {"list", "tuple", "str", "set"}:
            yield f"return len({name})"
        if kinds == {"int"}:
            yield f"return {name} + 1"
    yield from [f"return {value}" for value in ("0", "True", "False", "[]")]


def _expression(analysis: Analysis, node: ast.Expr) -> Iterator[Edit]:
    value, code = node.value, analysis.code(node.value)
    if is_print(node):
        for argument in value.args:  # type: ignore[attr-defined]
            new = f"return {analysis.code(argument)}"
            is_answer = getattr(analysis.function_of(node), "name", "") == analysis.program.name
            if is_answer or not isinstance(argument, ast.Constant):
                yield analysis.put(TYPICAL, "prints-instead-of-returning", node, new, "return")
            for error in ("IndexError", "ValueError"):
                new = f"raise {error}({analysis.code(argument)})"
                yield analysis.put(SMALL, "does-not-raise", node, new, error)
        return
    if code.partition("(")[0].endswith("Error"):
        yield analysis.put(TYPICAL, "does-not-raise", node, f"raise {code}", "raise")
    if code[:2] in ("++", "--"):
        yield analysis.put(TYPICAL, "result-thrown-away", node, f"{code[2:]} {code[0]}= 1")
    if isinstance(value, ast.Name | ast.Attribute):
        yield analysis.put(TYPICAL, "method-not-called", value, f"{code}()")
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        start, end, _ = operator_between(analysis, value.left, value.comparators[0])
        yield Edit(TYPICAL, "compares-for-assigns", node, ((start, end, "="),), code)
    gives_value = analysis.kinds(value) != {"NoneType"}
    kind = "result-thrown-away" if gives_value else "no-return"
    yield analysis.put(TYPICAL if gives_value else SMALL, kind, node, f"return {code}", "return")
    if gives_value:
        names = [
            n for n in ast.walk(value) if isinstance(n, ast.Name | ast.Attribute | ast.Subscript)
        ]
        names = [
            n
            for n in names
            if analysis.code(n).partition(".")[0].partition("[")[0] in analysis.variables_at(node)
        ]
        names = [n for n in names if analysis.kinds(n) != {"function"}]
        later = [
            e
            for e in analysis.expressions
            if isinstance(e, ast.Attribute) and e.lineno == node.lineno + 1
        ]
        names += [e for e in later if analysis.kinds(e) == analysis.kinds(value)]
        for target in dict.fromkeys([*map(analysis.code, names), *analysis.variables_at(node)]):
            yield analysis.put(TYPICAL, kind, node, f"{target} = {code}", "keep")
            if analysis.recording.kinds.get(target) == analysis.kinds(value) != {"bool"}:
                yield analysis.put(TYPICAL, kind, node, f"{target} += {code}", "add")
    if isinstance(value, ast.Call) and isinstance(method := value.func, ast.Attribute):
        if method.attr in _IN_PLACE:
            new = code.replace(f".{method.attr}(", f".{_IN_PLACE[method.attr]}(")
            yield analysis.put(TYPICAL, kind, node, new, "in place")
        if method.attr == "clear":
            owner = analysis.code(method.value)
            yield analysis.put(TYPICAL, "reuses-object", node, f"{owner} = type({owner})()")


def _assignment(analysis: Analysis, node: ast.Assign) -> Iterator[Edit]:
    target, value = analysis.code(node.targets[0]), node.value
    code = analysis.code(value)
    if isinstance(value, ast.Call) and analysis.kinds(value) == {"NoneType"}:
        owner = analysis.code(value.func.value) if isinstance(value.func, ast.Attribute) else target
        new = code if owner == target else f"{code}; {target} = {owner}"
        yield analysis.put(TYPICAL, "none-used-as-value", node, new, "None")
    if len(node.targets) > 1:
        apart = "; ".join(f"{analysis.code(each)} = {code}" for each in node.targets)
        yield analysis.put(TYPICAL, "one-object", node, apart)
    function = analysis.function_of(node)
    if function and target in [argument.arg for argument in function.args.args]:
        kinds = analysis.recording.kinds.get(target, set())
        ways = {
            f"{target}.update({code})": "set",
            f"_ = set({code}); {target}.clear(); {target}.update(_)": "set",
            f"{target}[:] = {code}": "list",
        }
        for new in [way for way, kind in ways.items() if kind in kinds]:
            yield analysis.put(TYPICAL, "replaces-parameter", node, new)._replace(part=target)
    elif function and analysis.variables(function).get(target, node.lineno) < function.lineno:
        new = f"nonlocal {target}; {analysis.code(node)}"
        yield analysis.put(TYPICAL, "new-inner-variable", node, new)._replace(part=target)
    if analysis.loops_around(node):
        for sign in ("|=", "&=") if "bool" in analysis.kinds(value) else ("+=", "|=", "-="):
            yield analysis.put(SMALL, "replaces-not-adds", node, f"{target} {sign} {code}", sign)
        if isinstance(store := node.targets[0], ast.Subscript):
            trial = analysis.recording.trial
            cost = TYPICAL if trial and trial.raised(IndexError, "assignment") else SMALL
            new = f"{analysis.code(store.value)}.append({code})"
            yield analysis.put(cost, "index-not-there-yet", node, new)
    if isinstance(node.targets[0], ast.Attribute):
        yield analysis.put(TYPICAL, "assigns-for-calls", node, f"{target}({code})")._replace(
            part=target
        )
        yield analysis.put(SMALL, "wrong-attribute", node.targets[0], f"{target}.value", "value")


def _update(analysis: Analysis, node: ast.AugAssign) -> Iterator[Edit]:
    start, end, old = operator_between(analysis, node.target, node.value)
    for new in sorted({"+", "-", "|", ""} - {old}):
        yield Edit(SMALL, "wrong-operator", node, ((start, end, new),), analysis.code(node))
    function, name = analysis.function_of(node), analysis.code(node.target)
    if function and analysis.variables(function).get(name, node.lineno) < function.lineno:
        top = next(slot for slot in analysis.slots if slot.parent is function)
        edit = analysis.insert(TYPICAL, "new-inner-variable", top, f"nonlocal {name}", name)
        yield edit._replace(node=node, slot=None)
    if analysis.may_be(node.target, "list"):
        new = f"{analysis.code(node.target)}.append({analysis.atom(node.value)})"
        yield analysis.put(SMALL, "wrong-operator", node, new)


def _choice(analysis: Analysis, node: ast.If) -> Iterator[Edit]:
    start = analysis.span(node)[0]
    if analysis.text.startswith("elif", start):
        yield Edit(SMALL, "elif-skips", node, ((start, start + 2, ""),))
    else:
        siblings = _block_of(analysis, node)
        before = siblings[siblings.index(node) - 1] if node is not siblings[0] else None
        if isinstance(before, ast.If):
            yield Edit(TYPICAL, "if-for-elif", node, ((start, start, "el"),))
        if not node.orelse:
            yield Edit(SMALL, "if-for-while", node, ((start, start + 2, "while"),))
            if analysis.owns_lines(node) and analysis.owns_lines(node.body[0]):
                body = moved_text(analysis, node.body[0], node.body[-1], analysis.indent_of(node))
                yield Edit(
                    LARGE,
                    "extra-test",
                    node,
                    ((*analysis.line_span(node), body),),
                    analysis.code(node.test),
                )
    if len(node.orelse) == 1 and isinstance(other := node.orelse[0], ast.If):
        parts = [(node.test, other.test), (node.body, other.body)]
        spans = [[_span_of(analysis, side) for side in pair] for pair in parts]
        splices = [(*a, analysis.text[slice(*b)]) for pair in spans for a, b in (pair, pair[::-1])]
        yield Edit(LARGE, "tests-in-wrong-order", node, tuple(splices))


def _span_of(analysis: Analysis, part: Any) -> tuple[int, int]:
    first, last = (part[0], part[-1]) if isinstance(part, list) else (part, part)
    return analysis.span(first)[0], analysis.span(last)[1]


def _while(analysis: Analysis, node: ast.While) -> Iterator[Edit]:
    start = analysis.span(node)[0]
    yield Edit(LARGE, "while-for-if", node, ((start, start + 5, "if"),))


def _block_of(analysis: Analysis, node: Any) -> list[Any]:
    blocks = (getattr(analysis.parent[node], name, []) for name in ("body", "orelse", "finalbody"))
    return next(block for block in blocks if node in block)


def removal(analysis: Analysis, first: Any, last: Any = None) -> Splice:
    """An `else` that would be left empty goes too."""
    block, parent = _block_of(analysis, first), analysis.parent[first]
    start, end = analysis.line_span(first, last)
    if first is not block[0] or (last or first) is not block[-1]:
        return start, end, ""
    if block is getattr(parent, "orelse", None):
        return analysis.line_span(parent.body[-1])[1], end, ""
    return start, end, f"{analysis.indent_of(first)}pass\n"


def moved_text(analysis: Analysis, first: Any, last: Any, indent: str) -> str:
    start, end = analysis.line_span(first, last)
    lines, old = analysis.text[start:end].splitlines(keepends=True), analysis.indent_of(first)
    return "".join(indent + line[len(old) :] if line.startswith(old) else line for line in lines)


def is_start_value(node: Any) -> bool:
    value = node.value if isinstance(node, ast.Assign) else None
    is_empty = isinstance(value, ast.Call) and not value.args
    return is_empty or isinstance(value, ast.Constant | ast.List | ast.Dict | ast.BinOp)
