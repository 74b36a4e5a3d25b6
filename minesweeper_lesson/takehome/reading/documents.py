"""A notebook or a module, as pieces of Python that compile."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import basename
from typing import Any

from ...checking.source import is_filler
from ..errors import CannotGrade
from .salvage import salvaged

LARGEST_CODE = 300_000  # characters in one file, not counting a notebook's outputs


@dataclass(frozen=True)
class Unit:
    """A module, or one cell."""

    label: str
    written: str
    source: str  # The same lines, without magics and syntax errors.
    body: list[ast.stmt]
    problems: list[str]
    run_count: int | None = None


def is_notebook(name: str, text: str) -> bool:
    is_named_so = ".ipynb" in basename(name).lower()
    return text.lstrip().startswith("{") or is_named_so and not _is_script(text)


def units_of(name: str, text: str) -> list[Unit]:
    short = basename(name)
    if is_notebook(name, text):
        cells = [cell[1:] for cell in _cells(short, text) if cell[0] == "code"]
    else:
        cells = [(short, text, None)]
    if sum(len(source) for _, source, _ in cells) > LARGEST_CODE:
        raise CannotGrade(f"{short} has more than {LARGEST_CODE:,} characters of code.")
    return [_unit(*cell) for cell in cells]


def misplaced(name: str, text: str, wanted: list[str]) -> Iterator[str]:
    """A note for each of these names that a notebook defines in a cell that is not code."""
    for kind, label, source, _ in _cells(basename(name), text) if is_notebook(name, text) else []:
        for answer in wanted if kind != "code" else []:
            if re.search(rf"^[ >]*(def|class) {answer}\s*[(:]", source, re.MULTILINE):
                yield (
                    f"`{answer}` is in a {'raw' if kind == 'raw' else 'markdown'} cell ({label}), "
                    "which does not run, so it earns nothing. Make that a code cell in a copy, "
                    "and grade the copy."
                )


def _is_script(text: str) -> bool:
    return bool(re.search(r"^(def|class) ", text, re.MULTILINE))


def _cells(name: str, text: str) -> list[tuple[str, str, str, Any]]:
    """Each cell's kind, label, text and execution count."""
    try:
        notebook = json.loads(text)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        return [
            (
                cell["cell_type"],
                f"{name}, cell {at}",
                "".join(cell.get("source", cell.get("input", ""))),
                cell.get("execution_count"),
            )
            for at, cell in enumerate(cells, 1)
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CannotGrade(
            f"{name} is not a whole notebook. Ask the candidate to save it and send it again."
        ) from None


def _unit(label: str, written: str, run_count: object) -> Unit:
    written = re.sub(r"\r\n?", "\n", written).encode(errors="replace").decode()
    source, problems = salvaged(written)
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(source).body
    count = run_count if isinstance(run_count, int) else None
    return Unit(label, written, source, body, problems, count)


def defined_name(node: ast.stmt) -> str:
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""


def bound_names(node: ast.AST) -> Iterator[str]:
    """The global names that a statement may set, even under an `if` or a `try`."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Assign):
        yield from (target.id for target in node.targets if isinstance(target, ast.Name))
    elif isinstance(node, ast.If | ast.Try | ast.With):
        for child in ast.iter_child_nodes(node):
            yield from bound_names(child)


def is_unwritten(node: ast.stmt) -> bool:
    """Is there nothing in it but docstrings, `pass` and `raise NotImplementedError`?"""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return all(map(is_unwritten, node.body))
    return is_filler(node)
