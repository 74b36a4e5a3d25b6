"""Finding a candidate's answers by name, among whatever files and cells they sent."""

import ast
import posixpath
import re
import sys
import textwrap
from dataclasses import dataclass, field

from ..key import Key
from .documents import Unit, bound_names, defined_name, is_unwritten, units_of
from .files import CannotGrade


@dataclass(frozen=True)
class Statement:
    unit: int
    index: int
    place: str
    is_import: bool
    is_trial: bool  # It tries something out, and is unlikely to define anything that matters.


@dataclass
class Program:
    """Plain text only, so that worker threads parse nothing."""

    units: list[tuple[str, str]] = field(default_factory=list)  # (label, source)
    statements: list[Statement] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)  # Module names that mean the answers.
    files: dict[str, str] = field(default_factory=dict)  # For the temporary folder.
    test_files: list[str] = field(default_factory=list)
    listing: list[tuple[str, str]] = field(default_factory=list)  # (label, text as written)
    notes: list[str] = field(default_factory=list)


class _Handout:
    """What the candidate was given, to tell it from what they wrote."""

    def __init__(self, key: Key) -> None:
        self.names = key.names
        texts = {name: text for name, text in key.handout.items() if name.endswith(".py")}
        units = [unit for name, text in texts.items() for unit in units_of(name, text)]
        self._given = {ast.dump(node) for unit in units for node in unit.body}

    def is_new(self, node: ast.stmt) -> bool:
        is_blank = defined_name(node) in self.names and is_unwritten(node)
        return not is_blank and ast.dump(node) not in self._given

    def new_names(self, units: list[Unit]) -> set[str]:
        nodes = [node for unit in units for node in unit.body if self.is_new(node)]
        return {name for node in nodes for name in bound_names(node)}


def program_of(files: dict[str, str], key: Key) -> Program:
    program, handout = Program(), _Handout(key)
    documents = _documents(files, program.notes)
    new = {name: handout.new_names(units) for name, units in documents.items()}
    answers = {name: names & set(key.names) for name, names in new.items()}
    if program.notes and not any(answers.values()):
        raise CannotGrade(" ".join(program.notes))  # The answers may be in the unreadable file.
    chosen = _choose(documents, answers, key)
    main = chosen[-1]
    if not answers[main]:
        program.notes.append("No answer differs from the starter. Was this the right file?")
    for name in sorted(documents, key=lambda name: name != main):
        units = documents[name]
        if name in chosen or new[name]:
            program.listing += [(u.label, u.written) for u in units if u.written.strip()]
            program.notes += [
                f"Syntax error in {u.label}, {p}." for u in units for p in u.problems
            ][:10]
        if name not in chosen and answers[name]:
            program.notes.append(f"{name} also has answers. Those in {main} were graded.")
        if name not in chosen and new[name]:
            # An older copy of the answers would bring older copies of the tests.
            tests = new[name] - new[main] if answers[name] else new[name]
            _add_file(program, name, main, units, tests, handout)
    _add_statements(program, [unit for name in chosen for unit in documents[name]], handout)
    stems = {posixpath.basename(name).partition(".")[0] for name in chosen}
    program.aliases = sorted({"minesweeper", *stems} - {*sys.stdlib_module_names, "pytest"})
    return program


def _documents(files: dict[str, str], notes: list[str]) -> dict[str, list[Unit]]:
    documents = {}
    for name, text in files.items():
        try:
            documents[name] = units_of(name, text)
        except CannotGrade as problem:
            notes.append(str(problem))
    return documents


def _choose(documents: dict[str, list[Unit]], answers: dict[str, set[str]], key: Key) -> list[str]:
    """The file with the most answers comes last. Before it come any that add other answers."""

    def defined(name: str) -> set[str]:
        nodes = [node for unit in documents[name] for node in unit.body]
        return {bound for node in nodes for bound in bound_names(node)} & set(key.names)

    def rank(name: str) -> tuple[object, ...]:
        usual = posixpath.basename(name).partition(".")[0] == "minesweeper"
        return len(answers[name]), usual, name.endswith(".py"), name

    ranked = sorted(filter(defined, documents), key=rank, reverse=True)
    if not ranked:
        wanted = ", ".join(key.names)
        raise CannotGrade(f"It defines none of {wanted}. Ask whether this is the right file.")
    chosen = ranked[:1]
    for name in ranked[1:]:
        if answers[name].difference(*[answers[other] for other in chosen]):
            chosen.insert(0, name)
    return chosen


def _add_file(
    program: Program, name: str, main: str, units: list[Unit], new: set[str], handout: _Handout
) -> None:
    """A file beside the answers: tests, fixtures, or a module that they may import."""
    short = posixpath.basename(name)
    if short == "conftest.py":
        program.files[short] = _as_tests(units, handout)
    elif any(defined.startswith(("test", "Test")) for defined in new):
        program.test_files.append(f"test_{len(program.test_files) + 1}.py")
        program.files[program.test_files[-1]] = _as_tests(units, handout)
    elif re.fullmatch(r"\w+\.py", short):
        beside = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(main)}")
        for path in filter(re.compile(r"(\w+/)*\w+\.py").fullmatch, [beside, short]):
            program.files.setdefault(path, "\n".join(unit.source for unit in units))


def _as_tests(units: list[Unit], handout: _Handout) -> str:
    """Without answers and the tests that we gave, and so that a failing line stops nothing."""
    lines = ["from __future__ import annotations", "from minesweeper import *"]
    for node in (node for unit in units for node in unit.body):
        name = defined_name(node)
        is_given = name.startswith(("test", "pytest_")) and not handout.is_new(node)
        is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if not (is_given or is_future or name in [*handout.names, "GameOver"]):
            code = textwrap.indent(ast.unparse(node), " ")
            lines.append(f"try:\n{code}\nexcept (Exception, SystemExit):\n pass")
    return "\n".join(lines)


def _add_statements(program: Program, units: list[Unit], handout: _Handout) -> None:
    dropped: list[ast.stmt] = []
    for name in handout.names:
        rivals = [(u, node) for u in units for node in u.body if defined_name(node) == name]
        written = [rival for rival in rivals if handout.is_new(rival[1])]
        if not written:
            continue
        unit, winner = _latest(written)
        earlier = written[: written.index((unit, winner)) + 1]  # It may build on them.
        dropped += [node for u, node in rivals if (u, node) not in earlier]
        if len({ast.dump(node) for _, node in written}) > 1:
            place = _place(unit, winner)
            program.notes.append(f"{name} has several versions. The one in {place} was graded.")
    own = {defined_name(node) for unit in units for node in unit.body}
    for number, unit in enumerate(units):
        program.units.append((unit.label, unit.source))
        program.statements += [
            Statement(
                number,
                at,
                _place(unit, node),
                isinstance(node, ast.Import | ast.ImportFrom),
                _is_trial(node, own),
            )
            for at, node in enumerate(unit.body)
            if node not in dropped
        ]


def _is_trial(node: ast.stmt, own: set[str]) -> bool:
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return not defined_name(node) and (isinstance(node, ast.Expr | ast.While) or bool(names & own))


def _latest(versions: list[tuple[Unit, ast.stmt]]) -> tuple[Unit, ast.stmt]:
    """The one that the candidate's kernel had: the last to run, or else the last in the file."""
    sound = [v for v in versions if "raise SyntaxError(" not in ast.unparse(v[1])] or versions
    if all(unit.run_count is not None for unit, _ in sound):
        sound = sorted(sound, key=lambda version: version[0].run_count or 0)
    return sound[-1]


def _place(unit: Unit, node: ast.stmt) -> str:
    return f"{unit.label}, line {node.lineno}"
