"""A user's start on JupyterHub. It runs as that user, so the hub never writes in a home folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..lessons import kit_course
from ..storage import StorageError, write_atomic
from ..workspace import Workspace, lessons
from . import member, sharing, view
from .delivery import uploader_of
from .summary import what_is_shared

NOTICE = "WHAT_IS_SHARED.md"


def serve(class_dir: Path, is_instructor: bool, options: Sequence[str]) -> NoReturn:
    name = os.environ.get("JUPYTERHUB_USER")
    if not name:
        raise StorageError("JupyterHub runs this command. On your own computer, use `start`.")
    root = Path.home() / ("minesweeper-instructor" if is_instructor else "minesweeper-workspace")
    try:
        if is_instructor:
            prepare_instructor(root, class_dir)
        else:
            prepare_learner(root, class_dir, name)
    except StorageError as error:  # With a server, they can still free space or mend a file.
        print(f"{name}: {error}", file=sys.stderr, flush=True)
    os.chdir(root if root.is_dir() else Path.home())
    first = view.NOTEBOOK if is_instructor else kit_course().lessons[0].notebook
    os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{first}")
    # -P keeps a learner's own random.py out of their server.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser", *options])


def prepare_learner(root: Path, class_dir: Path, name: str) -> None:
    workspace = Workspace(root)
    lessons.install(workspace)
    known = member.stored(workspace)
    if known is None:  # Someone who has left stays out.
        notice = (
            "# What is shared\n\nThis hub has joined you to its class. One file in "
            f"`{class_dir}` is updated at each check, and your instructor reads it. It holds:\n\n"
            f"{what_is_shared()} Your name there is your user name.\n\n"
            "To stop sharing and remove the file, run `!minesweeper-lesson leave` in a code cell.\n"
        )
        write_atomic(root / NOTICE, notice)
        sharing.join(workspace, class_dir, name, now=False)
    sharing.report(workspace)
    uploader_of(workspace).wait(2.0)  # A class folder that hangs must not hold up a login.


def prepare_instructor(root: Path, class_dir: Path) -> None:
    if not (root / view.NOTEBOOK).exists():  # They may have filled in a roster.
        view.write_notebook(root, class_dir, None, hide_names=False)
    lessons.install(Workspace(root / "solved"), solved=True)
