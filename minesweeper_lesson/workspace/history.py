"""The statements of a notebook or script that gave a name its value."""

import ast
import linecache
import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..checking.cells import cells_run
from ..checking.source import parse, statement_text
from ..curriculum.scopes import DEFINITION, in_scope, names_changed, names_set
from . import module


def import_written(name: str, value: Any, scope: dict[str, Any]) -> str | None:
    """The learner's own `from` line for this one name, also where they wrote `*`."""
    for _, node in _statements(scope, "import"):
        if not isinstance(node, ast.ImportFrom) or node.module == module.NAME:
            continue  # The line goes into that module, which cannot import from itself.
        if home := sys.modules.get(node.module or ""):
            for alias in [ast.alias(name) if a.name == "*" else a for a in node.names]:
                is_there = alias.name in vars(home) and vars(home)[alias.name] is value
                if is_there and (alias.asname or alias.name) == name:
                    return ast.unparse(ast.ImportFrom(node.module, [alias], 0))
    return None


def making_of(name: str, scope: dict[str, Any], *, calls: bool) -> list[str]:
    """The statement that last made the value, then those that changed it. Empty if unknown.

    With `calls`, a statement that calls one of its methods counts as a change.
    """
    found: list[str] = []
    for source, node in _statements(scope, name):
        if _starts_afresh(node, name):
            return [statement_text(source, node), *reversed(found)]
        if name in names_set(node) | names_changed(node, calls=calls):
            found.append(statement_text(source, node))
    return []


def _statements(scope: dict[str, Any], word: str) -> Iterator[tuple[str, ast.stmt]]:
    """Newest first, from the script or the cells that have this word."""
    script = "".join(linecache.getlines(scope.get("__file__", "")))
    for source in chain([script], cells_run()):
        if word in source:
            yield from ((source, node) for node in reversed(parse(source).body))


def _starts_afresh(node: ast.stmt, name: str) -> bool:
    parts = list(in_scope(node))
    if any(isinstance(part, DEFINITION) and part.name == name for part in parts):
        return True
    uses = {type(part.ctx) for part in parts if isinstance(part, ast.Name) and part.id == name}
    return uses == {ast.Store} and isinstance(node, ast.Assign | ast.AnnAssign | ast.If | ast.Try)
