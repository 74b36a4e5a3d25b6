"""How the class view grows with the class: python benchmarks/classroom.py

The baseline only opens and parses the same files. The sizes and the ways take turns.
"""

import json
import os
import platform
import random
import statistics
import tempfile
import time
from pathlib import Path

from minesweeper_lesson import check
from minesweeper_lesson.classroom import pages
from minesweeper_lesson.classroom.failure import Failure
from minesweeper_lesson.classroom.summary import Standing, Summary
from minesweeper_lesson.classroom.view import class_view
from minesweeper_lesson.lessons import kit_course

COURSE = kit_course()

SIZES = (30, 300, 3000)
ROUNDS = 7


def neighbors(row, col, rows, cols):
    return [(r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1)]


def make_class(folder, size, failure):
    """Near the worst case: everyone has tried every exercise, and half have a failed check."""
    rng = random.Random(size)
    folder.mkdir()
    for number in range(size):
        steps = {
            name: Standing("passed", rng.randrange(5), rng.randrange(3))
            for name in COURSE.exercises
        }
        id, own = f"{rng.getrandbits(64):016x}", failure if number % 2 else None
        content = Summary(id, f"Person {number}", 99, steps, own, rng.randrange(900)).to_bytes()
        (folder / f"{id}.json").write_bytes(content)
        os.utime(folder / f"{id}.json", (time.time() - 60,) * 2)
    names = [f"Person {number}" for number in range(size + size // 10)]
    folder.with_suffix(".csv").write_text("\n".join(["name", *names]), encoding="utf-8")


def ways(folder):
    roster, files = folder.with_suffix(".csv"), sorted(folder.iterdir())
    view = class_view(folder, roster)
    assert view.page["html"].count("<bdi>Person") >= len(files)

    def first():
        pages._cell.cache_clear()
        class_view(folder, roster).close()

    def refresh():
        for file in files[::10]:
            file.touch()
        view.refresh()

    return {
        "baseline": lambda: [json.loads(file.read_bytes()) for file in files],
        "first view": first,
        "refresh": refresh,
    }


def measure(top):
    failure = Failure.of("neighbors", check(neighbors))
    actions = {}
    for size in SIZES:
        make_class(top / str(size), size, failure)
        actions |= {(size, way): action for way, action in ways(top / str(size)).items()}
    times = {key: [] for key in actions}
    for _ in range(ROUNDS):
        for key, action in actions.items():
            start = time.perf_counter()
            action()
            times[key].append(time.perf_counter() - start)
    return {key: statistics.median(each) for key, each in times.items()}


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(
        f"{len(COURSE.exercises)} exercises, median of {ROUNDS}. A refresh finds a tenth changed.\n"
    )
    print(f"{'learners':>8}  {'':12}{'seconds':>8}{'ms each':>9}{'to baseline':>13}")
    with tempfile.TemporaryDirectory() as top:
        medians = measure(Path(top))
    for (size, way), took in medians.items():
        ratio = took / medians[size, "baseline"]
        print(f"{size:8}  {way:12}{took:8.3f}{1000 * took / size:9.2f}{ratio:13.1f}")
