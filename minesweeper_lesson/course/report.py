"""progress(): where the learner stands, and what comes next."""

from collections.abc import Mapping

from ..classroom import sharing
from ..curriculum.course import Course, Lesson
from ..render.message import Message, Table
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
    course, records = workspace.course, workspace.records()
    rows = [
        ["" if index else _heading(lesson), exercise.name, records[exercise.name].status]
        for lesson in course.lessons
        for index, exercise in enumerate(lesson.exercises)
    ]
    done = {name for name, record in records.items() if record.answer}
    title = f"{len(done.intersection(course.required))} of {len(course.required)} exercises done"
    if further := done.difference(course.required):
        title += f", and {len(further)} of {len(records) - len(course.required)} optional ones"
    notes = [*course.problems, *sharing.reminder(workspace), *workspace.notices]
    return Message(title, [_next_step(course, records), Table(rows), *notes])


def _heading(lesson: Lesson) -> str:
    return lesson.notebook + " (optional)" * lesson.optional


def _next_step(course: Course, records: Mapping[str, Record]) -> str:
    """Someone who joined late goes on from where they are, and returns to the gaps afterwards."""
    names = list(records)
    furthest = max([0, *[i for i, name in enumerate(names) if records[name].tried]])
    lesson_start = names.index(course.lesson_of[names[furthest]].exercises[0].name)
    left = [
        name for name in names[lesson_start:] + names[:lesson_start] if not records[name].answer
    ]
    current = course.lesson_of[names[furthest]]
    for name in left:
        if name in course.required or course.lesson_of[name] is current:
            return f"Next: `{name}`, in `{course.lesson_of[name].notebook}`."
    more = f" Optional: `{course.lesson_of[left[0]].notebook}`." if left else ""
    return f"The whole game is yours. `minesweeper-lesson export FOLDER` makes it a project.{more}"
