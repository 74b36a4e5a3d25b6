"""Which of the kit's cells each of a learner's cells is, and where a new edition has put it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nbformat import NotebookNode

from ..curriculum.notebook import starter_name

Digests = dict[str, str]  # cell id: digest of its text as the kit shipped it


def digest(cell: NotebookNode) -> str:
    return hashlib.sha256(
        cell.source.replace("\r\n", "\n").strip().encode("utf-8", "replace")
    ).hexdigest()[:16]


def digests(cells: Iterable[NotebookNode]) -> Digests:
    return {cell.id: digest(cell) for cell in cells}


@dataclass(frozen=True)
class Versions:
    """One notebook: as the learner got it, as they have it, and as it is handed out now."""

    old: Digests
    theirs: list[NotebookNode] | None  # None if they have no such file
    new: list[NotebookNode]


class Place(NamedTuple):
    """A cell of the new edition. -1 is the top of the notebook."""

    notebook: str
    at: int


@dataclass(eq=False)
class Traced:
    """A cell of the learner's notebook."""

    cell: NotebookNode
    notebook: str
    is_kits: bool = False  # It was handed out, though it may have been edited since.
    is_work: bool = True  # They wrote it, or edited it.
    slot: Place | None = None  # the same cell in the new edition

    @property
    def code(self) -> str:
        return str(self.cell.source) if self.cell.cell_type == "code" else ""


def slots_of(name: str, course: Mapping[str, Versions]) -> dict[str, Place]:
    """By id: this notebook's new cells, and those that have moved from it to another."""
    places: dict[str, list[Place]] = {}
    for other, versions in course.items():
        for at, cell in enumerate(versions.new):
            places.setdefault(cell.id, []).append(Place(other, at))
    had = {*course[name].old, *[cell.get("id") for cell in course[name].theirs or []]}
    # An id that several notebooks use, such as `title`, does not name one cell.
    shared = {id for other in course.keys() - {name} for id in course[other].old}
    moved = {id: at[0] for id, at in places.items() if id in had - shared and len(at) == 1}
    return moved | {cell.id: Place(name, at) for at, cell in enumerate(course[name].new)}


def trace(name: str, course: Mapping[str, Versions], slots: dict[str, Place]) -> list[Traced]:
    """Cut and paste changes an id, so a tag or the text can also show which cell it is."""
    old, theirs = course[name].old, [Traced(cell, name) for cell in course[name].theirs or []]
    new = {place: course[place.notebook].new[place.at] for place in slots.values()}
    texts = {place: {old.get(cell.id), digest(cell)} for place, cell in new.items()}
    starters = [
        (starter_name(cell), Place(other, at))
        for other, versions in course.items()
        for at, cell in enumerate(versions.new)
        if starter_name(cell)
    ]

    def by_id(cell: NotebookNode) -> list[Place]:
        return [slots[cell.id]] if cell.get("id") in slots else []

    def by_tag(cell: NotebookNode) -> list[Place]:
        # An answer that was only copied here from another lesson does not go back there.
        places = [place for tag, place in starters if tag == starter_name(cell)]
        return [place for place in places if place in new or cell.get("id") in old]

    def by_text(cell: NotebookNode) -> list[Place]:
        text = digest(cell)
        return [place for place in texts if text in texts[place]]

    for sign in (by_id, by_tag, by_text):
        for each in [each for each in theirs if not each.slot]:
            taken = {other.slot for other in theirs}
            each.slot = next((place for place in sign(each.cell) if place not in taken), None)
    ids = {each.cell.get("id") for each in theirs}
    absent = {text for id, text in old.items() if id not in ids}
    for each in theirs:
        given = {
            old.get(each.cell.get("id", "")),
            *absent,
            *texts.get(each.slot or Place("", 0), ()),
        }
        each.is_work = digest(each.cell) not in given
        each.is_kits = bool(each.slot) or each.cell.get("id") in old or not each.is_work
    return theirs
