"""The names that a cell sets and needs, so that Run All still works after cells have moved."""

import ast
import builtins
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from ..checking.source import parse, statement_text
from ..curriculum.scopes import DEFINITION, globals_in, names_changed, names_set
from .module import NAME


@lru_cache(maxsize=2048)
def names_given(code: str) -> frozenset[str]:
    return frozenset(names_set(*parse(code).body))


def names_needed(code: str) -> set[str]:
    """The globals that it uses before it sets them, if it ever does."""
    needed: set[str] = set()
    for node in reversed(parse(code).body):
        needed = needed - names_set(node) | _read_by(node)
    return needed - {node.name for node in parse(code).body if isinstance(node, DEFINITION)}


def names_answered(code: str) -> set[str]:
    """The functions and classes that it defines, and whatever else it sets and then checks."""
    body = parse(code).body
    checked = {name for name in names_given(code) if f"check({name})" in code}
    lambdas = [node for node in body if isinstance(getattr(node, "value", None), ast.Lambda)]
    return checked | names_set(*lambdas, *[node for node in body if isinstance(node, DEFINITION)])


def supply(
    wanted: Iterable[str], known: set[str], cells: Sequence[str], steps: Container[str]
) -> str:
    """The least code from these cells that sets the wanted names. It can count on the known ones.

    The game's `steps` are imported, so that no answer is there twice.
    """
    wanted, found = set(wanted), []
    statements = [(cell, node) for cell in cells for node in parse(cell).body]
    for code, node in reversed(statements):
        names = (names_set(node) | names_changed(node, calls=True)) & wanted
        if isinstance(node, ast.Import | ast.ImportFrom):
            is_open = "*" not in known and any(not hasattr(builtins, name) for name in wanted)
            found += _imports(node, {*names, *"*" * is_open})
            wanted -= names
        elif imported := sorted(name for name in names_set(node) & wanted if name in steps):
            found.append(f"from {NAME} import {', '.join(imported)}")
            wanted -= {*imported}
        elif names and not any(name in steps for name in names):
            text = statement_text(code, node)
            found.append(f"\n\n{text}\n\n" if isinstance(node, DEFINITION) else text)
            wanted = wanted - names_set(node) | _read_by(node) - (known - names)
    return "\n".join(dict.fromkeys(reversed(found))).replace("\n" * 5, "\n" * 3).strip()


def _read_by(node: ast.stmt) -> set[str]:
    with suppress(SyntaxError, ValueError, RecursionError):  # Such as `await` in a cell.
        used = set(globals_in(ast.unparse(node)))
        if isinstance(node, ast.AugAssign):
            return used
        loaded = [n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Load)]
        again = {n.id for n in loaded if isinstance(n, ast.Name) and isinstance(node, ast.Assign)}
        return used - (names_set(node) - again)  # `x = x + 1` needs an earlier x.
    return set()


def _imports(node: ast.Import | ast.ImportFrom, names: set[str]) -> list[str]:
    aliases = [alias for alias in node.names if names_set(alias) & names]
    if isinstance(node, ast.Import):
        return [ast.unparse(ast.Import([alias])) for alias in aliases]
    return [ast.unparse(ast.ImportFrom(node.module, aliases, node.level))] if aliases else []
