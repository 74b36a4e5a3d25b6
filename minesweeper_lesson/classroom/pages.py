"""An overview as HTML and as CSV. Every value from a learner's file is escaped here."""

import time
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from ..curriculum.course import Course
from ..render.message import as_html, inline
from ..render.templates import templates_of
from ..render.verdict import evidence
from ..storage import write_atomic
from ..storage.sheets import write_sheet
from .columns import Group
from .failure import Failure
from .overview import STUCK, Learner, Overview
from .summary import UNTOUCHED, Standing

MOST_MISTAKES = 6

# Each has its own sign, so that color is never the only one.
_SIGNS = {
    "passed": ("✓", "passed"),
    "seen": ("S", "passed, solution seen"),
    "failed": ("✗", "failed"),
    "stuck": ("!", f"stuck for {STUCK // 60} minutes or more"),
    "helped": ("?", "saw help, no check yet"),
    "borrowed": ("b", "borrowed"),
    "untouched": ("·", "not attempted"),
}


def html(overview: Overview, key: str = "class", grid: bool = True) -> str:
    """A piece of a page. `key` keeps its ids apart from those of another view on that page."""
    return _render("view.html", overview, key=key, grid=grid)


def write_report(overview: Overview, folder: Path) -> list[Path]:
    page, sheet = folder / "class.html", folder / "class.csv"
    made = time.strftime("%Y-%m-%d %H:%M")
    write_atomic(page, _render("page.html", overview, key="class", grid=True, made=made))
    write_sheet(sheet, _sheet(overview))
    return [page, sheet]


def duration(seconds: float) -> str:
    minutes = int(seconds // 60)
    if minutes < 120:
        return f"{minutes} min" if minutes else "<1 min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def _render(template: str, overview: Overview, **more: object) -> str:
    steps = (item for learner in overview.learners for item in learner.steps.items())
    totals = Counter(name for name, step in steps if step.status == "passed")
    return _templates().get_template(template).render(vars(overview), totals=totals, **more)


@cache
def _templates() -> Environment:
    templates = templates_of(__package__)
    templates.filters.update(
        duration=duration, cells=_cells, with_code=_with_code, evidence=_evidence
    )
    templates.globals.update(signs=_SIGNS, most_mistakes=MOST_MISTAKES)
    return templates


def _with_code(text: str) -> Markup:
    return Markup(inline(text))


def _evidence(failure: Failure, course: Course, code: bool = True) -> Markup:
    exercise = course.exercises.get(failure.exercise)
    verdict = failure.verdict(exercise.legend if exercise and code else "")
    if failure.boards and not code and (verdict.actual_board or verdict.given_board):
        verdict = replace(verdict, case=None, expected=None, actual=None)
    return Markup(as_html(evidence(verdict)))


def _cells(learner: Learner, groups: list[Group]) -> Markup:
    trouble = learner.trouble
    stuck_on = trouble.failure.exercise if trouble and trouble.is_stuck else None
    return Markup(
        "".join(
            _cell(name, learner.steps.get(name, UNTOUCHED), name == stuck_on, place == 0)
            for group in groups
            for place, name in enumerate(group.exercises)
        )
    )


@lru_cache(maxsize=4096)  # A class has many cells, and few different ones.
def _cell(exercise: str, step: Standing, is_stuck: bool, starts: bool) -> str:
    kind = "stuck" if is_stuck and step.status == "failed" else _kind(step)
    facts = [
        f"{exercise}: {_status(step)}",
        step.failures and f"failed checks: {step.failures}",
        step.hints and f"hints: {step.hints}",
    ]
    title = "; ".join(fact for fact in facts if fact)
    cell = Markup('<td class="ms-{}{}" title="{}">{}</td>')
    return cell.format(kind, " ms-first" * starts, title, _SIGNS[kind][0])


def _kind(step: Standing) -> str:
    if step.status in ("passed", "failed"):
        return "seen" if step.status == "passed" and step.solution_seen else step.status
    if step.hints or step.solution_seen:
        return "helped"
    return "borrowed" if step.status == "borrowed" else "untouched"


def _status(step: Standing) -> str:
    return step.status + ", solution seen" * step.solution_seen


def _sheet(overview: Overview) -> list[list[object]]:
    first = ["name", "code", "note", "done", "stuck_on", "stuck_minutes", "mistake"]
    exercises = overview.exercises
    rows: list[list[object]] = [[*first, *[n + " (exercise)" * (n in first) for n in exercises]]]
    for learner in overview.learners:
        notes = {
            "not started": not learner.has_started,
            "handed in": learner.handed_in,
            "not on the roster": learner.off_roster,
        }
        note = ", ".join(words for words, holds in notes.items() if holds)
        stuck: list[object] = ["", "", ""]
        if trouble := learner.trouble:
            stuck = [trouble.failure.exercise, int(trouble.seconds // 60), trouble.failure.mistake]
        steps = [_status(learner.steps.get(name, UNTOUCHED)) for name in exercises]
        # With no mark in front, a spreadsheet would read a code like 12e4 as a number.
        rows.append([learner.name, f"#{learner.code}", note, learner.passed, *stuck, *steps])
    blank = [UNTOUCHED.status] * len(exercises)
    return rows + [[name, "", "not started", 0, "", "", "", *blank] for name in overview.absent]
