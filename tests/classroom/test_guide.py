"""The instructor's guide agrees with itself and with the course."""

import re
from pathlib import Path

import pytest

from minesweeper_lesson.checking.causes.errors import _MEANINGS

from ..helpers import COURSE

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")


def tables(first_heading):
    found = re.findall(rf"(?m)^\| {first_heading} \|.*\n\|-.*\n((?:\|.*\n)+)", GUIDE)
    return [[[c.strip() for c in row.split("|")[1:]] for row in t.splitlines()] for t in found]


def minutes(clock):
    hours, rest = clock.split(":")
    return 60 * int(hours) + int(rest)


def test_the_minutes_add_up():
    assert sum(int(row[0]) for row in tables("Minutes")[0]) == 60
    assert [plan[-1][4] for plan in tables("Start")] == ["90", "210", "450", "450"]
    for plan in tables("Start"):
        *parts, end = plan
        for (start, _, show, work, length, *_), following in zip(parts, plan[1:], strict=True):
            assert minutes(start) + int(length) == minutes(following[0])
            assert not show or int(show) + int(work) == int(length)
        for column in (2, 3, 4):
            assert sum(int(part[column] or 0) for part in parts) == int(end[column])


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.notebook)
def test_a_lesson_has_notes_that_name_real_mistakes(lesson):
    notes = re.search(rf"(?ms)^### {lesson.number:02} .*?(?=^#|\Z)", GUIDE)[0]
    parts = re.findall(r"(?m)^- \*\*(.*?)\.\*\*", notes)
    assert parts == ["Goal", "Demonstrate", "Where people stall", "Discuss"]
    corpus = ROOT / "tests" / "lessons" / "corpus" / lesson.notebook.replace(".ipynb", ".txt")
    known = set(re.findall(r"wrong \[(.*?)\]", corpus.read_text(encoding="utf-8")))
    known |= {name for _, _, name, _ in _MEANINGS}
    known |= {mistake.name for exercise in lesson.exercises for mistake in exercise.mistakes}
    assert set() < set(re.findall(r"\[([a-z]+(?:-[a-z]+)+)\]", notes)) <= known
