"""A program's syntax tree with what its runs showed, and the edits that can be made to it."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..source import first_line, is_filler
from .program import Splice
from .recording import Recording, expressions_of

JUMPS = ast.Return | ast.Continue | ast.Break | ast.Raise
LOOPS = ast.For | ast.While

# What an edit costs: a slip that beginners are known for, any small change, or a larger one.
TYPICAL, SMALL, LARGE = 1, 2, 3

_CACHED = """span code atom around statement_of function_of loops_around kinds variables
variables_at pairs pairs_at line_span indent_of inside""".split()  # noqa: SIM905


class Edit(NamedTuple):
    """The lower the cost, the more ordinary the mistake that it mends.

    node: where to point. part: the words of the code that a sentence may name.
    family: edits of one family are also tried all at once, as one misunderstanding.
    """

    cost: int
    kind: str
    node: Any
    splices: tuple[Splice, ...]
    part: str = ""
    family: str = ""
    is_reached: bool = True
    is_unlikely: bool = False  # It alters a statement that the reference has too.
    slot: Any = None  # where it adds a statement


@dataclass(frozen=True)
class Slot:
    """A place between two statements."""

    parent: Any
    before: Any  # a statement, or None
    after: Any
    offset: int
    indent: str

    @cached_property
    def anchor(self) -> Any:
        """The line to point at when something is missing here."""
        if self.after and (not self.before or hasattr(self.before, "body")):
            return self.after
        inside = [node for node in ast.walk(self.before) if isinstance(node, ast.stmt)]
        return max(inside, key=lambda node: node.lineno)


class Analysis:
    """A program, with what one run showed about it."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.program = recording, recording.program
        self.text, self.tree = self.program.text, self.program.tree
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        nodes = list(ast.walk(self.tree))
        self.parent: dict[Any, Any] = {c: n for n in nodes for c in ast.iter_child_nodes(n)}
        statements = [n for n in nodes if isinstance(n, ast.stmt) and not _is_docstring(n)]
        self.statements: list[Any] = sorted(statements, key=lambda node: node.lineno)
        self.reached = {visit.statement for visit in recording.visits}
        # Thousands of edits ask the same questions.
        for name in _CACHED:
            setattr(self, name, cache(getattr(self, name)))

    def span(self, node: Any) -> tuple[int, int]:
        ends = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        start, end = (
            self.starts[line - 1] + len(self.lines[line - 1].encode()[:at].decode(errors="ignore"))
            for line, at in ends
        )
        return start, end

    def code(self, node: Any) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def atom(self, node: Any) -> str:
        """Its code, safe to stand inside a larger expression."""
        is_loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp | ast.IfExp)
        is_bare = isinstance(node, ast.Tuple) and not self.code(node).startswith("(")
        return f"({self.code(node)})" if is_loose or is_bare else self.code(node)

    def put(self, cost: int, kind: str, node: Any, new: str, family: str = "") -> Edit:
        """An edit that replaces the node."""
        return Edit(cost, kind, node, ((*self.span(node), new),), self.code(node), family)

    def around(self, node: Any) -> list[Any]:
        """The nodes that hold this one, the nearest first."""
        parent = self.parent.get(node)
        return [parent, *self.around(parent)] if parent else []

    def inside(self, node: Any) -> list[Any]:
        return [part for part in ast.walk(node) if isinstance(part, ast.expr)]

    def statement_of(self, node: Any) -> Any:
        return next(n for n in [node, *self.around(node)] if isinstance(n, ast.stmt))

    def function_of(self, node: Any) -> Any:
        return next((n for n in self.around(node) if isinstance(n, ast.FunctionDef)), None)

    def loops_around(self, node: Any) -> list[Any]:
        function = self.function_of(node)
        loops = [n for n in self.around(node) if isinstance(n, LOOPS)]
        return [loop for loop in loops if self.function_of(loop) is function]

    @cached_property
    def expressions(self) -> list[Any]:
        """Without those in a plain `print`, which change no result."""
        return [e for s in self.statements if not is_print(s) for e in expressions_of(s)]

    @cached_property
    def read_names(self) -> set[str]:
        names = [node for node in self.expressions if isinstance(node, ast.Name)]
        return {name.id for name in names if isinstance(name.ctx, ast.Load)}

    def kinds(self, node: Any) -> set[str]:
        """The types that it was seen to have. It is empty if it never had a value."""
        if isinstance(node, ast.Constant):
            return {type(node.value).__name__}
        known = self.recording.kinds
        return known.get(node) or known.get(getattr(node, "id", ""), set())

    def may_be(self, node: Any, *kinds: str) -> bool:
        return not self.kinds(node) or bool(self.kinds(node).intersection(kinds))

    def is_outside(self, node: ast.Name) -> bool:
        """Is it a name that no function around it gives a value?"""
        return node.id not in self.variables(self.function_of(node) or self.statement_of(node))

    def is_defined(self, name: str) -> bool:
        return name in self.program.namespace or hasattr(builtins, name)

    def variables(self, function: Any) -> dict[str, int]:
        """The function's own and those of the functions around it, each with its first line."""
        outermost = (
            [function, *filter(_is_function, self.around(function))][-1] if function else None
        )
        found: dict[str, int] = {}
        nodes: list[Any] = list(ast.walk(outermost)) if outermost else []
        for node in nodes:
            is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            is_inner = isinstance(node, ast.FunctionDef) and node is not outermost
            if is_stored or is_inner or isinstance(node, ast.arg | ast.ExceptHandler):
                name: Any = getattr(node, "id", getattr(node, "arg", getattr(node, "name", None)))
                if name:
                    line = vars(node)["lineno"]
                    found[name] = min(line, found.get(name, line))
        return found

    def variables_at(self, node: Any, line: int = 0) -> list[str]:
        """Those that have been given a value above this place."""
        function = node if _is_function(node) and line else self.function_of(node)
        line = line or node.lineno
        return [n for n, first in self.variables(function).items() if first <= line and n != "_"]

    def pairs(self, function: Any) -> list[tuple[str, str]]:
        """Two variables that the code uses side by side, as a row and a column are."""
        found: dict[tuple[str, str], None] = {}
        known, kinds = self.variables(function), self.recording.kinds
        for node in ast.walk(function) if function else []:
            row = getattr(node, "elts", None) or getattr(node, "args", None)
            if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
                row = [node.value.slice, node.slice]
            if isinstance(node, ast.For) and isinstance(node.body[-1], ast.For):
                row = [node.target, node.body[-1].target]
            names = (
                [getattr(n, "id", getattr(n, "arg", "")) for n in row] if type(row) is list else []
            )
            names = [n if n in known and kinds.get(n, {"int"}) == {"int"} else "" for n in names]
            for at, (one, other) in enumerate(pairwise(names)):
                if one and other and one != other and not (at and (names[at - 1], one) in found):
                    found[one, other] = None
        tuples = [name for name in known if kinds.get(name) == {"tuple"}]
        return [*found, *[(f"{name}[0]", f"{name}[1]") for name in tuples]]

    def pairs_at(self, node: Any, line: int = 0) -> list[tuple[str, str]]:
        known = self.variables_at(node, line)
        function = node if _is_function(node) and line else self.function_of(node)
        return [p for p in self.pairs(function) if all(n.partition("[")[0] in known for n in p)]

    def owns_lines(self, node: Any) -> bool:
        """Is nothing but this statement on its lines?"""
        start, end = self.span(node)
        left, right = self.text[self.starts[node.lineno - 1] : start], self.text[end:]
        is_elif = self.text.startswith("elif", start)
        return not left.strip() and not is_elif and not right.lstrip(" ").startswith(";")

    def line_span(self, first: Any, last: Any = None) -> tuple[int, int]:
        return self.starts[first_line(first) - 1], self.starts[(last or first).end_lineno]

    def indent_of(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def blocks(self) -> Iterator[tuple[Any, list[Any]]]:
        """(parent, statements) for each indented block inside a function."""
        for parent in ast.walk(self.tree):
            for name in ("body", "orelse", "finalbody") if hasattr(parent, "lineno") else ():
                block = getattr(parent, name, None)
                is_inside = _is_function(parent) or self.function_of(parent)
                if isinstance(block, list) and block and is_inside and self.owns_lines(block[0]):
                    yield parent, block

    @cached_property
    def slots(self) -> list[Slot]:
        slots = []
        for parent, block in self.blocks():
            for before, after in pairwise([None, *block, None]):
                if not (after and _is_docstring(after)):
                    offset = self.line_span(before)[1] if before else self.line_span(after)[0]
                    before = None if before and _is_docstring(before) else before
                    slots.append(Slot(parent, before, after, offset, self.indent_of(block[0])))
        return slots

    @cached_property
    def open_slots(self) -> list[Slot]:
        """Those that the failing case comes to."""
        slots = [s for s in self.slots if not isinstance(s.before, JUMPS)]
        return [s for s in slots if (s.after or s.before) in self.reached]

    def guard(self, cost: int, node: Any, test: str) -> Edit:
        """An edit that puts the statement under an `if`."""
        start, end = self.line_span(node)
        new = f"{self.indent_of(node)}if {test}:\n{indented(self.text[start:end], '    ')}"
        return Edit(cost, "unguarded", node, ((start, end, new),))

    def insert(self, cost: int, kind: str, slot: Slot, code: str, part: str = "") -> Edit:
        splice = slot.offset, slot.offset, indented(code, slot.indent)
        return Edit(cost, kind, slot.anchor, (splice,), part, slot=slot)


def indented(code: str, indent: str) -> str:
    return "".join(f"{indent}{line}\n" for line in code.rstrip("\n").split("\n"))


def is_print(node: Any) -> bool:
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") == "print"


def _is_function(node: Any) -> bool:
    return isinstance(node, ast.FunctionDef)


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and is_filler(node)
