"""An instructor's file as definitions. Unlike the kit's modules, it may hold any statement."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator

from ..checking.source import statement_text
from .library import Definition
from .scopes import names_changed, names_set


def definitions_of(source: str) -> dict[str, Definition]:
    """Each name's text is every top-level statement that sets it or fills it in, as written."""
    imports: dict[str, list[str]] = defaultdict(list)
    texts: dict[str, list[str]] = defaultdict(list)
    is_lazy = False
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            is_lazy = is_lazy or "annotations" in names_set(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for name, text in _imports(node):
                imports[name].append(text)
        elif not (isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)):
            is_alone = not source.split("\n")[node.lineno - 1].encode()[: node.col_offset]
            text = statement_text(source, node) if is_alone else ast.unparse(node)
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                texts.pop(node.name, None)
            for name in names_set(node) | (names_changed(node, calls=True) & texts.keys()):
                texts[name].append(_with_quoted_annotations(text) if is_lazy else text)
    return {name: Definition(name, "\n".join(each)) for name, each in (imports | texts).items()}


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """One statement for each name."""
    aliases = node.names
    if aliases[0].name == "*":
        found: dict[str, object] = {}
        exec(ast.unparse(node), found)
        aliases = [ast.alias(name) for name in found if name != "__builtins__"]
    start = "import" if isinstance(node, ast.Import) else f"from {node.module} import"
    for alias in aliases:
        yield alias.asname or alias.name.partition(".")[0], f"{start} {ast.unparse(alias)}"


def _with_quoted_annotations(text: str) -> str:
    """They may name what is not defined yet, and the `__future__` line does not travel."""
    nodes = ast.walk(ast.parse(text))
    found = [getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes]
    lines = text.encode().split(b"\n")
    for note in sorted(filter(None, found), key=lambda n: (n.lineno, n.col_offset), reverse=True):
        if any(isinstance(n, ast.Name) and not hasattr(builtins, n.id) for n in ast.walk(note)):
            first, last = note.lineno - 1, note.end_lineno - 1
            before, after = lines[first][: note.col_offset], lines[last][note.end_col_offset :]
            lines[first : last + 1] = [before + repr(ast.unparse(note)).encode() + after]
    return b"\n".join(lines).decode()
