"""Lifting an answer out of a running kernel, with the helpers, constants and imports it uses."""

import ast
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from types import ModuleType
from typing import Any

from ..checking.literal import literal
from ..checking.source import (
    functions_of,
    is_blank,
    is_learner_code,
    is_ready_made,
    namespace_of,
    parse,
    source_of,
    statement_text,
)
from ..curriculum.course import Course
from ..curriculum.library import Definition
from .record import Answer

_KIT = __name__.partition(".")[0]
_LONGEST_CONSTANT = 20_000  # characters


class CannotSave(Exception):
    """The argument is the name that has no source."""


def capture(course: Course, name: str, subject: Any, *, own_steps: bool = False) -> Answer:
    """With `own_steps`, this notebook's versions of earlier exercises come along as helpers."""
    shared = set() if own_steps else set(course.before(name))
    in_module = {
        d.name: course.library.values[d.name] for d in course.game_for(name) if not d.is_import
    }
    parts: dict[str, Definition] = {}
    seen = {name}

    def add(name: str, value: Any, scope: dict[str, Any]) -> None:
        part, scope = _definition(name, value, scope, in_module)
        for used in part.uses:
            if used not in seen and (used in scope or used in ("display", "get_ipython")):
                seen.add(used)
                if used not in shared and not _module_has(used, scope.get(used), in_module):
                    add(used, scope.get(used), scope)
        parts[name] = part

    add(name, subject, namespace_of(subject))
    return tuple(parts.values())


def _module_has(name: str, value: Any, in_module: dict[str, Any]) -> bool:
    if name not in in_module:
        return False
    if callable(value):
        return is_ready_made(value) or is_blank(value) or isinstance(value, EnumType)
    return type(value) is type(in_module[name]) and bool(value == in_module[name])


def _definition(
    name: str, value: Any, scope: dict[str, Any], in_module: dict[str, Any]
) -> tuple[Definition, dict[str, Any]]:
    """The statement that makes the value, and the scope in which its names are found."""
    own_name = getattr(value, "__name__", None)
    if (name == "display" and not is_learner_code(value)) or (
        name == "draw" and is_ready_made(value)
    ):
        # Debugging output must not tie the module to a notebook.
        return Definition(name, f"def {name}(*values, **options):\n    print(*values)"), {}
    if is_ready_made(value) and own_name in in_module and own_name != name:
        return Definition(name, f"{name} = {own_name}"), {}
    if is_ready_made(value) or str(own_name).startswith(_KIT):
        raise CannotSave(name)
    if own_name and is_learner_code(value) and (source := source_of(value)):
        if own_name != name:
            return Definition(name, f"{name} = {own_name}"), {own_name: value}
        return Definition(name, source), {**namespace_of(value), **_enclosing(value)}
    source = _import_of(name, value) or _constant(name, value) or _last_statement(name, scope)
    if source is None:
        raise CannotSave(name)
    return Definition(name, source), scope


def _enclosing(value: Any) -> dict[str, Any]:
    """The variables that a nested function sees around it."""
    found = {}
    for function in functions_of(value):
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # Not assigned yet.
                found[name] = cell.cell_contents
    return found


def _import_of(name: str, value: Any) -> str | None:
    own_name = getattr(value, "__name__", "")
    alias = "" if own_name == name else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {own_name}{alias}"
    home = str(getattr(value, "__module__", ""))
    for module in (home.partition(".")[0], home) if home != "__main__" else ():
        if own_name and getattr(sys.modules.get(module), own_name, None) is value:
            return f"from {module} import {own_name}{alias}"
    return None


def _constant(name: str, value: Any) -> str | None:
    # The value, and not the line that set it: a later line or loop may have filled it in.
    with suppress(ValueError, RecursionError):
        text = literal(value, strict=True)
        if len(text) <= _LONGEST_CONSTANT and name != "get_ipython":
            return f"{name} = {text}"
    return None


def _last_statement(name: str, scope: dict[str, Any]) -> str | None:
    for source in _history(scope):
        for node in reversed(parse(source).body):
            if isinstance(node, ast.ImportFrom):
                for alias in [a for a in node.names if (a.asname or a.name) == name]:
                    return ast.unparse(ast.ImportFrom(node.module, [alias], 0))
            elif _binds(node, name):
                return statement_text(source, node)
    return None


def _binds(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name == name
    targets = getattr(node, "targets", []) if not isinstance(node, ast.AnnAssign) else [node.target]
    return not isinstance(node, ast.Delete) and name in map(ast.unparse, targets)


def _history(scope: dict[str, Any]) -> Iterator[str]:
    """The cells that have run, newest first, or else the script's own file."""
    yield from reversed(scope.get("_ih", []))
    yield "".join(linecache.getlines(scope.get("__file__", "")))
