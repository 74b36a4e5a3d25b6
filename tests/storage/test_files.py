"""What a killed writer leaves is removed, and nothing else is."""

import os
import subprocess
import sys
import time

import pytest

from minesweeper_lesson.classroom.delivery import put
from minesweeper_lesson.storage import write_atomic
from minesweeper_lesson.storage.files import put_in_place

_KILLED = """
import os, pathlib, sys
from minesweeper_lesson.storage.files import put_in_place, write_atomic
os.fsync = lambda descriptor: os._exit(9)
path = pathlib.Path(sys.argv[1], "first")
"""


@pytest.mark.parametrize("write", [write_atomic, put])
@pytest.mark.parametrize(
    "killed",
    ["write_atomic(path, 'a')", "put_in_place(path, lambda d: write_atomic(d / 'a', 'a'))"],
)
def test_an_abandoned_draft_is_removed_and_a_users_files_stay(tmp_path, write, killed):
    folder = tmp_path / "folder"
    folder.mkdir()
    assert subprocess.run([sys.executable, "-c", _KILLED + killed, folder]).returncode == 9
    [draft] = os.listdir(folder)
    theirs = {"notes.tmp", ".second.20240101.tmp", f"{draft}.mine", draft.replace(".tmp", "-2.tmp")}
    for name in theirs:
        (folder / name).touch()
    for path in folder.iterdir():
        os.utime(path, (time.time() - 2 * 24 * 3600,) * 2)
    write(folder / "second", b"whole")
    assert set(os.listdir(folder)) == {"second", *theirs}


def test_a_live_writers_draft_stays_even_if_our_clock_is_wrong(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 10.0**10)

    def slowly(draft):
        draft.write_bytes(b"slow")
        write_atomic(tmp_path / "file", b"quick")

    put_in_place(tmp_path / "file", slowly)
    assert (tmp_path / "file").read_bytes() == b"slow"
