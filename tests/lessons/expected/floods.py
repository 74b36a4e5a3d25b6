"""Lessons 03 and 04, and the flood of lesson 09."""

from .model import cells_of, seeded_floods

WALL = [[0, 2, -1, 2, 0], [0, 2, -1, 2, 0]]
# Its two areas of zeros touch only at a corner.
CORNER_TO_CORNER = [[0, 0, 1, -1], [0, 0, 1, 1], [1, 1, 0, 0], [-1, 1, 0, 0]]


def _opened(flood, numbers, row, col, revealed=(), flags=()):
    revealed, kept = set(revealed), set(flags)
    flood(numbers, row, col, revealed, kept)
    assert kept == set(flags)
    return revealed


def _spreads(flood):
    """What every flood does with a click on a covered cell."""
    assert _opened(flood, [[0]], 0, 0) == {(0, 0)}
    assert _opened(flood, [[0, 1, -1]], 0, 0) == {(0, 0), (0, 1)}
    assert _opened(flood, [[0, 1, -1]], 0, 1) == {(0, 1)}
    assert _opened(flood, WALL, 1, 4) == {(0, 3), (0, 4), (1, 3), (1, 4)}
    assert _opened(flood, CORNER_TO_CORNER, 0, 0) == set(cells_of(4, 4)) - {(0, 3), (3, 0)}
    assert _opened(flood, [[0, 0, 0, 0]], 0, 0, flags=[(0, 2)]) == {(0, 0), (0, 1)}
    for arguments, expected in seeded_floods():
        assert _opened(flood, *arguments) == expected


def _is_a_flood(flood):
    _spreads(flood)
    assert _opened(flood, [[0, 0]], 0, 1, flags=[(0, 1)]) == set()
    assert _opened(flood, [[0, 0]], 0, 1, revealed=[(0, 1)]) == {(0, 1)}
    assert _opened(flood, [[0, 1, -1]], 0, 2) == {(0, 2)}


def lines(reveal_line):
    for line, col, revealed, expected in [
        ([0, 0, 0, 1, -1], 1, set(), {0, 1, 2, 3}),
        ([0, 0, 0, 1, -1], 3, set(), {3}),
        ([0, 1, -1, 1, 0, 0], 5, set(), {3, 4, 5}),
        ([0, 1, -1], 2, set(), {2}),
        ([0], 0, set(), {0}),
        ([0, 0], -1, set(), set()),
        ([0, 0], 2, set(), set()),
        ([0, 0, 0], 1, {1}, {1}),
    ]:
        reveal_line(line, col, revealed)
        assert revealed == expected


def openable(can_open):
    assert can_open(0, 1, set(), set()) is True
    assert can_open(0, 1, {(1, 0)}, {(0, 0)}) is True
    assert can_open(0, 1, {(0, 1)}, set()) is False
    assert can_open(0, 1, {(0, 0)}, {(0, 1)}) is False


def by_recursion(reveal_recursive):
    _is_a_flood(reveal_recursive)


def next_cells(cells_to_visit):
    assert cells_to_visit([[0, 1, -1]], 0, 0, {(0, 0)}, set()) == [(0, 1)]
    assert cells_to_visit([[0, 1, -1]], 0, 1, {(0, 1)}, set()) == []
    assert cells_to_visit([[0, 1, -1]], 0, 2, {(0, 2)}, set()) == []
    assert cells_to_visit([[0]], 0, 0, {(0, 0)}, set()) == []
    revealed, flags = {(1, 4), (0, 3)}, {(0, 4)}
    assert cells_to_visit(WALL, 1, 4, revealed, flags) == [(1, 3)]
    assert (revealed, flags) == ({(1, 4), (0, 3)}, {(0, 4)})
    assert sorted(cells_to_visit(WALL, 0, 0, {(0, 0)}, set())) == [(0, 1), (1, 0), (1, 1)]


def with_a_stack(reveal_with_stack):
    _is_a_flood(reveal_with_stack)
    assert len(_opened(reveal_with_stack, [[0] * 3000], 0, 0)) == 3000  # too deep to recurse


def with_a_queue(reveal_with_queue):
    _is_a_flood(reveal_with_queue)


def nearest_first(reveal_with_queue):
    assert reveal_with_queue([[0, 0, 0]], 0, 2, set(), set()) == [(0, 2), (0, 1), (0, 0)]
    assert reveal_with_queue([[0, 0]], 0, 0, set(), {(0, 0)}) == []
    assert reveal_with_queue([[0, 0]], 0, 0, {(0, 1)}, set()) == [(0, 0)]
    order = reveal_with_queue([[0] * 5] * 5, 2, 2, set(), set())
    assert sorted(order) == cells_of(5, 5)
    assert [max(abs(r - 2), abs(c - 2)) for r, c in order] == [0] + [1] * 8 + [2] * 16


def after_the_hunt(open_area):
    _spreads(open_area)
