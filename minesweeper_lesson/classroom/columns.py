"""The exercises that the class view shows. Added lessons are known only from learners' files."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..curriculum.course import Course
from ..storage.text import safe_line
from .summary import Summary

MOST_ADDED = 200  # exercises
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Group:
    """One lesson's columns."""

    notebook: str
    label: str
    exercises: tuple[str, ...]


def groups_of(course: Course, summaries: Iterable[Summary]) -> list[Group]:
    """The course's lessons, then the added ones by name. An exercise gets one column."""
    groups = [
        Group(lesson.notebook, lesson.number, tuple(each.name for each in lesson.exercises))
        for lesson in course.lessons
        if lesson.exercises
    ]
    editions = Counter(item for summary in summaries for item in summary.lessons.items())
    added: dict[str, list[str]] = {}
    seen, most = set(course.exercises), len(course.exercises) + MOST_ADDED
    # What most learners have comes first, so one odd file cannot crowd it out.
    for notebook, names in sorted(editions, key=lambda edition: (-editions[edition], edition)):
        for name in names:
            if name not in seen and _is_name(name) and len(seen) < most:
                seen.add(name)
                added.setdefault(safe_line(notebook, 100), []).append(name)
    return groups + [Group(n, n.removesuffix(".ipynb"), tuple(added[n])) for n in sorted(added)]


def _is_name(text: str) -> bool:
    return text.isidentifier() and len(text) <= _LONGEST_NAME
