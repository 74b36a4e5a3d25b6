"""The process that minds the workers when the grader cannot.

While the grader is paused, so are they: nothing would hold them to their limits. When its pipe
closes, however that came about, they are killed and their folder is removed.

It reads a worker's process id from each line, or the negative of it when that worker has ended.
"""

import queue
import shutil
import sys
import threading
from contextlib import suppress

import psutil

from .family import Family

_POLL = 0.05  # seconds


def _listen(news: queue.SimpleQueue[int]) -> None:
    for line in sys.stdin.buffer:
        news.put(int(line))
    news.put(0)


def _mind(grader: psutil.Process, families: dict[int, Family]) -> None:
    news: queue.SimpleQueue[int] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[news], daemon=True).start()
    while True:
        with suppress(psutil.Error):
            if grader.status() == psutil.STATUS_STOPPED:
                for family in families.values():
                    family.suspend()  # The grader resumes them.
        with suppress(queue.Empty, psutil.Error):
            pid = news.get(timeout=_POLL)
            if pid == 0:
                return
            if pid < 0:
                families.pop(-pid, None)
            else:
                families[pid] = Family(pid)


def main(grader: int, folder: str) -> None:
    families: dict[int, Family] = {}
    try:
        print(flush=True)  # Only now is it told of workers, so no id is stale when it is read.
        _mind(psutil.Process(grader), families)
    finally:
        for family in families.values():
            family.kill()
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
