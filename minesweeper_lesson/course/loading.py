"""load_my_work(): the first cell of every lesson."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from types import ModuleType

from ..classroom import sharing
from ..curriculum.borrowing import listed
from ..curriculum.course import Course
from ..guard.patching import patched
from ..guard.run import STEPS, Outcome, run_guarded
from ..render.message import Block, Message
from ..storage import StorageError
from ..widgets.headless import headless
from ..workspace import Workspace, module
from ..workspace.record import Answer
from . import session


def load_my_work(up_to: int | None = None) -> ModuleType:
    """Bring my_minesweeper.py up to date and load it, so that it can be imported.

    It says which steps are yours and which are borrowed, as far as lesson `up_to`.
    """
    workspace = session.open_here()
    lessons = [
        each
        for each in workspace.course.lessons[: 0 if up_to is None else up_to + 1]
        if not each.optional and not each.is_added
    ]
    names = [exercise.name for lesson in lessons for exercise in lesson.exercises]
    answers = usable_answers(workspace)
    borrowed = [name for name in names if name not in answers]
    _write(workspace, [name for name in borrowed if not workspace.record(name).borrowed])
    loaded = module.load(module.assemble(workspace.course, answers), str(workspace.module_path))
    blocks: list[Block] = []
    if yours := [name for name in names if name not in borrowed]:
        blocks.append(f"Yours: {listed(yours)}.")
    if borrowed:
        blocks.append(f"Borrowed from the kit until yours pass: {listed(borrowed)}.")
    blocks += [*workspace.course.problems, *sharing.reminder(workspace), *sharing.report(workspace)]
    title = f"Loaded `{workspace.module_path.name}`"
    Message(title, [*blocks, *workspace.notices]).show()
    return loaded


def usable_answers(workspace: Workspace) -> dict[str, Answer]:
    """The saved answers that still load. One that does not must not block every lesson."""
    saved = {name: record.answer for name, record in workspace.records().items() if record.answer}
    if not try_loading(workspace.course, saved).fault:
        return saved
    usable: dict[str, Answer] = {}
    for name, answer in saved.items():
        if fault := try_loading(workspace.course, {**usable, name: answer}).fault:
            workspace.notices.append(
                f"Your saved `{name}` does not load any more ({fault.kind.__name__}: "
                f"{fault.text}), so the kit's stands in. "
                f"Fix it in `{workspace.course.lesson_of[name].notebook}`, and check it again."
            )
        else:
            usable[name] = answer
    return usable


def try_loading(course: Course, answers: Mapping[str, Answer]) -> Outcome:
    """Load a module with these answers, and leave the one that notebooks import as it was."""
    with patched(sys.modules, {module.NAME: None}), headless():
        text = module.assemble(course, answers)
        return run_guarded(lambda: module.load(text, f"{module.NAME}.py"), 10 * STEPS)


def _write(workspace: Workspace, newly_borrowed: list[str]) -> None:
    try:
        for name in newly_borrowed:
            workspace.update(name, partial(replace, borrowed=True))
        workspace.write_module()
    except StorageError as error:
        workspace.notices.append(f"You can do the lesson, but nothing will be saved. {error}")
