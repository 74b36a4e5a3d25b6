"""Small changes to a reference: one operator, constant, name or statement at a time."""

import ast
from copy import deepcopy

from ..helpers import COURSE

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_CONFUSED = [
    ["row", "col"],
    ["rows", "cols"],
    ["r", "c"],
    ["revealed", "flags"],
    ["_revealed", "_flags", "_questions"],
    ["started_at", "stopped_at"],
    ["READY", "PLAYING", "WON", "LOST"],
    ["NONE", "FLAG", "QUESTION"],
    ["SAFE", "CLEARED", "HIT_MINE"],
]


def _changed(node, **fields):
    node = deepcopy(node)
    vars(node).update(fields)
    return node


def _others(word):
    return [other for group in _CONFUSED if word in group for other in group if other != word]


def _replacements(node):
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from [_changed(node, op=op()) for op in _OPERATORS.get(type(node.op), [])]
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.Compare):
        on_enum = isinstance(node.comparators[0], ast.Attribute)  # Nobody writes `>=` on those.
        for at, old in enumerate(node.ops):
            for op in _OPERATORS[type(old)][: 1 if on_enum else None]:
                yield _changed(node, ops=[*node.ops[:at], op(), *node.ops[at + 1 :]])
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from [ast.Constant(node.value + 1), ast.Constant(node.value - 1)]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield from [_changed(node, id=other) for other in _others(node.id)]
    if isinstance(node, ast.Attribute):
        yield from [_changed(node, attr=other) for other in _others(node.attr)]
    if isinstance(node, ast.stmt) and not isinstance(node, ast.Pass):
        yield ast.Pass()


def mutants(exercise):
    """Yield (description, source). Only the part that the learner writes is changed."""
    tree = ast.parse(COURSE.solution(exercise.name))
    methods = [getattr(node, "name", "") for node in tree.body[0].body]
    written = exercise.to_write or (
        methods if isinstance(exercise.reference, type) else [exercise.name]
    )
    functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name in written]
    statements = [each for f in functions for each in f.body[bool(ast.get_docstring(f)) :]]
    for node in [n for statement in statements for n in ast.walk(statement)]:
        for new in _replacements(node):
            source = ast.unparse(deepcopy(tree, {id(node): new}))
            old_lines, new_lines = ast.unparse(tree).split("\n"), source.split("\n")
            old, line = next(p for p in zip(old_lines, new_lines, strict=False) if p[0] != p[1])
            yield f"without: {old.strip()}" if line.strip() == "pass" else line.strip(), source
