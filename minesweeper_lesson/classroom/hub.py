"""A user's start on JupyterHub. It runs as that user, so the hub never writes in a home folder."""

import os
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NoReturn

from ..storage import StorageError, explained, write_atomic
from ..storage.foreign import is_foreign
from ..workspace import Workspace, lessons
from ..workspace.editions import shipped_notebooks
from . import member, sharing, view
from .delivery import uploader_of
from .summary import what_is_shared

NOTICE = "WHAT_IS_SHARED.md"


def serve(
    class_dir: Path, is_instructor: bool, add: Sequence[Path], options: Sequence[str]
) -> NoReturn:
    name = os.environ.get("JUPYTERHUB_USER")
    if not name:
        raise StorageError("JupyterHub runs this command. On your own computer, use `start`.")
    root = Path.home() / ("minesweeper-instructor" if is_instructor else "minesweeper-workspace")
    try:
        if is_instructor:
            prepare_instructor(root, class_dir, add)
        else:
            prepare_learner(root, class_dir, name, add)
    except StorageError as error:  # With a server, they can still free space or mend a file.
        print(f"{name}: {error}", file=sys.stderr, flush=True)
    os.chdir(root if root.is_dir() else Path.home())
    first = view.NOTEBOOK if is_instructor else shipped_notebooks()[0].name
    os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{first}")
    # -P keeps a learner's own random.py out of their server.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser", *options])


def prepare_learner(root: Path, class_dir: Path, name: str, add: Sequence[Path] = ()) -> None:
    workspace = Workspace(root)
    _install(workspace, class_dir, add)
    if member.stored(workspace) is None:  # Someone who has left stays out.
        _write_notice(workspace, class_dir)
        sharing.join(workspace, class_dir, name, now=False)
    elif (known := member.reporting(workspace)) and not known.was_told:
        _write_notice(workspace, Path(known.folder))
    sharing.report(workspace)
    uploader_of(workspace).wait(2.0)  # A class folder that hangs must not hold up a login.


def _write_notice(workspace: Workspace, class_dir: Path) -> None:
    names = (NOTICE.replace(".", f"_{number}." if number > 1 else ".") for number in count(1))
    paths = (workspace.root / name for name in names)
    path = next(path for path in paths if not is_foreign(path, b"This hub has joined you"))
    text = (
        "# What is shared\n\nThis hub has joined you to its class. One file in "
        f"`{class_dir}` is updated at each check and answer, and your instructor reads it. "
        f"It holds:\n\n{what_is_shared()} Your name there is your user name.\n\n"
        "To stop sharing and remove the file, run `!minesweeper-lesson leave` in a code cell.\n"
    )
    with explained(f"read {path}"):
        if path.exists() and path.read_text(encoding="utf-8", errors="replace") != text:
            workspace.back_up(path)
    write_atomic(path, text)


def prepare_instructor(root: Path, class_dir: Path, add: Sequence[Path] = ()) -> None:
    if not (root / view.NOTEBOOK).exists():  # They may have filled in a roster.
        view.write_notebook(root, class_dir, None, hide_names=False)
    _install(Workspace(root / view.SOLVED), class_dir, add, solved=True)


def _install(
    workspace: Workspace, class_dir: Path, add: Sequence[Path], solved: bool = False
) -> None:
    """A lesson that cannot be added goes to the hub's log, and keeps nobody from the others."""
    refusals = []
    try:
        sharing.keep_lessons_out(class_dir, add)
    except StorageError as error:
        add, refusals = (), [str(error)]
    refusals += lessons.install(workspace, solved, add)
    for problem in [*refusals, *workspace.course.problems]:
        print(f"{workspace.root}: {problem}", file=sys.stderr, flush=True)
