"""Loading an instructor's lesson: a folder with exercises.py and one notebook."""

import hashlib
import linecache
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from ..checking.exercise import Exercise
from ..guard.fault import AskedForInput, TookTooLong
from ..guard.run import STEPS, run_guarded
from ..storage import StorageError, explained
from .course import Lesson
from .library import Library
from .notebook import handed_out
from .question import Question
from .statements import definitions_of

FILE = "exercises.py"
KIT = __name__.partition(".")[0]


def load_lesson(folder: Path) -> Lesson:
    """Raises a StorageError that names the file. exercises.py runs again only if it has changed."""
    with explained(f"read {folder}"):
        if not folder.is_dir():
            raise StorageError(f"There is no folder {folder}.")
        if not (folder / FILE).is_file():
            raise StorageError(f"There is no {folder / FILE}.")
        notebooks = _notebooks_in(folder)
    if len(notebooks) != 1:
        found = ", ".join(path.name for path in notebooks) or "none"
        raise StorageError(f"{folder} must hold one .ipynb notebook, and it holds {found}.")
    handed_out(notebooks[0])
    lesson = _lesson_or_problem(notebooks[0], _source(folder / FILE))
    if isinstance(lesson, str):
        raise StorageError(lesson)
    return lesson


def is_lesson_folder(folder: Path) -> bool:
    """A learner may have an exercises.py too, but theirs does not import `authoring`."""
    try:
        content = (folder / FILE).read_bytes()
        return f"{KIT}.authoring".encode() in content and len(_notebooks_in(folder)) == 1
    except OSError:
        return False


def _source(path: Path) -> str:
    try:
        with explained(f"read {path}"):
            return decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError, LookupError):
        raise StorageError(f"Python cannot read the text of {path}. Save it as UTF-8.") from None


def _notebooks_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if p.suffix == ".ipynb" and p.name[0] != ".")


@lru_cache(maxsize=64)  # Each check asks for the course, and a file that hangs is slow to refuse.
def _lesson_or_problem(notebook: Path, source: str) -> Lesson | str:
    path = notebook.with_name(FILE)
    try:
        module = _run(path, source)
        _check_lists(path, vars(module))
        lesson = Lesson.of(vars(module), notebook)
        run_authors_code(path, lambda: [exercise.cases for exercise in lesson.exercises])
        return replace(lesson, library=_library(path, source, module, lesson))
    except StorageError as error:
        return str(error)


def _label(path: Path) -> str:
    """What Python calls the file. The checker takes code from "<kit" for ours, not a learner's."""
    return f"<kit lesson {path}>"


def _run(path: Path, source: str) -> ModuleType:
    """Not by `import`, which would leave a cache in the folder and could read a stale one."""
    name = f"{KIT}.added_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__, label = str(path), "", _label(path)
    linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
    run_authors_code(path, lambda: exec(compile(source, label, "exec"), vars(module)))
    return module


def run_authors_code(path: Path, action: Callable[[], object], doing: str = "") -> None:
    """Whatever stops it, even exit() or an endless loop, becomes a StorageError with the line."""
    lines: list[int | None] = []

    def watched() -> None:
        try:
            action()
        except BaseException as error:
            stack = traceback.walk_tb(error.__traceback__)
            lines.extend(n for frame, n in stack if frame.f_code.co_filename == _label(path))
            if isinstance(error, SyntaxError) and error.filename == _label(path):
                lines.append(error.lineno)
                raise type(error)(error.msg) from None
            raise

    if fault := run_guarded(watched, 5 * STEPS).fault:
        where = f"{path}, line {lines[-1]}" if lines and lines[-1] else path
        kind = "" if fault.kind in (TookTooLong, AskedForInput) else f"{fault.kind.__name__}: "
        text = (kind + fault.text).rstrip(".: ")
        if issubclass(fault.kind, ImportError):
            text += ". A lesson can import installed packages, but no file beside it"
        raise StorageError(f"{where}: {doing}{text}.")


def _check_lists(path: Path, defined: Mapping[str, Any]) -> None:
    if not isinstance(defined.get("EXERCISES"), list | tuple) or not defined["EXERCISES"]:
        raise StorageError(f"{path} must set `EXERCISES = [Exercise(...), ...]`, with one or more.")
    seen = set()
    for title, kind in [("EXERCISES", Exercise), ("CHALLENGES", Exercise), ("QUESTIONS", Question)]:
        items, wrap = defined.get(title, []), f"{kind.__name__}(...)"
        if not isinstance(items, list | tuple):
            raise StorageError(f"{path}: `{title}` must be a list, like `[{wrap}]`.")
        for each in items:
            if not isinstance(each, kind):
                held = type(each).__name__
                raise StorageError(f"{path}: `{title}` holds a {held}. Wrap it in `{wrap}`.")
            name = getattr(each, "id" if kind is Question else "name")
            if (kind, name.casefold()) in seen:
                raise StorageError(f"{path}: `{title}` has `{name}` twice.")
            seen.add((kind, name.casefold()))


def _library(path: Path, source: str, module: ModuleType, lesson: Lesson) -> Library:
    """The references and all that they use. What only the cases use stays behind."""
    parts, values = definitions_of(source), dict(vars(module))
    for exercise in lesson.exercises:
        name, reference = exercise.name, exercise.reference
        holders = [n for n, p in parts.items() if values.get(n) is reference and not p.is_import]
        if name in holders:
            continue
        if not holders or name in parts:
            raise StorageError(
                f"{path}: write the reference of `{name}` in this file, with `def {name}` or "
                f"`class {name}` at the start of a line. Learners are shown its text."
            )
        changed = [part.renamed(holders[0], name) for part in parts.values()]
        parts, values[name] = {part.name: part for part in changed}, reference
    needed = Library(parts, values).needed_for(exercise.name for exercise in lesson.exercises)
    return Library({part.name: part for part in needed}, values)
