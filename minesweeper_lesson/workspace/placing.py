"""Where in a new edition each cell goes that a learner wrote or edited."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nbformat import NotebookNode

from ..curriculum.notebook import starter_name
from .needs import names_answered, names_given, names_needed
from .origins import Place, Traced, Versions, digest

_HEADING = re.compile(r"^#+ ", re.MULTILINE)
_FENCED = re.compile(r"```.*?```", re.DOTALL)


@dataclass(eq=False)
class Work:
    """It goes after the new edition's cell at `place`, or in its stead if that is its slot."""

    traced: Traced
    place: Place
    earlier: list[Traced]  # what stood above it
    task: NotebookNode | None = None  # the kit's text that it answers, if that is gone

    @property
    def is_in_slot(self) -> bool:
        return self.place == self.traced.slot


def place_work(
    theirs: list[Traced], homes: Mapping[str, Place], course: Mapping[str, Versions]
) -> list[Work]:
    """In their order. `homes` has the new place of each exercise of this notebook."""
    works = list(_by_neighbors(theirs, course))
    _keep_last_answers_last(works, homes)
    _bring_helpers(works, homes)
    return works


def _before(place: Place) -> Place:
    return Place(place.notebook, place.at - 1)


def _by_neighbors(theirs: list[Traced], course: Mapping[str, Versions]) -> Iterator[Work]:
    """After the last cell above it that is still in the course."""
    here, task = Place(theirs[0].notebook if theirs else "", -1), None
    for at, each in enumerate(theirs):
        here = each.slot or (_section_of(theirs[at:], here) if _is_heading(each) else here)
        if _is_text(each):
            task = each.cell if _is_retired_task(theirs[at:], course) else None
            if task and _HEADING.match(task.source):
                here = _end_of_section(here, course)
        if each.is_work:
            yield Work(each, each.slot or here, theirs[:at], task)
            task = None


def _is_text(each: Traced) -> bool:
    return each.is_kits and each.cell.cell_type == "markdown"


def _is_heading(each: Traced) -> bool:
    return _is_text(each) and bool(_HEADING.search(_FENCED.sub("", each.cell.source)))


def _section_of(rest: list[Traced], here: Place) -> Place:
    """A heading is gone. What stood under it goes with the rest of its section, or the next one."""
    for at, each in enumerate(rest):
        if each.slot:
            is_same = not any(map(_is_heading, rest[1 : at + 1]))
            return _before(each.slot) if is_same or each.slot.notebook != here.notebook else here
    return here


def _is_retired_task(rest: list[Traced], course: Mapping[str, Versions]) -> bool:
    """Has the learner written code under this text, of which the new edition has no trace?"""
    text, *below = rest
    below = below[: [*map(_is_text, below), True].index(True)]
    if text.is_work or any(each.slot for each in below):
        return False
    if text.slot:  # Reworded text is the same task, unless its code cell is gone.
        is_same = digest(course[text.slot.notebook].new[text.slot.at]) == digest(text.cell)
        if is_same or not any(each.is_kits for each in below):
            return False
    return any(each.is_work and each.code.strip() for each in below)


def _end_of_section(place: Place, course: Mapping[str, Versions]) -> Place:
    """An old heading must not cut a new section in two."""
    rest = course[place.notebook].new[place.at + 1 :]
    starts = [cell.cell_type == "markdown" and bool(_HEADING.match(cell.source)) for cell in rest]
    return Place(place.notebook, place.at + [*starts, True].index(True))


def _keep_last_answers_last(works: list[Work], homes: Mapping[str, Place]) -> None:
    """An answer in a cell of their own goes with its exercise, and never above an older one."""
    answers = {work: names_answered(work.traced.code) & homes.keys() for work in works}
    latest: dict[str, Place] = {}
    for at, work in enumerate(works):
        names, was = answers[work], work.place
        if names and not (work.is_in_slot and starter_name(work.traced.cell)):
            later = [
                w for w in works[at + 1 :] if w.is_in_slot and w.place in map(homes.get, names)
            ]
            if final := [w.place for w in later if answers[w] & names]:
                work.place = _not_after(was, _before(min(final)))
            else:
                floors = [latest[name] for name in names & latest.keys()]
                work.place = _not_before(was, max(floors or [min(map(homes.__getitem__, names))]))
            for follower in works[at + 1 :]:
                if follower.place != was or follower.is_in_slot:
                    break
                follower.place = work.place
        latest |= {
            name: work.place for name in names if homes[name].notebook == work.place.notebook
        }


def _not_before(place: Place, limit: Place) -> Place:
    return max(place, limit) if place.notebook == limit.notebook else limit


def _not_after(place: Place, limit: Place) -> Place:
    return min(place, limit) if place.notebook == limit.notebook else limit


def _bring_helpers(works: list[Work], homes: Mapping[str, Place]) -> None:
    """A cell of their own stays above the cells that use it, and follows if all of them leave."""
    needs = {work: names_needed(work.traced.code) for work in works}
    for at, helper in reversed(list(enumerate(works))):
        if helper.is_in_slot or names_answered(helper.traced.code) & homes.keys():
            continue
        names, limits = names_given(helper.traced.code), []
        for user in works[at + 1 :]:
            if names & needs[user]:
                limits.append(_before(user.place) if user.is_in_slot else user.place)
            names -= names_given(user.traced.code)
        if limits:
            near = [limit for limit in limits if limit.notebook == helper.place.notebook]
            helper.place = _not_after(helper.place, min(near or limits))
