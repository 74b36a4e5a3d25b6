"""progress(): where the learner stands, and what comes next."""

from collections.abc import Mapping

from ..checking.message import Message, Table
from ..classroom import sharing
from ..exercises import LESSON_OF, LESSONS, REQUIRED, Lesson
from ..storage import StorageError
from ..workspace import Workspace
from ..workspace.record import Record
from . import session


def progress() -> Message:
    """Show each exercise as done, tried, borrowed, solution seen or not started."""
    workspace = session.current()
    if workspace is None:
        advice = "Run `minesweeper-lesson start` to make one, or the first code cell of any lesson."
        return Message(
            "This folder is not a course workspace, so nothing is saved.", [advice]
        ).show()
    try:
        return progress_of(workspace).show()
    except StorageError as error:
        return Message("Your progress cannot be read.", [str(error)], "bad").show()


def progress_of(workspace: Workspace) -> Message:
    records = workspace.records()
    rows = [
        ["" if index else _heading(lesson), exercise.name, records[exercise.name].status]
        for lesson in LESSONS
        for index, exercise in enumerate(lesson.exercises)
    ]
    done = {name for name, record in records.items() if record.answer}
    title = f"{len(done.intersection(REQUIRED))} of {len(REQUIRED)} exercises done"
    if further := done.difference(REQUIRED):
        title += f", and {len(further)} of {len(records) - len(REQUIRED)} optional ones"
    notes = [*sharing.reminder(workspace), *workspace.notices]
    return Message(title, [_next_step(records), Table(rows), *notes])


def _heading(lesson: Lesson) -> str:
    return lesson.notebook + " (optional)" * lesson.optional


def _next_step(records: Mapping[str, Record]) -> str:
    """Someone who joined late goes on from where they are, and returns to the gaps afterwards."""
    names = list(records)
    furthest = max([0, *[i for i, name in enumerate(names) if records[name].tried]])
    lesson_start = names.index(LESSON_OF[names[furthest]].exercises[0].name)
    left = [
        name for name in names[lesson_start:] + names[:lesson_start] if not records[name].answer
    ]
    current = LESSON_OF[names[furthest]]
    for name in left:
        if name in REQUIRED or LESSON_OF[name] is current:
            return f"Next: `{name}`, in `{LESSON_OF[name].notebook}`."
    more = f" Optional: `{LESSON_OF[left[0]].notebook}`." if left else ""
    return f"The whole game is yours. `minesweeper-lesson export FOLDER` makes it a project.{more}"
