"""The kit's own code as text that a learner can read, paste and run.

Everything that the references use is here too, so a learner's module can stand alone.
"""

import ast
import inspect
import symtable
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from ..checking.source import statement_text
from ..engine import layout, looks, terminal
from . import EXERCISES, REQUIRED


@dataclass(frozen=True)
class Part:
    """One top-level statement, and the name that it defines."""

    name: str
    source: str

    @property
    def is_import(self) -> bool:
        return self.source.startswith(("import ", "from "))

    @cached_property
    def uses(self) -> list[str]:
        """The global names that it reads."""
        tables = [symtable.symtable(self.source, "<kit>", "exec")]
        for table in tables:
            tables += table.get_children()
        symbols = [symbol for table in tables for symbol in table.get_symbols()]
        names = {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
        return sorted(names - {self.name})


def needed_for(names: Iterable[str], is_lacking: Callable[[str], bool] = bool) -> list[Part]:
    """These parts and all that they use, as far as they are lacking. Each follows what it needs."""
    found: dict[str, Part] = {}

    def visit(name: str) -> None:
        if name in PARTS and name not in found and is_lacking(name):
            for used in PARTS[name].uses:
                visit(used)
            found[name] = PARTS[name]

    for name in names:
        visit(name)
    return list(found.values())


def starter_of(name: str) -> str:
    """The broken function that a bug hunt starts from."""
    bug = EXERCISES[name].bug
    assert bug, f"{name} is no bug hunt"
    return PARTS[name].source.replace(*bug)


def _without_annotations(source: str) -> str:
    """The lessons do not teach annotations, and a pasted solution would lack their names."""
    lines: list[str | None] = list(source.split("\n"))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            for argument in [*node.args.args, *node.args.kwonlyargs]:
                argument.annotation = None
            plain, last = f"def {node.name}({ast.unparse(node.args)}):", node.body[0].lineno - 1
        elif isinstance(node, ast.AnnAssign) and node.value:
            plain = f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"
            last = node.end_lineno or node.lineno
        else:
            continue
        lines[node.lineno - 1 : last] = [
            " " * node.col_offset + plain,
            *[None] * (last - node.lineno),
        ]
    return "\n".join(line for line in lines if line is not None)


def _parts_of(source: str) -> Iterator[Part]:
    for node in ast.parse(source).body:
        text = statement_text(source, node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield Part(node.name, _without_annotations(text))
        elif isinstance(node, ast.Assign):
            yield Part(ast.unparse(node.targets[0]), text)
        elif isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            yield from [Part(alias.asname or alias.name, text) for alias in node.names]


def _read_modules() -> tuple[dict[str, Part], dict[str, Any]]:
    parts, stock = {}, {}
    homes = sorted({exercise.reference.__module__ for exercise in EXERCISES.values()})
    for module in [*map(import_module, homes), layout, looks, terminal]:
        is_lesson = hasattr(module, "EXERCISES")  # The rest of such a module is not for learners.
        for part in _parts_of(inspect.getsource(module)):
            if part.name in EXERCISES or not is_lesson:
                parts[part.name], stock[part.name] = part, getattr(module, part.name)
    return parts, stock


PARTS, STOCK = _read_modules()

# What every learner's module holds, and of that, what is neither an exercise nor an import.
ALL_PARTS = needed_for([*REQUIRED, "play_in_terminal"])
GIVEN = [part for part in ALL_PARTS if part.name not in EXERCISES and not part.is_import]
