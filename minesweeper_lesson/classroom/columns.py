"""The class view's exercises. An added lesson may be known only from learners' files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..curriculum.adding import with_lesson, with_lessons
from ..curriculum.course import Course, Lesson, Listing, has_tested_out
from ..lessons import kit_course
from ..storage.text import safe_line
from ..workspace.added import lesson_folder
from .sharing import keep_lessons_out
from .summary import Progress, Summary

MOST_ADDED = 200  # exercises
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Group:
    """One lesson's columns."""

    notebook: str
    label: str
    steps: tuple[str, ...]
    challenges: tuple[str, ...]

    @property
    def exercises(self) -> tuple[str, ...]:
        return self.steps + self.challenges

    def is_tested_out(self, progress: Progress) -> bool:
        is_done = progress.passed.issuperset(self.steps)  # The commonest case, and quick to tell.
        return not is_done and has_tested_out(
            self.steps, self.challenges, progress.before_solution, progress.passed
        )


def course_for(class_dir: Path, add: Sequence[Path], listings: Sequence[Listing] = ()) -> Course:
    """With the instructor's own lessons, which say what their questions ask and what is right."""
    keep_lessons_out(class_dir, [*add, *[Path(each.folder) for each in listings]])
    course = with_lessons(kit_course(), listings)
    for folder in map(lesson_folder, add):
        if folder not in [lesson.path.parent for lesson in course.lessons]:
            course = with_lesson(course, folder)
    return course


def groups_of(course: Course, summaries: Sequence[Summary]) -> list[Group]:
    """The course's lessons, then the added ones by name. An exercise gets one column."""
    groups = [_group_of(lesson) for lesson in course.lessons if lesson.exercises]
    editions = Counter(item for summary in summaries for item in summary.lessons.items())
    added: dict[str, list[str]] = {}
    seen, most = set(course.exercises), len(course.exercises) + MOST_ADDED
    # What most learners have comes first, so one odd file cannot crowd it out.
    for notebook, names in sorted(editions, key=lambda edition: (-editions[edition], edition)):
        for name in names:
            if name not in seen and _is_name(name) and len(seen) < most:
                seen.add(name)
                added.setdefault(safe_line(notebook, 100), []).append(name)
    votes = Counter(name for each in summaries for name in set(each.challenges))
    have = Counter(n for each in summaries if each.challenges for n in _added_names(each))
    for notebook, exercises in sorted(added.items()):
        challenges = tuple(name for name in exercises if 2 * votes[name] > have[name])
        steps = tuple(name for name in exercises if name not in challenges)
        groups.append(Group(notebook, notebook.removesuffix(".ipynb"), steps, challenges))
    return groups


def _group_of(lesson: Lesson) -> Group:
    label = lesson.path.stem if lesson.is_added else lesson.number
    steps, challenges = (tuple(e.name for e in part) for part in (lesson.steps, lesson.challenges))
    return Group(lesson.notebook, label, steps, challenges)


def _added_names(summary: Summary) -> set[str]:
    return {name for names in summary.lessons.values() for name in names}


def _is_name(text: str) -> bool:
    return text.isidentifier() and len(text) <= _LONGEST_NAME
