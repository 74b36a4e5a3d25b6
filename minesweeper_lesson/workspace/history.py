"""The statements of a notebook or script that gave a name its value."""

import ast
import linecache
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..checking.cells import cells_run
from ..checking.source import parse, statement_text

_DEFINITION = ast.FunctionDef | ast.ClassDef
_OWN_SCOPE = _DEFINITION | ast.Lambda | ast.comprehension


def import_written(name: str, value: Any, scope: dict[str, Any]) -> str | None:
    """The learner's own `from` line for this one name, also where they wrote `*`."""
    for _, node in _statements(scope, "import"):
        if isinstance(node, ast.ImportFrom) and (home := sys.modules.get(node.module or "")):
            for alias in [ast.alias(name) if a.name == "*" else a for a in node.names]:
                if (alias.asname or alias.name) == name and vars(home).get(
                    alias.name, home
                ) is value:
                    return ast.unparse(ast.ImportFrom(node.module, [alias], 0))
    return None


def making_of(name: str, scope: dict[str, Any], *, calls: bool) -> list[str]:
    """The statement that last made the value, then those that changed it. Empty if unknown.

    With `calls`, a statement that calls one of its methods counts as a change.
    """
    found: list[str] = []
    for source, node in _statements(scope, name):
        parts = list(_parts(node))
        if _starts_afresh(node, parts, name):
            return [statement_text(source, node), *reversed(found)]
        if any(_root(target) == name for target in _changed(parts, calls)):
            found.append(statement_text(source, node))
    return []


def _statements(scope: dict[str, Any], word: str) -> Iterator[tuple[str, ast.stmt]]:
    """Newest first, from the script or the cells that have this word."""
    script = "".join(linecache.getlines(scope.get("__file__", "")))
    for source in chain([script], cells_run()):
        if word in source:
            yield from ((source, node) for node in reversed(parse(source).body))


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _OWN_SCOPE):
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)


def _starts_afresh(node: ast.stmt, parts: list[ast.AST], name: str) -> bool:
    if any(isinstance(part, _DEFINITION) and part.name == name for part in parts):
        return True
    uses = {type(part.ctx) for part in parts if isinstance(part, ast.Name) and part.id == name}
    return uses == {ast.Store} and isinstance(node, ast.Assign | ast.AnnAssign | ast.If | ast.Try)


def _changed(parts: list[ast.AST], calls: bool) -> Iterator[ast.AST]:
    for part in parts:
        if isinstance(getattr(part, "ctx", None), ast.Store | ast.Del):
            yield part
        elif calls and isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            yield from [part.value.func] if isinstance(part.value.func, ast.Attribute) else []


def _root(node: ast.AST) -> str | None:
    """The `a` of `a.b[c]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
