"""load_my_work(): the first cell of every lesson."""

from dataclasses import replace
from functools import partial
from types import ModuleType

from ..checking.message import Block, Message
from ..exercises import LESSONS
from ..workspace import Workspace, WorkspaceError, module
from . import session
from .borrowing import listed


def load_my_work(up_to: int | None = None) -> ModuleType:
    """Bring my_minesweeper.py up to date and load it, so that it can be imported.

    It says which steps are yours and which are borrowed, as far as lesson `up_to`.
    """
    workspace = session.open_here()
    lessons = LESSONS[: 0 if up_to is None else up_to + 1]
    names = [exercise.name for lesson in lessons for exercise in lesson.exercises]
    records = workspace.records()
    borrowed = [name for name in names if not records[name].answer]
    _write(workspace, [name for name in borrowed if not records[name].borrowed])
    loaded = module.load(workspace.module_text(), str(workspace.module_path))
    blocks: list[Block] = []
    if yours := [name for name in names if name not in borrowed]:
        blocks.append(f"Yours: {listed(yours)}.")
    if borrowed:
        blocks.append(f"Borrowed from the kit until yours pass: {listed(borrowed)}.")
    title = f"Loaded `{workspace.module_path.name}`"
    Message(title, [*blocks, *workspace.notices]).show()
    return loaded


def _write(workspace: Workspace, newly_borrowed: list[str]) -> None:
    try:
        for name in newly_borrowed:
            workspace.update(name, partial(replace, borrowed=True))
        workspace.write_module()
    except WorkspaceError as error:
        workspace.notices.append(f"You can do the lesson, but nothing will be saved. {error}")
