"""What grading costs: python benchmarks/grading.py [LEVEL [SIZE...]]

Each submission is a starter notebook with the reference filled in, every fourth with a mistake.
The peer is nbclient, which only executes such a notebook: it neither checks nor reports. It runs
on ten of the batch's notebooks, half before the batch and half after. Both work on one at a time.
Neither side pays for starting this process.
"""

import json
import os
import platform
import statistics
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from minesweeper_lesson.takehome.grading.batch import Batch, usual_jobs
from minesweeper_lesson.takehome.setting.issuing import Request, issue


def solved_notebook(key, faulty):
    book = json.loads(key.handout["minesweeper.ipynb"])
    pieces = iter(key.reference.values())
    for cell in book["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code" and not text.startswith(("# Run this cell", "NOTES")):
            source = next(pieces)
            cell["source"] = source.replace("[col] += 1", "[col] = 1") if faulty else source
    return json.dumps(book)


def prepare(root, level, size):
    paths = []
    for task in issue(root, [Request(f"candidate {n}", level, n) for n in range(size)]):
        paths.append(root / f"sent {len(paths)}.ipynb")
        paths[-1].write_text(solved_notebook(task.key, len(paths) % 4 == 0), encoding="utf-8")
    return paths


def nbclient_seconds(path):
    start = time.perf_counter()
    NotebookClient(nbformat.read(path, 4), extra_arguments=["--log-level=ERROR"]).execute()
    return time.perf_counter() - start


def grading_seconds(root, paths, jobs):
    start = time.perf_counter()
    scores = [record.score for record in Batch(root, paths).grade(jobs)]
    assert scores.count(100) == len(paths) - len(paths) // 4 and None not in scores, scores
    return (time.perf_counter() - start) / len(paths)


def main(level="mid", *sizes):
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{level} level, seconds for each submission")
    print(f"{'batch':>6}{'nbclient':>10}{'one job':>10}{'ratio':>8}{f'{usual_jobs()} jobs':>10}")
    costs = []
    for size in map(int, sizes or (20, 200)):
        with tempfile.TemporaryDirectory() as folder:
            paths = prepare(Path(folder), level, size)
            peer = [nbclient_seconds(path) for path in paths[:5]]
            costs.append(grading_seconds(Path(folder), paths, 1))
            peer = statistics.median(peer + [nbclient_seconds(path) for path in paths[-5:]])
            parallel = grading_seconds(Path(folder), paths, None)
        print(f"{size:6}{peer:10.2f}{costs[-1]:10.2f}{costs[-1] / peer:8.2f}{parallel:10.2f}")
    print(f"last batch / first batch, for each submission: {costs[-1] / costs[0]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
