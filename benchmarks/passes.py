"""Times passing checks for checks.py. It uses only what every release has.

It reads {name: solution} as JSON, and writes {name: processor seconds for each check}.
"""

import json
import sys
import time
from pathlib import Path

from minesweeper_lesson import check
from minesweeper_lesson.course import load_my_work

REPEATS = 3


def as_learner(name, source, take):
    """Define it from a file, so that it has text and is really saved."""
    path = Path(f"{name}_{take}.py")
    path.write_text(f"{source}  # {take}\n", encoding="utf-8")
    namespace = dict(vars(load_my_work()), __name__="__main__", __source_lines__=None)
    exec(compile(path.read_bytes(), str(path), "exec"), namespace)
    return namespace[name]


def seconds(subject):
    start = time.process_time()
    verdict = check(subject)
    took = time.process_time() - start
    assert "Saved" in str(verdict), verdict
    return took


if __name__ == "__main__":
    times = {
        name: [seconds(as_learner(name, source, take)) for take in range(REPEATS)]
        for name, source in json.load(sys.stdin).items()
    }
    print(json.dumps(times))
