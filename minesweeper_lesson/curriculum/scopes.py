"""Which names a statement sets, and where it means a global one."""

import ast
from collections.abc import Iterator

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The node and its parts, but not those that have a scope of their own."""
    yield node
    if not isinstance(node, _FUNCTIONS | _COMPREHENSIONS | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from in_scope(child)


def names_set(*nodes: ast.AST) -> set[str]:
    parts = [part for node in nodes for part in in_scope(node)]
    return {_name(p) for p in parts if not isinstance(getattr(p, "ctx", None), ast.Load)} - {""}


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return node.name
    return node.id if isinstance(node, ast.Name) else ""


def mentions(node: ast.AST, name: str, is_attribute: bool = False) -> Iterator[ast.AST]:
    """The nodes that read or set the global of this name."""
    if name in (node.names if isinstance(node, ast.Global) else [_name(node)]) and not is_attribute:
        yield node
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.ClassDef):
        is_attribute = name in names_set(*node.body)
    elif isinstance(node, _COMPREHENSIONS):
        if name in names_set(*[loop.target for loop in node.generators]):
            parts = [node.generators[0].iter]
    elif isinstance(node, _FUNCTIONS):
        is_attribute = False
        body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        own = names_set(*body) | {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
        declared = [
            n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names
        ]
        if name in own and name not in declared:
            parts = [part for part in parts if part not in body]
    for part in parts:
        yield from mentions(part, name, is_attribute)
