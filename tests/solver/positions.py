"""Positions to test on, and a brute-force count that shares no code with the solver."""

import json
import random
from itertools import combinations
from pathlib import Path

from hypothesis import strategies as st

from minesweeper_lesson import Game

# Counted exactly, and checked against ms-toollib 1.5.20 and minesweepr.
KNOWN = [
    json.loads(line)
    for line in Path(__file__).with_name("positions.jsonl").read_text(encoding="utf-8").splitlines()
]


def cells_of(view, symbols):
    return [(r, c) for r, line in enumerate(view) for c, x in enumerate(line) if x in symbols]


def touch(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def fits(view, mines, numbers):
    return all(sum(touch((r, c), mine) for mine in mines) == int(view[r][c]) for r, c in numbers)


def arrangements(view, total):
    numbers = cells_of(view, "012345678")
    return [m for m in combinations(cells_of(view, "#F?"), total) if fits(view, m, numbers)]


def showing(layout, opened):
    mines = cells_of(layout, "*")
    return [
        "".join(
            str(sum(touch((r, c), mine) for mine in mines)) if (r, c) in opened else "#"
            for c in range(len(line))
        )
        for r, line in enumerate(layout)
    ]


def put(view, cell, symbol):
    row, col = cell
    return [*view[:row], view[row][:col] + symbol + view[row][col + 1 :], *view[row + 1 :]]


@st.composite
def small_positions(draw):
    """Any safe cells may be open, and marks are anywhere."""
    rng = random.Random(draw(st.integers(0, 10**9)))
    rows, cols = rng.randint(1, 4), rng.randint(2, 5)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    covered = rng.sample(cells, rng.randint(2, min(len(cells), 11)))
    mines = covered[: rng.randrange(len(covered))]
    layout = ["".join(".*"[(r, c) in mines] for c in range(cols)) for r in range(rows)]
    view = showing(layout, set(cells) - set(covered))
    for cell in covered:
        view = put(view, cell, rng.choice("#######F?"))
    return view, len(mines)


def too_hard():
    """Every other cell of every other row is open, which ties the whole board together."""
    game = Game(30, 30, 250, seed=1)
    game.reveal(0, 0)
    layout = game.layout()
    opened = {(r, c) for r, c in cells_of(layout, ".") if r % 2 and c % 2}
    view = showing(layout, opened)
    for cell in cells_of(view, "08"):
        view = put(view, cell, "#")
    return view, 250
