"""Bringing a new edition of the course into the notebooks that a learner has worked in."""

import uuid
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..curriculum.notebook import starter_name
from .needs import names_answered, names_given, names_needed, supply
from .origins import Place, Traced, Versions, digest, slots_of, trace
from .placing import Work, place_work

_RETIRED = "*This part is no longer in the lesson. It is kept because you worked in it.*"
_SUPPLIED = "# Added by an update of the lessons, because your next cell uses it."
_YOURS = "-yours"  # ends the id of their version of a cell, where the new one has the id


@dataclass
class Merged:
    cells: list[NotebookNode] = field(default_factory=list)
    gave_to: set[str] = field(default_factory=set)  # the notebooks that now have some of its cells
    work_went_to: set[str] = field(default_factory=set)  # those that have some of the learner's
    new_starters: list[str] = field(default_factory=list)  # not shown, since they have an answer


@dataclass
class _Slot:
    """A cell of the new edition, and what the learner has at that place."""

    new: NotebookNode
    old: str | None = None  # the digest of the version that they were given
    untouched: NotebookNode | None = None
    is_deleted: bool = True


def merge(course: Mapping[str, Versions], steps: Container[str] = ()) -> dict[str, Merged]:
    """The new cells in the new order, with each cell that the learner wrote where it belongs.

    `steps` can be imported from the learner's module.
    """
    merged = {name: Merged() for name in course}
    slots = {Place(n, at): _Slot(cell) for n in course for at, cell in enumerate(course[n].new)}
    works: list[Work] = []
    for name, versions in course.items():
        if versions.theirs is None:
            continue
        places = slots_of(name, course)
        theirs = trace(name, course, places)
        for id in places.keys() & versions.old.keys():
            slots[places[id]].old = versions.old[id]
        for each in theirs:
            if each.slot:
                slots[each.slot].is_deleted = False
                slots[each.slot].untouched = None if each.is_work else each.cell
        own = {*places.values(), *[each.slot for each in theirs if each.slot]}
        homes = {tag: place for place in own if (tag := starter_name(slots[place].new))}
        placed = [w for w in place_work(theirs, homes, course) if not _has_arrived(w, course)]
        merged[name].work_went_to = {work.place.notebook for work in placed} - {name}
        merged[name].gave_to = {place.notebook for place in own} - {name}
        works += placed
    for name, result in merged.items():
        # What they wrote in this notebook runs after what arrives from another.
        here = [work for work in works if work.place.notebook == name]
        here.sort(key=lambda work: (work.place, work.traced.notebook == name))
        own_slots = [slot for place, slot in slots.items() if place.notebook == name]
        parts = list(_in_order(own_slots, here, result.new_starters))
        result.cells = with_unique_ids(list(_with_context(parts, steps)))
    return merged


def _has_arrived(work: Work, course: Mapping[str, Versions]) -> bool:
    """An update that was cut short has written this cell to its new notebook already."""
    cell, goal = work.traced.cell, course[work.place.notebook]
    ids = {cell.get("id"), _other_id(cell), goal.new[work.place.at].id if work.is_in_slot else ""}
    there = [digest(other) for other in goal.theirs or [] if other.get("id") in ids]
    return work.place.notebook != work.traced.notebook and digest(cell) in there


def _in_order(
    slots: list[_Slot], works: list[Work], hidden: list[str]
) -> Iterator[NotebookNode | Work]:
    at_place: dict[int, list[Work]] = defaultdict(list)
    for work in works:
        at_place[work.place.at].append(work)
    answers = [(work.place.at, names_answered(work.traced.code)) for work in works]
    yield from at_place[-1]
    for at, slot in enumerate(slots):
        name, is_changed = starter_name(slot.new), slot.old != digest(slot.new)
        edited = [work for work in at_place[at] if work.is_in_slot]
        # Under Run All, a starter would replace an answer above it.
        is_answered = any(name in names for i, names in answers if i < at or slot.is_deleted)
        if name and (edited or is_answered):
            hidden += [name] * is_changed
        elif slot.untouched and digest(slot.untouched) == digest(slot.new):
            yield _as(slot.new, slot.untouched)
        elif is_changed or not (edited or slot.is_deleted):
            yield slot.new
        for work in edited:
            if work is edited[-1] and (name or not is_changed):
                _as(slot.new, work.traced.cell)
            else:
                work.traced.cell.id = _other_id(work.traced.cell)
        yield from sorted(at_place[at], key=lambda work: work not in edited)


def _as(new: NotebookNode, theirs: NotebookNode) -> NotebookNode:
    """Their cell, with its text and outputs, takes the new cell's id, tags and slide type."""
    tags = [*theirs.metadata.get("tags", []), *new.metadata.get("tags", [])]
    theirs.metadata.update(new.metadata | ({"tags": list(dict.fromkeys(tags))} if tags else {}))
    theirs.id = new.id
    return theirs


def _other_id(cell: NotebookNode) -> str:
    return f"{str(cell.get('id'))[: 64 - len(_YOURS)]}{_YOURS}"


def _with_context(
    parts: list[NotebookNode | Work], steps: Container[str]
) -> Iterator[NotebookNode]:
    """A learner's cell brings the text that it answers, and the code that it needs to run."""
    setters: dict[str, Traced | None] = {}  # None for the kit
    for part in parts:
        traced = part.traced if isinstance(part, Work) else None
        if isinstance(part, Work):
            if part.task:
                yield _retired(part.task)
            if code := _missing(part, setters, steps):
                setters |= {name: _setter(part, name) for name in names_given(code)}
                yield new_code_cell(f"{_SUPPLIED}\n{code}")
            if part.traced.is_kits and not part.is_in_slot:
                part.traced.cell.id = _other_id(part.traced.cell)
        cell = part.traced.cell if isinstance(part, Work) else part
        if cell.cell_type == "code":
            setters |= dict.fromkeys(names_given(cell.source), traced)
        yield cell


def _retired(task: NotebookNode) -> NotebookNode:
    text: NotebookNode = new_markdown_cell(f"{task.source}\n\n{_RETIRED}")
    text.update({key: task[key] for key in ("metadata", "attachments") if key in task})
    return text


def _setter(work: Work, name: str) -> Traced | None:
    """The cell that gave the name its value, before the update."""
    return next((each for each in reversed(work.earlier) if name in names_given(each.code)), None)


def _missing(work: Work, setters: Mapping[str, Traced | None], steps: Container[str]) -> str:
    """It was left in another notebook, or taken out. Or new code has taken a helper's name."""
    needed = names_needed(work.traced.code)
    taken = {
        name
        for name in needed & setters.keys()
        if (was := _setter(work, name)) and not was.is_kits and not setters[name]
        if name not in steps and f"import {name}" not in was.code
    }
    known = setters.keys() - taken
    return supply(needed - known, known, [each.code for each in work.earlier], steps)


def with_unique_ids(cells: list[NotebookNode]) -> list[NotebookNode]:
    seen: set[str | None] = {None}
    for cell in cells:
        if cell.get("id") in seen:
            cell.id = uuid.uuid4().hex[:8]
        seen.add(cell.id)
    return cells
