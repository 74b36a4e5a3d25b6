"""progress(): where the learner stands, and what comes next."""

from collections.abc import Mapping

from ..checking.message import Message, Table
from ..classroom import sharing
from ..exercises import LESSON_OF, LESSONS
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
        ["" if index else lesson.notebook, exercise.name, records[exercise.name].status]
        for lesson in LESSONS
        for index, exercise in enumerate(lesson.exercises)
    ]
    done = sum(bool(record.answer) for record in records.values())
    title = f"{done} of {len(records)} exercises done"
    notes = [*sharing.reminder(workspace), *workspace.notices]
    return Message(title, [_next_step(records), Table(rows), *notes])


def _next_step(records: Mapping[str, Record]) -> str:
    """Someone who joined late goes on from where they are, and returns to the gaps afterwards."""
    names = list(records)
    furthest = max([0, *[i for i, name in enumerate(names) if records[name].tried]])
    lesson_start = names.index(LESSON_OF[names[furthest]].exercises[0].name)
    for name in names[lesson_start:] + names[:lesson_start]:
        if not records[name].answer:
            return f"Next: `{name}`, in `{LESSON_OF[name].notebook}`."
    return "The whole game is yours. `minesweeper-lesson export FOLDER` makes it a project."
