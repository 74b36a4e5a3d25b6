"""Bringing a new edition of a lesson into a notebook that the learner has worked in."""

import hashlib
import uuid
from collections import defaultdict

from nbformat import NotebookNode

from .editions import exercise_of

Digests = dict[str, str]  # cell id: digest of its text as the kit shipped it


def digest(cell: NotebookNode) -> str:
    return hashlib.sha256(
        cell.source.replace("\r\n", "\n").strip().encode("utf-8", "replace")
    ).hexdigest()[:16]


def digests(notebook: NotebookNode) -> Digests:
    return {cell.id: digest(cell) for cell in notebook.cells}


def merge(theirs: list[NotebookNode], new: list[NotebookNode], old: Digests) -> list[NotebookNode]:
    """The new cells in the new order. Whatever the learner wrote stays, after the same cell."""
    new_ids = {cell.id for cell in new}
    matched: dict[str, NotebookNode] = {}
    added: dict[str | None, list[NotebookNode]] = defaultdict(list)
    previous = None
    for cell in theirs:
        origin = _origin(cell, new, old, matched)
        if origin and origin in new_ids:
            matched[origin], previous = cell, origin
        elif origin is None or digest(cell) != old[origin]:
            added[previous].append(cell)
    cells = added[None]
    for cell in new:
        cells += _versions(cell, matched.get(cell.id), old.get(cell.id)) + added[cell.id]
    return with_unique_ids(cells)


def _origin(
    cell: NotebookNode, new: list[NotebookNode], old: Digests, claimed: dict[str, NotebookNode]
) -> str | None:
    """Which of the kit's cells this is. Cut and paste changes an id, so there are other signs."""
    name = exercise_of(cell)
    candidates = [cell.get("id")] if cell.get("id") in {*old, *[c.id for c in new]} else []
    candidates += [c.id for c in new if name and exercise_of(c) == name]
    candidates += [c.id for c in new if digest(cell) in (old.get(c.id), digest(c))]
    return next((origin for origin in candidates if origin not in claimed), None)


def _versions(
    new: NotebookNode, theirs: NotebookNode | None, old: str | None
) -> list[NotebookNode]:
    if theirs is None:  # A cell that they deleted stays deleted, unless it has changed.
        return [] if old == digest(new) else [new]
    if digest(new) in (old, digest(theirs)) or (digest(theirs) != old and exercise_of(new)):
        theirs.id = new.id
        return [theirs]
    return [new] if digest(theirs) == old else [new, theirs]


def with_unique_ids(cells: list[NotebookNode]) -> list[NotebookNode]:
    seen: set[str | None] = {None}
    for cell in cells:
        if cell.get("id") in seen:
            cell.id = uuid.uuid4().hex[:8]
        seen.add(cell.id)
    return cells
