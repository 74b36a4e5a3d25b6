"""Which instructors' lessons a workspace has. It remembers their folders, and copies no code."""

from pathlib import Path

from ..curriculum.adding import with_lesson, with_lessons
from ..curriculum.course import Listing
from ..curriculum.loader import FILE, load_lesson
from ..lessons import kit_course
from ..storage import StorageError
from .folder import ADDED, Workspace
from .record import Added, Edition


def add(workspace: Workspace, folder: Path) -> None:
    """Raises a StorageError, and changes nothing, if the lesson cannot be used."""
    folder = lesson_folder(folder)
    with workspace.locked():
        listings = _listings(workspace)
        if str(folder) in [each.folder for each in listings]:
            return
        new = Listing.of(load_lesson(folder))
        # A lesson that was moved takes its old place.
        moved = [each for each in listings if each.notebook == new.notebook and _is_gone(each)]
        others = [each for each in listings if each not in moved]
        with_lesson(with_lessons(kit_course(), others), folder)
        _refuse_taken(new, others)
        if not workspace.peek(f"lessons/{new.notebook}", Edition):
            _make_room(workspace, new)
        kept = [new if each in moved else each for each in listings]
        _keep(workspace, kept if moved else [*kept, new])
    workspace.notices.append(f"Added `{new.notebook}`, from {folder}")


def lesson_folder(path: Path) -> Path:
    """One of a lesson's two files stands for its folder."""
    path = path.expanduser().resolve()
    return path.parent if path.name == FILE or path.suffix == ".ipynb" else path


def drop(workspace: Workspace, target: str) -> None:
    """By its folder or its notebook's name. Only the list changes."""
    with workspace.locked():
        listings = _listings(workspace)
        folder, name = str(Path(target).expanduser().resolve()), target.casefold()
        found = [each for each in listings if each.folder == folder]
        found += [each for each in listings if each.notebook.casefold() in (name, f"{name}.ipynb")]
        if not found:
            known = ", ".join(each.notebook for each in listings) or "none"
            raise StorageError(f"{target!r} is not an added lesson. This workspace has: {known}.")
        _keep(workspace, [each for each in listings if each != found[0]])
    workspace.notices.append(
        f"Dropped `{found[0].notebook}`. The notebook and your saved answers stay. "
        f'To have it back: minesweeper-lesson start --add "{found[0].folder}"'
    )


def keep_only(workspace: Workspace, folders: list[Path]) -> list[Listing]:
    """Forget the lessons from any other folder, and return them. Only the list changes."""
    with workspace.locked():
        listings = _listings(workspace)
        if others := [each for each in listings if Path(each.folder) not in folders]:
            _keep(workspace, [each for each in listings if each not in others])
    return others


def refresh(workspace: Workspace) -> None:
    """An instructor may have renamed the notebook, or changed the exercises."""
    loaded = [Listing.of(lesson) for lesson in workspace.course.lessons if lesson.is_added]
    now, before = {each.folder: each for each in loaded}, _listings(workspace)
    if (after := [now.get(each.folder, each) for each in before]) != before:
        _keep(workspace, after)


def _refuse_taken(new: Listing, others: list[Listing]) -> None:
    """A lesson that is left out for now keeps its names, because its answers are saved by them."""
    for other in others:
        if taken := {new.notebook, *new.exercises} & {other.notebook, *other.exercises}:
            raise StorageError(
                f"The lesson from {other.folder} also has `{min(taken)}`. Rename it in "
                f'{new.folder}, or let go of the other lesson with --drop "{other.notebook}".'
            )


def _make_room(workspace: Workspace, new: Listing) -> None:
    """For a lesson that this workspace has never had."""
    if (path := workspace.root / new.notebook).exists():
        raise StorageError(f"{path} is in the way of the lesson's notebook. Rename that file.")
    for name in [name for name in new.exercises if workspace.record(name).answer]:
        workspace.notices.append(
            f"You saved a `{name}` in another lesson. It counts for this one until a new one "
            "passes, so check it here too."
        )


def _is_gone(listing: Listing) -> bool:
    return not Path(listing.folder, FILE).exists()


def _listings(workspace: Workspace) -> list[Listing]:
    advice = "Add each lesson again with `start --add`. Your notebooks and answers are still here."
    return (workspace.read(ADDED, Added, advice) or Added()).lessons


def _keep(workspace: Workspace, listings: list[Listing]) -> None:
    workspace.write(ADDED, Added(listings))
    vars(workspace).pop("course", None)  # It is made anew on its next use.
