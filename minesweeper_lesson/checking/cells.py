"""A notebook's cells as plain Python: their magics, and the text of those that have run."""

import ast
import linecache
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from ..guard.shell import ipython_shell

TIMED = "<timed e"  # IPython compiles all timed code under two file names, and keeps no text.

_PYTHON_CELL = re.compile(r"%%(time|capture|prun|writefile|file|ipytest|run_pytest|python)")
_STRING = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TIMED_LINE = re.compile(rf"get_ipython\(\)\.run_line_magic\('time', {_STRING}\)$", re.MULTILINE)
_WHOLE_CELL = re.compile(rf"get_ipython\(\)\.run_cell_magic\('(\w+)', {_STRING}, {_STRING}\)\s*")
_MAGIC = re.compile(r"^([ \t]*)(?:[\w, ]+=\s*)?get_ipython\(\)\..*")
_MOST_MAGICS = 200


def as_python(cell: str) -> str:
    """The cell without IPython's own syntax, line for line. Timed code stays, and the rest is
    `pass`. A syntax error stays where it is."""
    # Slow to import, and most text has no need of it.
    from IPython.core.inputtransformer2 import TransformerManager

    lines = [f"{line}\n" for line in cell.split("\n")]
    for at, line in enumerate(lines):
        if _PYTHON_CELL.match(line.lstrip()):
            lines[at] = "\n"
        elif line.lstrip().startswith("%%"):
            return ""
        elif line.strip():
            break
    with suppress(SyntaxError, ValueError, LookupError):  # It cannot be cut into tokens.
        for _ in range(_MOST_MAGICS):
            found, new = TransformerManager().do_one_token_transform(lines)
            if not found:
                break
            at = next(at for at, line in enumerate(new) if line != lines[at])
            joined = ["\n"] * (len(lines) - len(new))  # A magic may go on after a backslash.
            lines = [*new[:at], _MAGIC.sub(r"\1pass", untimed(new[at])), *joined, *new[at + 1 :]]
    return "".join(lines)[:-1]


def untimed(source: str) -> str:
    """IPython has made each `%time statement` a call. This puts the statement back."""
    return _TIMED_LINE.sub(lambda call: ast.literal_eval(call[1]).strip() or "pass", source)


def cells_run() -> Iterator[str]:
    """The code of this kernel's cells, newest first. Some front ends keep no history."""
    shell = ipython_shell()
    history = shell.user_ns.get("_ih", []) if shell else []
    kept = [entry for entry in list(linecache.cache.values()) if entry[1:2] == (None,)]
    for cell in reversed([*["".join(entry[2]) for entry in kept], *history]):  # type: ignore[misc]
        yield _unwrapped(cell)


@lru_cache(maxsize=1024)
def _unwrapped(cell: str) -> str:
    if call := _WHOLE_CELL.fullmatch(cell):
        return as_python(f"%%{call[1]}\n{ast.literal_eval(call[3])}")
    return untimed(cell)


def timed_origin(code: CodeType) -> tuple[str, int]:
    """The cell that holds this timed code, and how much further down the code is in it."""
    for cell in cells_run():
        if code.co_name.strip("<>") in cell:
            with suppress(SyntaxError, ValueError):
                whole = compile(cell, "<kit>", "exec", dont_inherit=True)
                for twin in codes_in(whole):
                    if twin.co_qualname == code.co_qualname and _gist(twin) == _gist(code):
                        return cell, twin.co_firstlineno - code.co_firstlineno
    return "", 0


def with_its_cell(code: CodeType) -> CodeType:
    """Timed code as if it had run untimed: with a text on record, and the cell's line numbers."""
    cell, down = timed_origin(code)
    if not cell:
        return code
    name = f"<timed cell {hash(cell):x}>"
    linecache.cache[name] = (len(cell), None, [f"{line}\n" for line in cell.split("\n")], name)

    def moved(code: CodeType) -> CodeType:
        inner = tuple(moved(c) if isinstance(c, CodeType) else c for c in code.co_consts)
        first = code.co_firstlineno + down
        return code.replace(co_filename=name, co_firstlineno=first, co_consts=inner)

    return moved(code)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _gist(code: CodeType) -> list[object]:
    """What is the same wherever the code stands."""
    return [
        (c.co_code, c.co_names, c.co_varnames, [k for k in c.co_consts if type(k) is not CodeType])
        for c in codes_in(code)
    ]
