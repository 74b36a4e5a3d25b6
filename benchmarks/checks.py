"""How long a learner waits for a check: python benchmarks/checks.py

The baseline is the usual way to isolate an answer: a new Python process that imports the
learner's module and runs the same cases. It neither compares, explains nor saves.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from minesweeper_lesson import check
from minesweeper_lesson.course import load_my_work
from minesweeper_lesson.lessons import kit_course

COURSE = kit_course()

REPEATS = 5

RUNAWAYS = {
    "while True": "while True: pass",
    "with a bare except": "while True:\n  try:\n   while True: pass\n  except: pass",
    "printing": "while True: print(row)",
    "recursion": "return in_bounds(row, col, rows, cols)",
    "recursion, bare except": "for _ in range(8):\n  try: in_bounds(1, 1, 1, 1)\n  except: pass",
}


def seconds(action, *args):
    start = time.perf_counter()
    result = action(*args)
    return time.perf_counter() - start, result


def as_learner(name, source):
    """Define it from a file, so that it has text and is really saved."""
    handle, path = tempfile.mkstemp(".py", dir=".")
    os.close(handle)
    Path(path).write_text(source, encoding="utf-8")
    namespace = dict(vars(load_my_work()), __name__="__main__", __source_lines__=None)
    exec(compile(source, path, "exec"), namespace)
    return namespace[name]


def in_a_process(exercise):
    program = f"""
import my_minesweeper
for code in {[case.code for case in exercise.cases]!r}:
    try: exec(code, dict(vars(my_minesweeper)))
    except (IndexError, TypeError): pass
"""
    subprocess.run([sys.executable, "-"], input=program.encode("utf-8"), check=True)


def passing_checks():
    print(f"{'passing and saved':24}{'first':>8}{'median':>8}{'process':>8}{'ratio':>7}")
    firsts, ratios = [], []
    for name in COURSE.required:
        exercise, times = COURSE.exercises[name], []
        for take in range(REPEATS):
            took, verdict = seconds(check, as_learner(name, f"{COURSE.solution(name)}  # {take}\n"))
            assert "Saved" in str(verdict), verdict
            times.append(took)
        median = statistics.median(times)
        baseline = min(seconds(in_a_process, exercise)[0] for _ in range(2))
        print(f"{name:24}{times[0]:8.3f}{median:8.3f}{baseline:8.3f}{median / baseline:7.2f}")
        firsts.append(times[0])
        ratios.append(median / baseline)
    print(f"ratio: median {statistics.median(ratios):.2f}, worst {max(ratios):.2f}")
    print(f"first checks: median {statistics.median(firsts):.3f} s, slowest {max(firsts):.3f} s\n")


def failing_checks():
    bodies = {"wrong answer": "return row < rows and col < cols", **RUNAWAYS}
    for label, body in bodies.items():
        subject = as_learner("in_bounds", f"def in_bounds(row, col, rows, cols):\n {body}\n")
        took, verdict = seconds(check, subject)
        print(f"{label:24}{took:8.3f}  {verdict.mistake}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        passing_checks()
        failing_checks()
