"""Wasteful answers pass on any computer, and a fault that shows only late in a game fails."""

import itertools

import pytest

from minesweeper_lesson.checking.judge import judge
from minesweeper_lesson.guard import budget

from ..helpers import COURSE, run_cells


def verdict_of(name, source):
    answer = run_cells(source, namespace=dict(COURSE.library.values))[name]
    return judge(COURSE.exercises[name], answer, COURSE.library.values, explain=lambda: False)


COPIES_ITS_STACK = """
def reveal_with_stack(numbers, row, col, revealed, flags):
    todo = [(row, col)]
    while todo:
        r, c = todo[-1]
        todo = todo[:-1]
        if can_open(r, c, revealed, flags):
            revealed.add((r, c))
            todo = todo + cells_to_visit(numbers, r, c, revealed, flags)
"""
SWEEPS_THE_BOARD = """
def reveal_with_stack(numbers, row, col, revealed, flags):
    new = {(row, col)} - revealed - flags
    mine = set()
    while new:
        revealed |= new
        mine |= new
        new = {cell for r, c in mine for cell in cells_to_visit(numbers, r, c, revealed, flags)}
"""
WAITS_MANY_TIMES = """
def reveal_with_stack(numbers, row, col, revealed, flags):
    todo = [(row, col)] if can_open(row, col, revealed, flags) else []
    while todo:
        r, c = todo.pop(0)
        revealed.add((r, c))
        todo += cells_to_visit(numbers, r, c, revealed, flags)
"""


@pytest.mark.parametrize("slowness", [1, 10, 1000])
def test_a_wasteful_flood_passes_however_slow_the_computer_is(slowness, monkeypatch):
    """On the slowest, the backstop ends the large cases."""
    clock, ticks = budget.processor_time, itertools.count()
    if slowness == 1000:
        monkeypatch.setattr(budget, "processor_time", lambda: 0.2 * next(ticks))
    else:
        monkeypatch.setattr(budget, "processor_time", lambda: slowness * clock())
    assert verdict_of("reveal_with_stack", COPIES_ITS_STACK).status == "passed"


@pytest.mark.slow
def test_a_flood_that_cannot_finish_the_large_boards_passes_with_a_note():
    verdict = verdict_of("reveal_with_stack", SWEEPS_THE_BOARD)
    assert verdict.status == "passed" and "slow" in verdict.notes[0]
    assert "that it finished" in verdict.summary


def test_a_flood_whose_work_multiplies_fails_on_a_board_of_ordinary_size():
    verdict = verdict_of("reveal_with_stack", WAITS_MANY_TIMES)
    assert verdict.status == "failed" and "range(12)" in verdict.case


_LAY = "self._lay_mines(self._choose_mines((row, col)))"
LATE_FAULTS = [
    ("Game", _LAY, f"{_LAY}; self._mines = self._choose_mines((row, col))"),
    ("Game", _LAY, f"{_LAY}; self._mines = set(sorted(self._mines)[:4])"),
    ("Game", _LAY, f"{_LAY}; self._mines_laid = self.rows < 5"),
    ("Game", "if not self._is_over():", "if not self._is_over() and len(self._flags) < 6:"),
    ("Board", "make_move(self.game, row,", "make_move(self.game, min(row, 1),"),
    ("CarPark", "[None] * spaces", "[None] * min(spaces, 9)"),
    ("FloodIt", "self.moves_left -= 1", "self.moves_left = min(self.moves_left - 1, 9)"),
    ("lights_out", "0 <= c < cols", "0 <= c < min(cols, 4)"),
    ("flood_board", ".view()[row][col])", ".view()[min(row, 1)][col])"),
    ("make_ballot", "votes[name] += 1", "votes[name] = (votes[name] + 1) % 10"),
]


@pytest.mark.parametrize(("name", "old", "new"), LATE_FAULTS)
def test_a_fault_that_needs_a_whole_game_on_a_roomy_board_fails(name, old, new):
    assert old in COURSE.solution(name)
    assert verdict_of(name, COURSE.solution(name).replace(old, new)).status == "failed"
