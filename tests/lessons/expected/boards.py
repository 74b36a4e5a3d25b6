"""Lessons 00 to 02."""

import random
from collections import Counter

from .model import cells_of, numbers_of, seeded_games


def safe_cells(count_safe_cells):
    assert count_safe_cells(9, 9, 10) == 71
    assert count_safe_cells(16, 30, 99) == 381
    assert count_safe_cells(1, 1, 0) == 1
    assert count_safe_cells(2, 3, 5) == 1


def grids(make_grid):
    assert make_grid(2, 3, "#") == [["#", "#", "#"], ["#", "#", "#"]]
    assert make_grid(3, 1, 0) == [[0], [0], [0]]
    assert make_grid(1, 1, None) == [[None]]


def each_row_is_its_own_list(make_grid):
    grid = make_grid(2, 2, 0)
    grid[0][1] = 7
    assert grid == [[0, 7], [0, 0]]


def bounds(in_bounds):
    around = [(row, col) for row in range(-2, 5) for col in range(-2, 5)]
    inside = [cell for cell in around if in_bounds(*cell, 2, 3)]
    assert inside == [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert in_bounds(0, 0, 1, 1) is True
    assert in_bounds(0, 1, 1, 1) is False


def corners_edges_and_middle(neighbors):
    assert neighbors(0, 0, 1, 1) == []
    assert sorted(neighbors(0, 0, 2, 3)) == [(0, 1), (1, 0), (1, 1)]
    assert sorted(neighbors(1, 2, 2, 3)) == [(0, 1), (0, 2), (1, 1)]
    assert sorted(neighbors(0, 2, 1, 5)) == [(0, 1), (0, 3)]
    above, beside, below = [(1, 2), (1, 3), (1, 4)], [(2, 2), (2, 4)], [(3, 2), (3, 3), (3, 4)]
    assert sorted(neighbors(2, 3, 9, 9)) == above + beside + below


def neighbors_on_any_board(neighbors):
    for game, rng in seeded_games():
        cell = rng.choice(game.cells)
        assert sorted(neighbors(*cell, game.rows, game.cols)) == game.around(cell)


def texts(board_text):
    assert board_text([[0, 1], ["#", "F"]]) == "0 1\n# F"
    assert board_text([[-1]]) == "-1"
    assert board_text([[1, 2, 3]]) == "1 2 3"
    assert board_text([["a"], ["b"], ["c"]]) == "a\nb\nc"


def zones(safe_zone):
    assert safe_zone(2, 3, 2, (0, 0)) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert safe_zone(2, 3, 3, (0, 0)) == {(0, 0)}
    assert safe_zone(1, 1, 0, (0, 0)) == {(0, 0)}
    assert safe_zone(1, 5, 3, (0, 4)) == {(0, 3), (0, 4)}
    assert safe_zone(1, 5, 4, (0, 4)) == {(0, 4)}
    assert safe_zone(4, 4, 7, (1, 1)) == set(cells_of(3, 3))
    assert safe_zone(4, 4, 8, (1, 1)) == {(1, 1)}


def mines_that_fit_in_one_way(place_mines):
    rng = random.Random(1)
    assert place_mines(2, 3, 2, (0, 0), rng) == {(0, 2), (1, 2)}
    assert place_mines(1, 4, 2, (0, 3), rng) == {(0, 0), (0, 1)}
    assert place_mines(4, 1, 2, (3, 0), rng) == {(0, 0), (1, 0)}
    assert place_mines(2, 2, 3, (1, 0), rng) == {(0, 0), (0, 1), (1, 1)}
    assert place_mines(1, 1, 0, (0, 0), rng) == set()


def every_allowed_cell_has_the_same_chance(place_mines):
    boards = [place_mines(2, 4, 2, (0, 0), random.Random(seed)) for seed in range(400)]
    assert {len(mines) for mines in boards} == {2}
    counts = Counter(cell for mines in boards for cell in mines)
    assert set(counts) == {(0, 2), (0, 3), (1, 2), (1, 3)}
    assert all(160 < count < 240 for count in counts.values())  # 200, within 4 deviations
    assert boards[:20] == [place_mines(2, 4, 2, (0, 0), random.Random(s)) for s in range(20)]


def numbers(number_grid):
    assert number_grid(1, 4, {(0, 0), (0, 1)}) == [[-1, -1, 1, 0]]
    assert number_grid(1, 1, set()) == [[0]]
    assert number_grid(2, 3, {(0, 2), (1, 0)}) == [[1, 2, -1], [-1, 2, 1]]
    ring = set(cells_of(3, 3)) - {(1, 1)}
    assert number_grid(3, 3, ring) == [[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]]


def numbers_on_any_board(number_grid):
    for game, _ in seeded_games():
        assert number_grid(game.rows, game.cols, game.mines) == numbers_of(game)


def xrays(xray):
    assert xray([[-1, 1, 0]]) == [["*", "1", "."]]
    assert xray([[0]]) == [["."]]
    grid = [[8, -1], [0, 2]]
    assert xray(grid) == [["8", "*"], [".", "2"]]
    assert grid == [[8, -1], [0, 2]]
