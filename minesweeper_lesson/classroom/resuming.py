"""Where a learner stopped, from the times at which they last checked and saved."""

import json
from contextlib import suppress
from pathlib import Path

from ..curriculum.course import Lesson
from ..workspace import Workspace
from . import attempts


def where_stopped(workspace: Workspace) -> tuple[str, str] | None:
    """The notebook to open, and a sentence that says why. None if they have not begun."""
    lessons = list(workspace.course.lessons)
    time, at = max((_last_used(workspace, lesson), at) for at, lesson in enumerate(lessons))
    if not time:
        return None
    last = lessons[at].notebook
    going_on = next((x for x in lessons[at:] if not _is_finished(workspace, x)), lessons[at])
    if going_on.notebook == last:
        return last, f"You stopped in `{last}`."
    return (
        going_on.notebook,
        f"You stopped in `{last}`, which is done. Next is `{going_on.notebook}`.",
    )


def _last_used(workspace: Workspace, lesson: Lesson) -> float:
    tries = (workspace.peek(attempts.KEY, attempts.Attempts) or attempts.Attempts()).tries
    times = [0.0]
    for name in [exercise.name for exercise in lesson.exercises]:
        record = workspace.record(name)
        is_used = record.tried or record.hints_seen or record.solution_seen
        # A later lesson that borrows a step writes its record too.
        if record.answer or (is_used and not record.borrowed):
            times.append(workspace.written_at(f"exercises/{name}"))
        if name in tries:
            times.append(tries[name].until)
    with suppress(OSError, ValueError, LookupError, TypeError):
        path = workspace.root / lesson.notebook
        saved = path.stat().st_mtime
        # An update writes the notebook too, and then the record of its edition.
        if saved > workspace.written_at(f"lessons/{lesson.notebook}") and _has_run(path):
            times.append(saved)
    return max(times)


def _has_run(path: Path) -> bool:
    """Jupyter also saves a notebook that was only opened."""
    return any(cell.get("execution_count") for cell in json.loads(path.read_bytes())["cells"])


def _is_finished(workspace: Workspace, lesson: Lesson) -> bool:
    """A challenge counts once it is begun, or where it is all that the lesson has."""
    records = {each.name: workspace.record(each.name) for each in lesson.exercises}
    passed = {name for name, record in records.items() if record.answer}
    begun = {name for name, record in records.items() if record.tried}
    if lesson.is_tested_out({name for name in passed if records[name].is_own}, passed):
        return True
    return passed >= {*begun, *[each.name for each in lesson.steps or lesson.challenges]}
