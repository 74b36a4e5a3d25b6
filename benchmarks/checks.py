"""How long a learner waits for a check: python benchmarks/checks.py [RELEASE]

The baseline for a pass is an earlier release, f18c935 unless another is named. Git unpacks it.
"""

import io
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from contextlib import chdir
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.helpers import COURSE  # noqa: E402
from tests.lessons.answers import Answer, read_corpus  # noqa: E402

RUNAWAYS = {
    "while True": "while True: pass",
    "with a bare except": "while True:\n  try:\n   while True: pass\n  except: pass",
    "printing": "while True: print(row)",
    "recursion": "return in_bounds(row, col, rows, cols)",
    "recursion, bare except": "for _ in range(8):\n  try: in_bounds(1, 1, 1, 1)\n  except: pass",
}


def passes_in(kit):
    solutions = {name: COURSE.solution(name) for name in COURSE.required}
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(
            [sys.executable, ROOT / "benchmarks" / "passes.py"],
            input=json.dumps(solutions).encode(),
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(kit)},
        )
    return json.loads(printed.splitlines()[-1])


def import_time(kit):
    code = "import time\nstart = time.process_time()\nfrom minesweeper_lesson import check\n"
    command = [sys.executable, "-c", f"{code}print(time.process_time() - start)"]
    return median(float(subprocess.check_output(command, cwd=kit)) for _ in range(9))


def passing_checks(release):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", "--format=zip", release], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        now, then = passes_in(ROOT), passes_in(folder)
        imports = import_time(ROOT), import_time(folder)
    print(f"{'first pass, saved':24}{'now':>8}{release:>9}{'ratio':>7}")
    rows = {name: (now[name][0], then[name][0]) for name in now}
    for summary in (median, max, sum):
        rows[summary.__name__] = [summary(t[0] for t in each.values()) for each in (now, then)]
    rows["median, repeated"] = [median(t[-1] for t in each.values()) for each in (now, then)]
    rows["importing check"] = imports
    for label, (new, old) in rows.items():
        print(f"{label:24}{new:8.3f}{old:9.3f}{new / old:7.2f}")


def failure(answer):
    start = time.process_time()
    verdict = answer.verdict()
    assert verdict.status == "failed"
    return time.process_time() - start, verdict.mistake


def megabytes(answer):
    tracemalloc.start()
    answer.verdict()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def failing_checks():
    wrong = [answer for answer in read_corpus() if not answer.right]
    times = [failure(answer)[0] for answer in wrong[::8]]
    print(f"\n{len(times)} wrong answers: median {median(times):.2f}, slowest {max(times):.2f}")
    # Text that is joined to itself is what grows fastest.
    most = max(map(megabytes, [a for a in wrong if a.exercise == "board_text"] + wrong[::50]))
    print(f"most memory that one of a sample held: {most:.0f} MB\n")
    print(f"{'runaway':24}{'stopped':>8}{'verdict':>9}")
    for label, body in RUNAWAYS.items():
        source = f"def in_bounds(row, col, rows, cols):\n {body}\n"
        answer, start = Answer("in_bounds", False, None, label, source), time.process_time()
        answer.status()
        stopped = time.process_time() - start
        took, mistake = failure(answer)
        print(f"{label:24}{stopped:8.2f}{took:9.2f}  {mistake}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Times are seconds of processor time.\n")
    passing_checks(sys.argv[1] if sys.argv[1:] else "f18c935")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        failing_checks()
