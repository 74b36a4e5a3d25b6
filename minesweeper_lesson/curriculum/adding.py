"""Joining instructors' lessons to a course. All must fit in one module, my_minesweeper.py."""

import builtins
from collections.abc import Iterable
from dataclasses import replace
from enum import EnumType
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ..storage import StorageError
from .course import Course, Lesson, Listing
from .library import Definition, Library
from .loader import FILE, KIT, load_lesson, run_authors_code
from .scopes import packages_imported

_GAME_NOTEBOOK = "play.ipynb"
_TAKEN = "is a name that my_minesweeper.py needs for something else"


def with_lessons(course: Course, listings: Iterable[Listing]) -> Course:
    """A lesson that cannot be used is left out, and the course's `problems` says why."""
    left_out = {}
    for listing in listings:
        try:
            course = with_lesson(course, Path(listing.folder))
        except StorageError as error:
            left_out[listing] = _explained(listing, error) if listing.notebook else str(error)
    return replace(course, left_out=left_out) if left_out else course


def _explained(listing: Listing, error: StorageError) -> str:
    return (
        f"The lesson `{listing.notebook}` is left out for now. {error} Your saved answers are "
        "kept, and the other lessons work. Tell whoever gave you the lesson. To end this message, "
        f'run `minesweeper-lesson start --no-launch --drop "{listing.notebook}"`.'
    )


def with_lesson(course: Course, folder: Path) -> Course:
    """Raises a StorageError that names the file, and says what to change."""
    return _joined(course, load_lesson(folder))


@lru_cache(maxsize=64)
def _joined(course: Course, lesson: Lesson) -> Course:
    assert lesson.library
    _refuse_clashes(course, lesson)
    own = {n: p for n, p in lesson.library.definitions.items() if not _is_kits(course, lesson, p)}
    different = _different(course, own)
    parts = list(own.values())
    for name in sorted(different):
        if isinstance(lesson.library.values.get(name), EnumType):  # Its members go by identity.
            raise _clash(lesson, name, _TAKEN)
        new = f"{name}_for_{lesson.exercises[0].name}"
        parts = [part.renamed(name, new) for part in parts]
    definitions = {part.name: part for part in parts} | course.library.definitions
    values = {p.name: lesson.library.values.get(name) for name, p in zip(own, parts, strict=True)}
    # An exact copy of an earlier step is that step, so the learner's own version serves.
    own = {n: p for n, p in own.items() if n in different or n not in course.exercises}
    lesson = replace(lesson, library=Library(own, _case_scope(lesson, own.keys() - different)))
    library = Library(definitions, values | course.library.values)
    joined = replace(course, lessons=[*course.lessons, lesson], library=library)
    _try_alone(joined, lesson)
    return joined


def _refuse_clashes(course: Course, lesson: Lesson) -> None:
    taken = {each.notebook.casefold(): each.path for each in course.lessons}
    if other := {_GAME_NOTEBOOK: "the kit's game", **taken}.get(lesson.notebook.casefold()):
        raise StorageError(f"{lesson.path} has the same name as {other}. Rename the notebook.")
    # Each exercise has a file of its name, and some disks ignore case.
    homes = {name.casefold(): each.notebook for name, each in course.lesson_of.items()}
    for name in [exercise.name for exercise in lesson.exercises]:
        if home := homes.get(name.casefold()):
            raise _clash(lesson, name, f"is already an exercise in {home}")
        if name in course.library.definitions or hasattr(builtins, name):
            raise _clash(lesson, name, _TAKEN)
    for question in lesson.questions:
        if question.id in course.questions:
            home = course.posed(question.id).notebook
            raise _clash(lesson, question.id, f"is already a question in {home}")


def _clash(lesson: Lesson, name: str, reason: str) -> StorageError:
    is_exercise = name in [each.name for each in lesson.exercises]
    tag = f", where its cell also has the tag `exercise:{name}`" * is_exercise
    return StorageError(
        f"{lesson.path.with_name(FILE)}: `{name}` {reason}. "
        f"Rename it everywhere in that file and in {lesson.notebook}{tag}."
    )


def _is_kits(course: Course, lesson: Lesson, part: Definition) -> bool:
    """Is it an import of something that my_minesweeper.py can hold as text?"""
    if packages_imported(part.source).isdisjoint([KIT, "my_minesweeper"]):
        return False
    assert lesson.library
    theirs, ours = lesson.library.values[part.name], course.library.values.get(part.name)
    # The public Game is a subclass of the one that the lessons build.
    if part.is_import and any(each is ours for each in [theirs, *getattr(theirs, "__mro__", ())]):
        return True
    raise StorageError(
        f"{lesson.path.with_name(FILE)}: a reference needs `{part.name}`, which needs the kit, and "
        "my_minesweeper.py must run without it. Import a step of the lessons by its own name at "
        "the top of the file, as in `from minesweeper_lesson.engine.grid import neighbors`."
    )


def _different(course: Course, own: dict[str, Definition]) -> set[str]:
    """The helpers whose names mean something else in the course."""
    known = course.library.definitions
    names = {n for n, part in own.items() if known.get(n, part) != part or hasattr(builtins, n)}
    while more := {n for n in own.keys() & known if names.intersection(own[n].uses)} - names:
        names |= more
    return names


def _case_scope(lesson: Lesson, helpers: set[str]) -> dict[str, Any]:
    """The names for its cases. The checker puts a learner's namesake in place of each of these.

    That is right for a class that the answer shares with the case. Everything else must stay the
    instructor's, so it is passed as a builtin.
    """
    assert lesson.library
    values, helpers = lesson.library.values, helpers - {each.name for each in lesson.exercises}
    shared = {
        name: value
        for name, value in values.items()
        if isinstance(value, EnumType) or (name in helpers and isinstance(value, type))
    }
    return {**shared, "__name__": values["__name__"], "__builtins__": vars(builtins) | values}


def _try_alone(course: Course, lesson: Lesson) -> None:
    """Every lesson loads my_minesweeper.py, so one line that fails there would stop them all."""
    assert lesson.library
    order = list(course.exercises)
    parts = course.library.needed_for(exercise.name for exercise in lesson.exercises)
    parts.sort(key=lambda part: order.index(part.name) if part.name in order else -1)
    scope = {"__name__": lesson.library.values["__name__"]}
    for part in parts:
        doing = (
            f"`{part.name}` cannot be made in my_minesweeper.py, which is in another folder and "
            "has its helpers before its exercises. "
        )
        action = partial(exec, compile(part.source, "<kit>", "exec"), scope)
        run_authors_code(lesson.path.with_name(FILE), action, doing)
