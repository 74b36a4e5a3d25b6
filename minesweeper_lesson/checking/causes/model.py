"""Which of the learner's statements the reference has too. Those are less likely to be at fault."""

import ast
import re
from collections.abc import Iterator


def statements_like(theirs: ast.Module, ours: ast.Module) -> set[ast.stmt]:
    usual = {outline for _, outline in outlines(ours)}
    return {statement for statement, outline in outlines(theirs) if outline in usual}


def outlines(tree: ast.Module) -> Iterator[tuple[ast.stmt, tuple[str, str]]]:
    """Each statement's method and first line, with parameters by position and variables alike."""
    for top in tree.body:
        is_class = isinstance(top, ast.ClassDef)
        for function in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(function, ast.FunctionDef):
                names = _neutral_names(function)
                for node in ast.walk(function):
                    if isinstance(node, ast.stmt) and node is not function:
                        yield node, (function.name if is_class else "", _first_line(node, names))


def _neutral_names(function: ast.FunctionDef) -> dict[str, str]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    variables = {name.id: "v" for name in names if isinstance(name.ctx, ast.Store)}
    return variables | {each.arg: f"p{at}" for at, each in enumerate(function.args.args)}


def _first_line(statement: ast.stmt, names: dict[str, str]) -> str:
    parts = [getattr(statement, name, None) for name in ("target", "iter", "test")]
    head = [part for part in parts if part] if hasattr(statement, "body") else [statement]
    text = " ".join([type(statement).__name__, *map(ast.unparse, head)])
    return re.sub(r"(?<![.\w])\w+", lambda word: names.get(word[0], word[0]), text)
