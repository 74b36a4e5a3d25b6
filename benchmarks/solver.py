"""The solver beside ms-toollib, which is Rust: python benchmarks/solver.py [POSITIONS.jsonl]

It needs `pip install ".[benchmarks]"`. The two take turns on the same positions.
"""

import json
import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import ms_toollib

from minesweeper_lesson import Game, solver
from minesweeper_lesson.solver.bot import play_out

POSITIONS = Path(__file__).parents[1] / "tests" / "solver" / "positions.jsonl"
EXPERT, FIRST_CLICK = (16, 30, 99), (3, 3)
REPEATS, BOARDS, GAMES = 9, 301, 5_000


def seconds(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def medians(pairs):
    return [statistics.median(times) for times in zip(*pairs, strict=True)]


def time_position(position):
    view, mines = position["view"], position["mines"]
    grid = [[10 if symbol == "#" else int(symbol) for symbol in line] for line in view]
    return medians(
        (
            seconds(solver.probabilities, view, mines),
            seconds(ms_toollib.cal_probability_onboard, grid, mines),
        )
        for _ in range(REPEATS)
    )


def time_board(seed):
    return (
        seconds(solver.no_guess_layout, *EXPERT, FIRST_CLICK, seed),
        seconds(ms_toollib.laymine_solvable, *EXPERT, *FIRST_CLICK),
    )


def report(task, ours, theirs, target):
    print(
        f"{task}: {ours * 1000:.1f} ms, ms-toollib {theirs * 1000:.1f} ms, "
        f"{ours / theirs:.2f} times its time (target: {target} or less)"
    )


def wins(seed):
    game = Game(*EXPERT, seed=seed)
    game.reveal(*FIRST_CLICK)
    return play_out(game, EXPERT[2])


def main(path):
    positions = [json.loads(line) for line in path.read_bytes().splitlines()]
    for kind, target in [("expert", 2), ("expert-slow", 1)]:
        times = [time_position(p) for p in positions if p["id"].rpartition("-")[0] == kind]
        report(f"{len(times)} {kind} positions", *map(sum, zip(*times, strict=True)), target)
    report("median no-guess expert board", *medians(map(time_board, range(BOARDS))), 20)
    with ProcessPoolExecutor() as pool:
        rate = statistics.mean(pool.map(wins, range(GAMES), chunksize=50))
    margin = 1.96 * math.sqrt(rate * (1 - rate) / GAMES)
    print(f"won {rate:.1%} of {GAMES:,} games (95%: {rate - margin:.1%} to {rate + margin:.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else POSITIONS)
