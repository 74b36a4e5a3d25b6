"""The references as text that a learner can read, paste and run.

Everything that the references use is here too, so a learner's module can stand alone.
"""

import ast
import inspect
import symtable
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, Self

from ..checking.source import statement_text
from .scopes import names_set, renamed


@dataclass(frozen=True)
class Definition:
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
        return sorted(names - {self.name} - names_set(*ast.parse(self.source).body))

    def renamed(self, old: str, new: str) -> "Definition":
        """With the global `old` called `new`."""
        return Definition(new if self.name == old else self.name, renamed(self.source, old, new))


@dataclass(frozen=True, eq=False)
class Library:
    """The top-level definitions of some modules: the text of each, and its value."""

    definitions: dict[str, Definition]
    values: dict[str, Any]

    @classmethod
    def of(cls, modules: Iterable[ModuleType]) -> Self:
        library = cls({}, {})
        for module in modules:
            for part in _definitions_in(inspect.getsource(module)):
                library.definitions[part.name] = part
                library.values[part.name] = getattr(module, part.name)
        return library

    def needed_for(
        self, names: Iterable[str], is_lacking: Callable[[str], bool] = bool
    ) -> list[Definition]:
        """These and all that they use, as far as they are lacking. Each follows what it needs."""
        found: list[Definition] = []
        seen = set()

        def visit(name: str) -> None:
            if name in self.definitions and name not in seen and is_lacking(name):
                seen.add(name)
                for used in self.definitions[name].uses:
                    visit(used)
                found.append(self.definitions[name])

        for name in names:
            visit(name)
        return found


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


def _definitions_in(source: str) -> Iterator[Definition]:
    for node in ast.parse(source).body:
        text = statement_text(source, node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield Definition(node.name, _without_annotations(text))
        elif isinstance(node, ast.Assign):
            yield Definition(ast.unparse(node.targets[0]), text)
        elif isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            yield from [Definition(alias.asname or alias.name, text) for alias in node.names]
