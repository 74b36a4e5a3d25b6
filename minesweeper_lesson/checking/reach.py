"""Whether everything that some code can reach is known to be harmless.

A changed copy of an answer takes paths that the answer itself never took, such as the inside of
`if DEBUG:`. So it may run only where no path can do harm. This is a list of what is allowed:
anything else, such as a database, a DataFrame or a widget on the screen, rules the experiment out.
It guards against accidents, and not against code that is written to get past it.
"""

import builtins
import dis
import random
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import lru_cache, partial
from inspect import isdatadescriptor
from pathlib import PurePath
from types import (
    CodeType,
    EllipsisType,
    FunctionType,
    GenericAlias,
    MethodType,
    ModuleType,
    NoneType,
    NotImplementedType,
    UnionType,
)
from typing import Any

from ..guard.fault import is_learner_file, is_library_file
from ..guard.files import watch_files
from .case import compiled
from .causes.program import Program
from .cells import codes_in
from .runner import Runner
from .snapshot import MOST_OBJECTS, Snapshot
from .source import enclosing

# Modules whose functions and classes only compute.
_COMPUTING = """
    abc array bisect calendar cmath collections copy dataclasses datetime decimal
    difflib enum fractions functools heapq itertools json math numbers operator pprint random
    re statistics string textwrap time typing unicodedata
"""
# From other modules, only these. The guard has stand-ins for those that would wait or exit.
_ALSO = """
    builtins.exit builtins.input builtins.quit contextlib.redirect_stdout contextlib.suppress
    io.StringIO sys.exit sys.getrecursionlimit sys.setrecursionlimit IPython.display.display
"""
_NOT_BUILTINS = "__import__ breakpoint compile eval exec globals help locals open vars"
# These reach files only by calls that Python reports first, so `guard/files.py` can refuse them.
_FILE_TOOLS = """
    builtins.open os.listdir os.makedirs os.mkdir os.remove os.rename os.replace os.unlink
    os.path.basename os.path.dirname os.path.exists os.path.isfile os.path.join os.path.splitext
    pathlib.Path shutil.copy shutil.copyfile shutil.move tempfile.TemporaryDirectory
"""

_ATOMS = {NoneType, NotImplementedType, EllipsisType, object, bool, int, float, complex, str, bytes}
_ATOMS |= {range, re.Pattern}
_TYPE_HINTS = (GenericAlias, UnionType)
_FIXED_VALUES = ("datetime", "decimal", "fractions", "typing")  # modules
_CONTAINERS = (list, set, frozenset, deque, bytearray, dict, Counter, OrderedDict, defaultdict)
_UNKNOWN = ModuleType("unknown")


class Reach:
    """Judges code by the values that its names stand for, and the values that those hold.

    Each value that it allows goes into the snapshot, so a change to it can be undone.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._harmless: dict[int, Any] = {}  # It holds each value, so that no id is used again.
        self._names: dict[int, set[str]] = defaultdict(set)  # those allowed, by namespace

    def allows_cases(self, runner: Runner) -> bool:
        """A case may hand the answer anything that it names, the answer itself included."""
        codes = [code for case in runner.exercise.cases for code in compiled(case.code)]
        return all(self.allows_code(code, runner.scope) for code in codes)

    def allows_program(self, program: Program) -> bool:
        return bool(program.code) and self.allows_code(program.code, program.namespace)

    def allows_code(self, code: CodeType, namespace: Mapping[str, Any]) -> bool:
        names = {name for each in codes_in(code) for name in each.co_names}
        known = self._names[id(namespace)]
        if names <= known:  # Thousands of changed copies use the same few names.
            return True
        if not self.allows(_values_named(code, namespace)):
            return False
        # The name of an attribute here may be that of a variable in the next copy.
        known |= {name for name in names if self.allows([_lookup(name, namespace)])}
        return True

    def allows(self, values: Iterable[Any]) -> bool:
        seen: dict[int, Any] = {}
        waiting = list(values)
        while waiting:
            value = waiting.pop()
            if type(value) in _ATOMS or id(value) in seen or id(value) in self._harmless:
                continue
            seen[id(value)] = value
            held = _held_by(value)
            if held is None or len(seen) >= MOST_OBJECTS:  # A snapshot puts back only so many.
                return False
            waiting += held
        self._harmless |= seen
        self._snapshot.add(seen.values())
        return True


def _held_by(value: Any) -> Iterable[Any] | None:
    """The values that this one leads to, or None if it is not known to be harmless."""
    kind = type(value)
    if isinstance(value, PurePath) or _is_among(value, _FILE_TOOLS):
        watch_files()
        return ()
    if kind in _CONTAINERS or isinstance(value, tuple):
        values = value.values() if isinstance(value, dict) else ()
        return [kind, *value, *values, getattr(value, "default_factory", None)]
    if isinstance(value, ModuleType):
        return () if _is_open(value.__name__) else None
    if isinstance(value, FunctionType) and not is_library_file(value.__code__.co_filename):
        is_ours = not is_learner_file(value.__code__.co_filename)
        if is_ours and hasattr(value, "__wrapped__"):  # such as the `print` of a learner's module
            return [value.__wrapped__]
        return _parts_of_function(value)
    if isinstance(value, type) and _is_written_here(value):
        return _parts_of_class(value)
    if isinstance(value, Enum | random.Random) or kind in _TYPE_HINTS:
        return [kind]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if _is_written_here(kind):
        # A snapshot restores an object's `__dict__`, and nothing that it keeps elsewhere.
        is_plain = hasattr(value, "__dict__") and not hasattr(kind, "__slots__")
        return [kind, vars(value)] if is_plain and _has_own_bases(kind) else None
    if _home_of(kind) in _FIXED_VALUES:
        return ()
    return _held_by_library_callable(value)


def _held_by_library_callable(value: Any) -> Iterable[Any] | None:
    if _home_of(type(value)) == "functools" and hasattr(value, "__wrapped__"):  # a cache
        return [value.__wrapped__]
    if _is_among(value, _ALSO) or _is_stand_in(value):
        return ()
    if not callable(value) or _is_among(value, _NOT_BUILTINS, "builtins."):
        return None
    owner = getattr(value, "__self__", None)
    if owner is not None and not isinstance(value, type):  # `len`, or a method such as `a.add`
        return () if owner is builtins else [owner]
    is_function = isinstance(value, type | FunctionType)
    home = _home_of(value) if is_function else ""
    return () if home in ("builtins", "types") or _is_open(home) else None


def _is_open(module: str) -> bool:
    """May code use all of this module? New widgets are throwaways while the kit hides them."""
    package = module.partition(".")[0]
    if package == "ipywidgets":
        return _is_stand_in(_loaded("ipywidgets.Widget").open)
    return package == "__future__" or package.removeprefix("_") in _COMPUTING.split()


def _home_of(value: Any) -> str:
    return str(getattr(value, "__module__", ""))


def _is_among(value: Any, names: str, prefix: str = "") -> bool:
    return callable(value) and any(value is _loaded(prefix + name) for name in names.split())


def _loaded(dotted: str) -> Any:
    """What a dotted name stands for. Nothing is imported to find out."""
    module, _, name = dotted.rpartition(".")
    return getattr(sys.modules.get(module), name, _UNKNOWN)


def _is_stand_in(value: Any) -> bool:
    """Is it what the guard has put in the place of `input`, `exit` or `time.sleep`?"""
    return _home_of(value).startswith(f"{__name__.partition('.')[0]}.guard.")


def _is_written_here(kind: type) -> bool:
    """Is the class the learner's, a lesson's or the kit's, and so no library's?"""
    home = _home_of(kind)
    file = getattr(sys.modules.get(home), "__file__", None)
    if home == "__main__" or home not in sys.modules:
        return home not in sys.stdlib_module_names
    return bool(file) and not is_library_file(str(file))


def _has_own_bases(kind: type) -> bool:
    return all(base is object or _is_written_here(base) for base in kind.__mro__)


def _parts_of_class(kind: type) -> Iterator[Any]:
    yield from kind.__bases__
    for name, member in vars(kind).items():
        if isinstance(member, property):
            yield from (member.fget, member.fset, member.fdel)
        elif isinstance(member, classmethod | staticmethod):
            yield member.__func__
        elif isinstance(member, FunctionType):
            # Enums and dataclasses add methods of their own.
            if is_learner_file(member.__code__.co_filename) or not name.startswith("_"):
                yield member
        elif not (name.startswith("_") and name.endswith("_") or isdatadescriptor(member)):
            yield member


def _parts_of_function(function: FunctionType) -> Iterator[Any]:
    yield from (function.__defaults__, function.__kwdefaults__, vars(function))
    yield from enclosing(function).values()
    yield from _values_named(function.__code__, function.__globals__)


def _lookup(name: str, namespace: Mapping[str, Any]) -> Any:
    return namespace.get(name, getattr(builtins, name, None))


def _values_named(code: CodeType, namespace: Mapping[str, Any]) -> Iterator[Any]:
    """Of a module, only the part that the code names counts: `os.path.exists`, and not `os`."""
    uses, imports = _names_in(code)
    if None in map(sys.modules.get, imports.values()):
        yield _UNKNOWN  # Importing it would run unknown code.
    for first, *attributes in uses:
        candidates = [_lookup(first, namespace)]
        if first in imports:
            candidates.append(sys.modules.get(imports[first]))
        for value in candidates:
            for attribute in attributes:
                if isinstance(value, ModuleType):
                    value = getattr(value, attribute, None)
            yield value


@lru_cache(maxsize=512)
def _names_in(code: CodeType) -> tuple[set[tuple[str, ...]], dict[str, str]]:
    """The dotted names that the code reads from outside, and the module behind each import."""
    uses: set[tuple[str, ...]] = set()
    imports: dict[str, str] = {}
    for each in codes_in(code):
        steps = [step for step in dis.get_instructions(each) if step.opname != "EXTENDED_ARG"]
        module = ""
        for at, step in enumerate(steps):
            if step.opname == "IMPORT_NAME":
                module = step.argval
                imports[module] = module
                if steps[at + 1].opname != "IMPORT_FROM":  # Its uses cannot all be followed.
                    uses.add((module,))
            elif step.opname == "IMPORT_FROM":
                uses.add((module, step.argval))
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                uses.add((step.argval, *_attributes_from(steps, at + 1)))
    return uses, imports


def _attributes_from(steps: list[dis.Instruction], at: int) -> Iterator[str]:
    while steps[at].opname in ("LOAD_ATTR", "LOAD_METHOD"):
        yield steps[at].argval
        at += 1
