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
    """Show each exercise as done, tested out, tried, borrowed or not started."""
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
    skipped = _tested_out(course, records)
    rows = [
        [
            "" if index else _heading(lesson),
            _label(course, name),
            _status(records[name], skipped, name),
        ]
        for lesson in course.lessons
        for index, name in enumerate(each.name for each in lesson.exercises)
    ]
    notes = [*course.problems, *sharing.reminder(workspace), *workspace.notices]
    title = _totals(course, {name for name, record in records.items() if record.answer}, skipped)
    return Message(title, [_next_step(course, records, skipped), Table(rows), *notes])


def challenge_news(workspace: Workspace, name: str) -> str:
    """What a passed challenge means for its lesson."""
    course, records = workspace.course, workspace.records()
    steps = [step.name for step in course.lesson_of[name].steps]
    if _tested_out(course, records).intersection(steps):
        return (
            "Saved. You have tested out of this lesson, and may skip its other exercises. "
            "Your game borrows those steps from the kit."
        )
    if not records[name].is_own and not all(records[step].answer for step in steps):
        return "Saved. It does not count as testing out, because the solution's lines were shown."
    return "Saved."


def _tested_out(course: Course, records: Mapping[str, Record]) -> set[str]:
    """The steps that are not done, in the lessons whose challenge stands in for them."""
    own = {name for name, record in records.items() if record.is_own}
    passed = {name for name, record in records.items() if record.answer}
    lessons = [lesson for lesson in course.lessons if lesson.is_tested_out(own, passed)]
    return {step.name for lesson in lessons for step in lesson.steps} - passed


def _totals(course: Course, done: set[str], skipped: set[str]) -> str:
    required, challenges = set(course.required), set(course.challenges)
    optional = course.exercises.keys() - required - challenges
    counts = [
        (skipped, f"{len(skipped)} tested out"),
        (done & challenges, f"{len(done & challenges)} of {len(challenges)} challenges"),
        (done & optional, f"{len(done & optional)} of {len(optional)} optional ones"),
    ]
    first = f"{len(done & required)} of {len(required)} exercises done"
    *parts, last = first, *[text for names, text in counts if names]
    return f"{', '.join(parts)}, and {last}" if parts else last


def _heading(lesson: Lesson) -> str:
    return lesson.notebook + " (optional)" * lesson.optional


def _label(course: Course, name: str) -> str:
    return name + " (challenge)" * (name in course.challenges)


def _status(record: Record, skipped: set[str], name: str) -> str:
    return "tested out" if name in skipped else record.status


def _next_step(course: Course, records: Mapping[str, Record], skipped: set[str]) -> str:
    """Someone who joined late goes on from where they are, and returns to the gaps afterwards."""
    names = list(records)
    current = course.lesson_of[[names[0], *[name for name in names if records[name].tried]][-1]]
    start = names.index(current.exercises[0].name)
    left = [n for n in names[start:] + names[:start] if not records[n].answer and n not in skipped]
    for name in left:
        # Nobody has to do a lesson's challenge, so it is offered only when nothing else is left.
        is_extra = name in course.challenges and course.lesson_of[name].steps
        if name in course.required or (course.lesson_of[name] is current and not is_extra):
            return f"Next: `{name}`, in `{course.lesson_of[name].notebook}`."
    more = f" Optional: `{left[0]}`, in `{course.lesson_of[left[0]].notebook}`." if left else ""
    return f"Your game is complete. `minesweeper-lesson export FOLDER` makes it a project.{more}"
