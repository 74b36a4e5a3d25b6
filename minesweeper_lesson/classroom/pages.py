"""An overview as HTML. Every value from a learner's file is escaped here."""

import time
import zlib
from collections import Counter
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from weakref import WeakKeyDictionary

from jinja2 import Environment
from markupsafe import Markup

from ..render.message import inline
from ..render.templates import templates_of
from ..storage import write_atomic
from ..storage.sheets import write_sheet
from . import example
from .columns import Group
from .failure import Failure
from .overview import STUCK, Learner, Overview
from .sheet import rows_of
from .summary import UNTOUCHED, Progress, Standing

MOST_MISTAKES = 6
SHOWN = "Shown"  # the switch that holds the question whose answer is shown

# Each has its own sign, so that color is never the only one.
_SIGNS = {
    "passed": ("✓", "passed"),
    "read": ("R", "passed, then opened the solution"),
    "lines": ("L", "passed after the solution's shuffled lines"),
    "solution": ("S", "passed after the solution"),
    "unknown": ("U", "passed, solution seen, order unknown"),
    "out": ("T", "tested out"),
    "failed": ("✗", "failed"),
    "stuck": ("!", f"stuck for {STUCK // 60} minutes or more"),
    "helped": ("?", "saw help, no check yet"),
    "borrowed": ("b", "borrowed"),
    "untouched": ("·", "not attempted"),
}
# Most files are the same at the next refresh, and so are their rows of the grid.
_rows: WeakKeyDictionary[Progress, tuple[object, Markup]] = WeakKeyDictionary()


def html(
    overview: Overview,
    key: str = "class",
    grid: bool = True,
    question: str = "",
    shown: str = "",
    alone: bool = False,
) -> str:
    """A piece of a page. `key` keeps its ids apart from those of another view on that page.

    It has this `question`, or else the current one, with its answer if that is the one `shown`.
    """
    asked = question if question in overview.tallies else overview.current_question
    # A count of right answers would give away which bar is the right one.
    scored = {id: tally for id, tally in overview.tallies.items() if id != asked or id == shown}
    options = {"asked": asked, "is_shown": asked == shown, "alone": alone, "scored": scored}
    return _render("view.html", overview, key=key, grid=grid, made="", **options)


def write_report(overview: Overview, folder: Path) -> list[Path]:
    page, sheet = folder / "class.html", folder / "class.csv"
    options = {"asked": "", "alone": False, "scored": overview.tallies, "grid": True}
    made = time.strftime("%Y-%m-%d %H:%M")
    write_atomic(page, _render("page.html", overview, key="class", made=made, **options))
    write_sheet(sheet, rows_of(overview))
    return [page, sheet]


def duration(seconds: float) -> str:
    minutes = int(seconds // 60)
    if minutes < 120:
        return f"{minutes} min" if minutes else "<1 min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def _render(template: str, overview: Overview, **more: object) -> str:
    totals = Counter(chain.from_iterable(each.progress.passed for each in overview.learners))
    more |= {"totals": totals, "attempts": overview.attempts, "steps": overview.steps}
    more |= {"numbers": overview.numbers, "challenges": overview.challenges}
    return _templates().get_template(template).render(vars(overview), **more)


@cache
def _templates() -> Environment:
    templates = templates_of(__package__)
    templates.filters.update(
        duration=duration,
        cells=_row,
        headings=_headings,
        with_code=_with_code,
        on_card=example.on_card,
        enlarged=example.enlarged,
        tag=_tag,
    )
    templates.globals.update(signs=_SIGNS, most_mistakes=MOST_MISTAKES, shown_switch=SHOWN)
    return templates


def _headings(groups: list[Group]) -> list[tuple[str, str, int]]:
    """Label, notebooks and width. Two notebooks with one number are one lesson."""
    lessons = [(label, list(parts)) for label, parts in groupby(groups, lambda group: group.label)]
    return [
        (label, ", ".join(p.notebook for p in parts), sum(len(p.exercises) for p in parts))
        for label, parts in lessons
    ]


def _with_code(text: str) -> Markup:
    return Markup(inline(text))


def _tag(failure: Failure) -> str:
    """For ids. What was unfolded must stay with its mistake when the order changes."""
    return f"{zlib.crc32(repr(failure.kind).encode()):08x}"


def _row(learner: Learner, groups: list[Group]) -> Markup:
    trouble = learner.trouble
    stuck_on = trouble.failure.exercise if trouble and trouble.is_stuck else None
    made_for, row = _rows.get(learner.progress, (None, Markup()))
    if made_for != (groups, stuck_on):
        row = _cells(learner, groups, stuck_on)
        _rows[learner.progress] = (groups, stuck_on), row
    return row


def _cells(learner: Learner, groups: list[Group], stuck_on: str | None) -> Markup:
    cells = []
    for group in groups:
        is_out = group in learner.tested_out
        for place, name in enumerate(group.exercises):
            step = learner.steps.get(name, UNTOUCHED)
            cells.append(_cell(name, step, name == stuck_on, is_out, place == 0))
    return Markup("".join(cells))


@lru_cache(maxsize=4096)  # A class has many cells, and few different ones.
def _cell(exercise: str, step: Standing, is_stuck: bool, is_out: bool, starts: bool) -> str:
    kind = _kind(step, is_stuck, is_out)
    facts = [
        f"{exercise}: {_SIGNS[kind][1] if step.way or kind == 'out' else step.status}",
        not step.way and step.solution_seen and "solution seen",
        not step.way and step.lines_seen and "solution's lines seen",
        step.failures and f"failed checks: {step.failures}",
        step.hints and f"hints: {step.hints}",
    ]
    title = "; ".join(fact for fact in facts if fact)
    cell = Markup('<td class="ms-{}{}" title="{}">{}</td>')
    return cell.format(kind, " ms-first" * starts, title, _SIGNS[kind][0])


def _kind(step: Standing, is_stuck: bool, is_out: bool) -> str:
    if step.way:
        return step.way
    if step.status == "failed" and (is_stuck or not is_out):
        return "stuck" if is_stuck else "failed"
    if is_out:
        return "out"
    if step.hints or step.solution_seen or step.lines_seen:
        return "helped"
    return "borrowed" if step.status == "borrowed" else "untouched"
