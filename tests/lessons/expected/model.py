"""Seeded boards, and what the naive game says about them."""

import random
from itertools import combinations

from minesweeper_lesson import Rules

from ...engine.naive import NaiveGame


def naive(layout):
    return NaiveGame(layout, Rules())


def cells_of(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


def layout_of(rows, cols, mines):
    return ["".join(".*"[(r, c) in mines] for c in range(cols)) for r in range(rows)]


def numbers_of(game):
    return [
        [-1 if (r, c) in game.mines else game.number((r, c)) for c in range(game.cols)]
        for r in range(game.rows)
    ]


def showing(game, symbol):
    return {cell for cell in game.cells if game.shown[cell] == symbol}


def seeded_games(count=60, longest=6):
    """Yield a new naive game, and a generator for whatever else is to be chosen."""
    rng = random.Random(0)
    for _ in range(count):
        rows, cols = rng.randint(1, longest), rng.randint(1, longest)
        mines = rng.sample(cells_of(rows, cols), rng.randint(0, rows * cols // 3))
        yield naive(layout_of(rows, cols, mines)), rng


def seeded_floods():
    """Yield the arguments for a click on a covered safe cell, and what is open after it."""
    for game, rng in seeded_games():
        for cell in rng.sample(game.cells, len(game.cells) // 5):
            game.shown[cell] = "F" if cell in game.mines else rng.choice(["F", "open"])
        if covered := sorted(showing(game, "#") - game.mines):
            click = rng.choice(covered)
            arguments = numbers_of(game), *click, showing(game, "open"), showing(game, "F")
            game.open(click)
            yield arguments, showing(game, "open")


def seeded_positions():
    """Yield a game under way, with right flags, and every set of mines that fits its view."""
    for game, rng in seeded_games(150, longest=4):
        for cell in rng.sample(game.cells, len(game.cells) // 2):
            game.move("mark" if cell in game.mines else "reveal", cell)
        if game.state == "playing":
            flags, opened = showing(game, "F"), showing(game, "open")
            numbers = [(set(game.around(cell)), game.number(cell)) for cell in opened]
            ways = combinations(showing(game, "#"), len(game.mines) - len(flags))
            worlds = [flags | set(way) for way in ways]
            yield game, [w for w in worlds if all(len(near & w) == n for near, n in numbers)]
