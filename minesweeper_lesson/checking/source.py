"""Looking into a function or class: its text, its namespace, and the names that it uses."""

import ast
import dis
import inspect
import linecache
import sys
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from ..guard.fault import is_learner_file

_READY_MADE = ("my_minesweeper", __name__.partition(".")[0])


def functions_of(subject: Any) -> list[FunctionType]:
    """The function itself, under its decorators, or the methods of a class."""
    members = list(vars(subject).values()) if isinstance(subject, type) else [subject]
    found = []
    for member in members:
        for wrapper in ("fget", "__func__", "func"):  # property, classmethod, partial
            member = getattr(member, wrapper, member)
        if callable(member) and isinstance(function := inspect.unwrap(member), FunctionType):
            found.append(function)
    if isinstance(subject, type):  # Enums and dataclasses add methods that nobody here wrote.
        return [f for f in found if f.__code__.co_qualname.startswith(subject.__qualname__ + ".")]
    return found


def namespace_of(subject: Any) -> dict[str, Any]:
    """The globals that the subject was defined in."""
    for function in functions_of(subject):
        return function.__globals__
    module = sys.modules.get(getattr(subject, "__module__", ""))
    return vars(module) if module else {}


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)


def globals_used(subject: Any) -> set[str]:
    """Global names read by the subject, and by the learner's helpers that it reaches."""
    namespace, names, pending = namespace_of(subject), set(), [subject]
    while pending:
        for function in functions_of(pending.pop()):
            if function.__globals__ is not namespace:
                continue
            for step in instructions(function.__code__):
                if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL") and step.argval not in names:
                    names.add(step.argval)
                    if callable(namespace.get(step.argval)):
                        pending.append(namespace[step.argval])
    return names


def is_learner_code(subject: Any) -> bool:
    return any(is_learner_file(f.__code__.co_filename) for f in functions_of(subject))


def is_ready_made(value: Any) -> bool:
    """Does it come from the kit, or from the learner's module?"""
    return str(getattr(value, "__module__", "")).partition(".")[0] in _READY_MADE


def first_line(node: ast.stmt) -> int:
    return min([node.lineno, *[d.lineno for d in getattr(node, "decorator_list", [])]])


def statement_text(source: str, node: ast.stmt) -> str:
    """A statement as it was written, with its decorators and comments."""
    lines = source.split("\n")[first_line(node) - 1 : node.end_lineno]
    return textwrap.dedent("\n".join(lines))


@lru_cache(maxsize=16)  # A check asks about many functions of the same few cells and files.
def parse(source: str) -> ast.Module:
    """Text that is not Python counts as empty. A cell's magics count as `pass`."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        lines = source.split("\n")
        plain = [_without_magic(line) for line in lines]
        return parse("\n".join(plain)) if plain != lines else ast.Module([], [])


def _without_magic(line: str) -> str:
    indent = line[: len(line) - len(line.lstrip())]
    return indent + "pass" if line.lstrip().startswith(("%", "!")) else line


def text_of(code: CodeType) -> str:
    """The whole file or cell that holds this code, or "" if Python has no text for it."""
    return "".join(linecache.getlines(code.co_filename))


def source_of(subject: Any) -> str | None:
    """The `def` or `class` statement. Unlike inspect, this finds a class in a notebook cell."""
    for function in functions_of(subject):
        code = function.__code__
        source = text_of(code)
        name = subject.__name__ if isinstance(subject, type) else code.co_name
        for node in _enclosing(parse(source), code.co_firstlineno):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                return statement_text(source, node)
    return None


def _enclosing(parent: ast.AST, line: int) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.stmt) or first_line(node) <= line <= (node.end_lineno or 0):
            yield node
            yield from _enclosing(node, line)


def same_body(one: str, other: str) -> bool:
    """Do two `def` statements hold the same code? Comments, spacing and docstrings do not count."""

    def body(source: str) -> list[str]:
        functions = [node for node in parse(source).body if isinstance(node, ast.FunctionDef)]
        return [ast.dump(node) for f in functions for node in f.body if not is_filler(node)]

    return body(one) == body(other)


def is_blank(function: Any) -> bool:
    """Is the body only a docstring, `pass`, `...` or `raise NotImplementedError`?"""
    if not isinstance(function, FunctionType):
        return False
    tree = parse(source_of(function) or "")
    if tree.body and isinstance(tree.body[0], ast.FunctionDef):
        return all(map(is_filler, tree.body[0].body))
    code = function.__code__  # Made by exec, so there is no text: compare with empty functions.
    return (
        code.co_code in _EMPTY_BODIES
        and set(code.co_consts) <= {None, function.__doc__}
        or code.co_names == ("NotImplementedError",)
    )


def is_filler(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.unparse(node)
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)


_EMPTY_BODIES = {
    constant.co_code
    for body in ("pass", "...", "'doc'", "'doc'\n pass", "'doc'\n ...")
    for constant in compile(f"def f():\n {body}", "<kit>", "exec").co_consts
    if isinstance(constant, CodeType)
}
