"""Answers that several tests hand in."""

IN_BOUNDS = """
def in_bounds(r, c, h, w):
    return r in range(h) and c in range(w)
"""

NEIGHBORS = """
def neighbors(row, col, rows, cols):
    near = [(row + a, col + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    return [cell for cell in near if in_bounds(*cell, rows, cols)]
"""

NEIGHBORS_WITH_HELPERS = """
from itertools import product as pairs
import functools

STEPS = []
for step in pairs([-1, 0, 1], repeat=2):
    if step != (0, 0):
        STEPS.append(step)
CALLS = {"neighbors": False}

@functools.cache
def helper(rows, cols):
    return set(pairs(range(rows), range(cols)))  # every cell, größer

def neighbors(row, col, rows, cols):
    CALLS["neighbors"] = True
    for down, right in STEPS:
        if (row + down, col + right) in helper(rows, cols):
            yield row + down, col + right
"""
