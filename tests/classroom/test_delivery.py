"""A class folder that is gone, hung or shared between users."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from minesweeper_lesson.classroom import delivery, sharing

from ..helpers import run_in_kernel
from .people import RIGHT, WRONG, answer, command, seen, statuses, until


@pytest.fixture
def hung(monkeypatch):
    """The next write stops until `release` is set, as on a network drive."""
    real, entered, release = delivery.put, threading.Event(), threading.Event()

    def put(path, content):
        if not entered.is_set():
            entered.set()
            release.wait()
        real(path, content)

    monkeypatch.setattr(delivery, "put", put)
    yield entered, release
    release.set()


def test_a_vanished_folder_fails_no_check_and_is_caught_up_with_unasked(ada, folder):
    away = folder.rename(folder.with_name("away"))
    assert answer(WRONG).mistake == "negative-index"
    assert delivery.uploader_of(ada).wait(60)
    text = str(answer(RIGHT))
    assert "Saved" in text and "cannot be reached" in text and not folder.exists()
    assert "no such folder" in sharing.trouble(ada)
    away.rename(folder)
    until(lambda: statuses(folder) == {"Ada Lovelace": {"in_bounds": "passed"}})
    assert sharing.trouble(ada) is None


def test_checks_go_on_while_the_folder_hangs_and_the_last_one_arrives(ada, folder, hung):
    entered, release = hung
    answer(WRONG)
    assert entered.wait(60)
    threads = set(threading.enumerate())
    assert [answer(source).status for source in (WRONG, RIGHT)] == ["failed", "passed"]
    assert not [t for t in set(threading.enumerate()) - threads if t.name == "class folder"]
    release.set()
    assert statuses(folder) == {"Ada Lovelace": {"in_bounds": "passed"}}


@pytest.mark.slow
def test_a_slow_kernel_does_not_leave_its_old_news_over_anothers(ada, folder, hung):
    entered, release = hung
    answer(WRONG)
    assert entered.wait(60)
    tools = "from minesweeper_lesson import check"
    assert "passed" in run_in_kernel(ada.root, tools, f"{RIGHT}check(in_bounds)")
    until(lambda: b'"passed"' in next(folder.glob("*.json")).read_bytes())
    release.set()
    assert statuses(folder) == {"Ada Lovelace": {"in_bounds": "passed"}}


def test_a_write_that_lands_after_leaving_is_taken_back(ada, folder, hung):
    entered, release = hung
    answer(WRONG)
    assert entered.wait(60)
    command("leave")
    release.set()
    assert statuses(folder) == {} and os.listdir(folder) == []


def test_join_gives_up_on_a_hung_folder(workspace, folder, hung, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", 0.05)
    result = command("join", folder, "--name", "Ada")
    assert result.exit_code == 1 and "no answer" in result.output
    assert sharing.reminder(workspace) == []


@pytest.mark.parametrize(
    ("write", "arrives"),
    [("pass", {"in_bounds": "passed"}), ("delivery.put = lambda *_: time.sleep(3600)", {})],
)
@pytest.mark.slow
def test_a_script_ends_after_its_check_even_if_the_folder_hangs(ada, folder, write, arrives):
    patience = "delivery._EXIT_SECONDS = 60" if arrives else ""
    script = f"""
import time
from minesweeper_lesson import check
from minesweeper_lesson.classroom import delivery
{write}
{patience}
{RIGHT}
check(in_bounds).raise_unless_passed()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=100)
    assert statuses(folder) == {"Ada Lovelace": arrives}


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can change users")
def test_users_with_private_umasks_share_a_drop_box():
    """The folder is set up as the docs say. The users are bare numbers, with no accounts."""
    script = """
import os, sys
from pathlib import Path
import filelock
from minesweeper_lesson.classroom import reading, sharing
from minesweeper_lesson.workspace import Workspace
from minesweeper_lesson.lessons import kit_course
kit_course()  # The other users may not be able to read this Python's library.
top = Path(sys.argv[1])
box = top / "class"
os.umask(0o077)
os.setgroups([])
os.setgid(61000)

def refused(action, *args):
    try:
        action(*args)
    except PermissionError:
        return True

for uid in (61001, 61002):
    os.seteuid(0)
    os.seteuid(uid)
    member = sharing.join(Workspace(top / str(uid)), box, f"user {uid}")
os.seteuid(0)
os.seteuid(61001)
print(refused(os.listdir, box), refused(os.unlink, member.path), refused(open, member.path, "w"))
os.seteuid(0)
os.seteuid(61003)
print(sorted(each.summary.name for each in reading.ClassFolder(box).read().learners))
"""
    with tempfile.TemporaryDirectory() as top:
        os.chmod(top, 0o777)
        box = Path(top, "class")
        box.mkdir()
        os.chown(box, 61003, 61003)
        box.chmod(0o1733)
        printed = subprocess.check_output([sys.executable, "-c", script, top], text=True)
        assert printed == "True True True\n['user 61001', 'user 61002']\n"
        assert seen(box).skipped == []
