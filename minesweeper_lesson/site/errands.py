"""What the page asks of Python, with no notebook: an update, a zip, and a restore."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..classroom.member import stored
from ..classroom.resuming import where_stopped
from ..storage import StorageError, write_atomic
from ..workspace import Workspace, added, archive
from .places import DRIVE, PLAYER, added_folders

Answer = dict[str, Any]

_BACKUPS = "backups"
_NO_CLASS = (
    "Here your progress is not shared with your class. To send it to your instructor, run "
    "`!minesweeper-lesson hand-in` in a code cell."
)


def run(name: str, *args: Any) -> Answer:
    """The answer has a `refusal` if the errand could not be done."""
    errands: dict[str, Callable[..., Answer]] = {"update": update, "pack": pack, "restore": restore}
    try:
        return errands[name](Path(DRIVE), *args)
    except StorageError as error:
        return {"refusal": str(error)}


def update(root: Path) -> Answer:
    """As `start` does. The site decides which lessons are added."""
    from ..workspace.lessons import install  # nbformat is slow to import, and `pack` needs none.

    workspace, folders = Workspace(root), added_folders()
    others = added.keep_only(workspace, folders)
    refusals = install(workspace, add=folders)
    here = [lesson.notebook for lesson in workspace.course.lessons]
    workspace.notices += [
        f"This site has no checks for `{each.notebook}`. The notebook and your saved answers stay."
        for each in others
        if each.notebook not in here
    ]
    return {"news": [*workspace.notices, *refusals]}


def pack(root: Path) -> Answer:
    return {"zip": archive.pack(root)}


def restore(root: Path, content: Any) -> Answer:
    """The zip is tried in another folder first, so one that is refused changes nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        trial = Workspace(Path(scratch))
        try:
            archive.unpack(bytes(content), trial.root)
            news = _move_member(trial, root) + update(trial.root)["news"]
        except StorageError as error:
            raise StorageError(str(error).replace(f"{trial.root}/", "")) from None
        stopped = where_stopped(trial)
        copy = _replace_work(root, archive.work_in(trial.root))
    kept = f"What this browser held before is kept as `{copy}`."
    return {"news": [kept, *trial.notices, *news], "notebook": stopped[0] if stopped else ""}


def _move_member(workspace: Workspace, home: Path) -> list[str]:
    """The learner keeps their id, so a hand-in shows them once. No class folder is in reach.

    The zip may be someone else's. With no origin, another name does not take over their row.
    """
    if member := stored(workspace):
        replace(member, home=str(home), folder="", sharing=False, origin="").save(workspace)
    return [_NO_CLASS] if member and member.sharing else []


def _replace_work(root: Path, files: dict[str, bytes]) -> str:
    """Backups stay. So do best times, where the zip has none. Returns the name of the copy."""
    copy = f"{_BACKUPS}/before-restore_{time.strftime('%Y-%m-%d_%H%M%S')}.zip"
    write_atomic(root / copy, archive.pack(root, without=_BACKUPS))
    staying = (f"{_BACKUPS}/", PLAYER.removeprefix(f"{DRIVE}/"))
    for name in archive.work_in(root).keys() - files.keys():
        if not name.startswith(staying):
            (root / name).unlink()
    for folder in sorted(filter(Path.is_dir, root.rglob("*")), reverse=True):
        with suppress(OSError):  # It is not empty.
            folder.rmdir()
    for name, content in files.items():
        write_atomic(root / name, content)
    return copy
