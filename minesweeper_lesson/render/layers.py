"""Where the parts of a diagram go: in columns from left to right, by Sugiyama's method.

An arrow has a place of its own in each column that it passes, and bends only between columns.
So no line runs through a box or a label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

Size = tuple[float, float]
Link = tuple[int, int]  # from one box to another, by their indexes

_ACROSS, _DOWN = 30, 16  # pixels between columns, and between the places in one
_SWEEPS = 9


@dataclass(eq=False)
class Place:
    """`x` and `y` are its middle. `reach` is half the width of its column."""

    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0
    reach: float = 0
    sides: tuple[list["Place"], list["Place"]] = field(default_factory=lambda: ([], []))


@dataclass(frozen=True)
class Layout:
    boxes: list[Place]
    routes: dict[Link, list[Place]]  # from box to box; the second place holds the label
    width: float
    height: float


def lay_out(boxes: Sequence[Size], labels: Mapping[Link, Size]) -> Layout:
    """`labels` has every link. None may lead from a box to itself."""
    ranks, places = _ranks(len(boxes), list(labels)), [Place(*size) for size in boxes]
    columns: list[list[Place]] = [[] for _ in range(2 * max(ranks) + 1)]
    for rank, place in zip(ranks, places, strict=True):
        columns[2 * rank].append(place)
    routes = {}
    for (start, end), size in labels.items():
        step = 1 if ranks[start] < ranks[end] else -1
        route = [places[start]]
        for at in range(2 * ranks[start] + step, 2 * ranks[end], step):
            route.append(Place(*size) if len(route) == 1 else Place())
            columns[at].append(route[-1])
        routes[start, end] = route = [*route, places[end]]
        for left, right in pairwise(route[::step]):
            left.sides[1].append(right)
            right.sides[0].append(left)
    return Layout(places, routes, _set_x(columns), _set_y(columns))


def _ranks(count: int, links: list[Link]) -> list[int]:
    """The longest way to each box, with the links that close a circle turned round."""
    before: dict[int, set[int]] = {}

    def visit(box: int, path: list[int]) -> None:
        before[box] = set()
        for end in [end for start, end in links if start == box]:
            if end not in before:
                visit(end, [*path, box])
            first, second = (end, box) if end in path else (box, end)
            before[second].add(first)

    for box in range(count):
        if box not in before:
            visit(box, [])
    ranks = [0] * count
    for box in TopologicalSorter(before).static_order():
        ranks[box] = max((ranks[other] + 1 for other in before[box]), default=0)
    return ranks


def _set_x(columns: list[list[Place]]) -> float:
    left = 0.0
    for column in columns:
        reach = max(place.width for place in column) / 2
        for place in column:
            place.x, place.reach = left + reach, reach
        left += 2 * reach + _ACROSS
    return left - _ACROSS


def _set_y(columns: list[list[Place]]) -> float:
    """Sweep to and fro, and move each place towards those that it is linked to."""
    for sweep in range(_SWEEPS):
        side = sweep % 2
        for column in columns[::-1] if side else columns:
            wish = {
                p: fmean(q.y for q in p.sides[side] or p.sides[1 - side] or [p]) for p in column
            }
            column.sort(key=lambda place: round(wish[place], 3))
            _stack(column, [wish[place] for place in column])
    places = [place for column in columns for place in column]
    top = min(place.y - place.height / 2 for place in places)
    for place in places:
        place.y -= top
    return max(place.y + place.height / 2 for place in places)


def _stack(column: list[Place], wishes: list[float]) -> None:
    """As near to the wishes as their sizes allow. Places that touch move as one group."""
    offsets = [0.0]
    for upper, lower in pairwise(column):
        offsets.append(offsets[-1] + (upper.height + lower.height) / 2 + _DOWN)
    groups: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        groups.append([wish - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = [fmean(group) for group in groups for _ in group]
    for place, offset, shift in zip(column, offsets, shifts, strict=True):
        place.y = offset + shift
