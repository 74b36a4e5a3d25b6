"""Putting the lessons into a workspace, keeping them up to date, and restoring them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from nbformat import NotebookNode

from ..curriculum.borrowing import listed
from ..curriculum.course import Course
from ..curriculum.loader import is_lesson_folder
from ..curriculum.notebook import methods_in, starter_name, starters_in
from ..storage import StorageError, explained, write_atomic
from . import added, editions
from .editions import notebook_text, read_lesson, read_notebook, shipped_notebooks
from .folder import SOLVED, STATE, Workspace
from .merge import Merged, merge, with_unique_ids
from .opened import open_notebooks
from .origins import Digests, Versions, digest, digests
from .record import Edition

_CLOSE = "Save it, and choose File > Close and Shut Down Notebook."


class IsOpen(StorageError):
    """A notebook was left alone, because a reload would cost its unsaved edits."""

    def __init__(self, text: str, starter: str | None) -> None:
        super().__init__(text)
        self.starter = starter


def _prepare(workspace: Workspace, solved: bool = False) -> None:
    """Claim the folder for this edition. Nothing may be written in it before."""
    with explained(f"write in {workspace.root}"):
        if is_lesson_folder(workspace.root):
            raise StorageError(
                f"{workspace.root} is a lesson's folder, and cannot be a workspace too. "
                f'Use: minesweeper-lesson start --add "{workspace.root}"'
            )
        _keep_editions_apart(workspace, solved)
    if solved:
        with workspace.locked():
            workspace.write(SOLVED, {})


def install(
    workspace: Workspace, solved: bool = False, add: Iterable[Path] = (), drop: Iterable[str] = ()
) -> list[str]:
    """Copy the lessons that are missing, and update those whose source has changed.

    Returns why some of `add` could not be added. The other lessons are installed all the same.
    """
    _prepare(workspace, solved)
    refusals = []
    for target in drop:
        added.drop(workspace, target)
    for folder in add:
        try:
            added.add(workspace, folder)
        except StorageError as error:
            refusals.append(f"{folder} was not added. {error}")
    with workspace.locked():
        added.refresh(workspace)
        workspace.notices.extend(workspace.course.problems)
        _update(workspace)
        workspace.write_module()
    return refusals


def reset(workspace: Workspace, target: str) -> None:
    """Restore one exercise's starter, or a whole lesson. Saved answers stay."""
    sources, exercise = _find(workspace.course, target)
    if exercise:
        starters_in(sources[0], exercise)
    if busy := sorted({source.name for source in sources} & open_notebooks(workspace.root)):
        raise IsOpen(
            f"`{busy[0]}` is open in Jupyter and may have unsaved edits, so it was not changed. "
            f"To reset the file: {_CLOSE} Then run this in a terminal (File > New > Terminal).",
            exercise,
        )
    with workspace.locked():
        for source in sources:
            _reset(workspace, source, exercise)


def _reset(workspace: Workspace, source: Path, exercise: str | None) -> None:
    name, shipped = source.name, _shipped(workspace, source)
    theirs = _read_theirs(workspace.root / name) if exercise else None
    _back_up(workspace, name)
    if exercise and theirs:
        for part in starters_in(source, exercise):
            _restore_starter(theirs, shipped, part)
        _write(workspace, name, theirs)
        workspace.notices.append(f"Restored the starter of `{exercise}` in `{name}`.")
    else:
        _write(workspace, name, shipped)
        workspace.write(f"lessons/{name}", Edition(digests(shipped.cells)))
        workspace.notices.append(f"Restored `{name}`.")


def notebook_of(course: Course, target: str) -> str:
    """The file name of a lesson's first notebook, given its number, or of an exercise's."""
    return notebooks_of(course, target)[0].name


def starter_of(course: Course, target: str) -> str | None:
    """The exercise or method that it names. None for a whole lesson."""
    return _find(course, target)[1]


def notebooks_of(course: Course, target: str) -> list[Path]:
    return _find(course, target)[0]


def _keep_editions_apart(workspace: Workspace, solved: bool) -> None:
    root = workspace.root
    if workspace.is_solved and not solved:
        raise StorageError(
            f"{root} holds the solved edition. Open it with `start --solved`, "
            "or name another folder for your own work."
        )
    ours = [STATE, workspace.module_path.name, *[path.name for path in shipped_notebooks()]]
    if solved and not workspace.is_solved and any((root / name).exists() for name in ours):
        raise StorageError(
            f"{root} holds a learner's lessons, and the solved edition never mixes with those. "
            "Name a new folder, or none."
        )


def _shipped(workspace: Workspace, source: Path) -> NotebookNode:
    notebook = read_lesson(source)
    return editions.solved(workspace.course, notebook) if workspace.is_solved else notebook


def _sources(course: Course) -> list[Path]:
    return [*shipped_notebooks(), *[lesson.path for lesson in course.lessons if lesson.is_added]]


def _find(course: Course, target: str) -> tuple[list[Path], str | None]:
    """The notebooks that a name or number means, and the exercise or method if it means one."""
    sources = {path.name: path for path in _sources(course)}
    wanted = Path(target.strip()).name.lower()
    starters = {name.lower(): name for name in course.lesson_of}
    if wanted in starters:
        return [sources[course.lesson_of[starters[wanted]].notebook]], starters[wanted]
    for name, path in sources.items():
        if name.lower() in (wanted, f"{wanted}.ipynb"):
            return [path], None
    for lesson in course.lessons:
        folder = lesson.path.parent.name.lower() if lesson.is_added else None
        if wanted and (wanted == folder or wanted.zfill(2) == lesson.number.lower().zfill(2)):
            # An instructor's lesson that shares a number with ours is another lesson.
            kits = [x for x in course.lessons if x.number == lesson.number and not x.is_added]
            return [sources[x.notebook] for x in ([lesson] if lesson.is_added else kits)], None
    for path in sources.values():
        if method := methods_in([path]).get(wanted):
            return [path], method
    for listing, problem in course.left_out.items():
        names = [*listing.exercises, listing.notebook, Path(listing.notebook).stem]
        if wanted in map(str.lower, names):
            raise StorageError(problem)
    raise StorageError(
        f"{target!r} is neither an exercise nor a lesson. Give a lesson's number, such as 03, "
        f"or one of: {', '.join(course.lesson_of)}."
    )


def _restore_starter(theirs: NotebookNode, shipped: NotebookNode, exercise: str) -> None:
    at = [starter_name(cell) for cell in shipped.cells].index(exercise)
    copies = [i for i, cell in enumerate(theirs.cells) if starter_name(cell) == exercise]
    ids = [cell.get("id") for cell in theirs.cells]
    before = [ids.index(cell.id) + 1 for cell in shipped.cells[:at] if cell.id in ids]
    place = copies[0] if copies else (before or [len(ids)])[-1]
    # Every copy goes: under "Run all", a later one would replace the starter again.
    theirs.cells = [cell for cell in theirs.cells if starter_name(cell) != exercise]
    theirs.cells.insert(place, shipped.cells[at])


def _edition(workspace: Workspace, name: str) -> Digests | None:
    edition = workspace.read(f"lessons/{name}", Edition)
    return edition.cells if edition else None


def _read_theirs(path: Path) -> NotebookNode | None:
    """None if it is missing, or is not a notebook any more."""
    with explained(f"read {path}"):
        try:
            notebook = read_notebook(path)
            for cell in notebook.cells:  # nbformat only warns about a malformed cell.
                digest(cell)
                starter_name(cell)
        except Exception as error:  # nbformat has many ways to refuse a file.
            if isinstance(error, OSError) and path.exists():
                raise
            return None
    return notebook


def _update(workspace: Workspace) -> None:
    """Cells may move between notebooks, so all that have changed are merged as one."""
    shipped = {path.name: _shipped(workspace, path) for path in _sources(workspace.course)}
    notebooks, course = {}, {}
    for name, new in shipped.items():
        path, old = workspace.root / name, _edition(workspace, name) or {}
        if path.exists() and old == digests(new.cells):
            continue
        theirs = _read_theirs(path)
        if theirs is None and path.exists():
            workspace.notices.append(
                f"`{name}` cannot be read as a notebook, and was left alone. "
                f"`minesweeper-lesson reset {name}` backs it up and restores it."
            )
        else:
            notebooks[name] = theirs or new
            course[name] = Versions(old, theirs.cells if theirs else None, new.cells)
    if not course:
        return
    # An unchanged notebook takes no cells, but it shows which ids are not unique.
    others = {name: Versions(digests(shipped[name].cells), None, []) for name in shipped}
    records = {name: Edition(digests(course[name].new)) for name in course}
    merged = merge(others | course, workspace.course.required)
    merged = _not_open(workspace, {name: merged[name] for name in course})
    for name in merged:
        _back_up(workspace, name)
    for name in _takers_first(merged):
        notebooks[name].cells = merged[name].cells
        _write(workspace, name, notebooks[name])
    for name, result in merged.items():  # Last, so that an update that is cut short runs again.
        workspace.write(f"lessons/{name}", records[name])
        if course[name].theirs is not None:
            workspace.notices.append(_news(name, result))


def _not_open(workspace: Workspace, merged: dict[str, Merged]) -> dict[str, Merged]:
    """An open notebook must wait, and with it those that it trades cells with."""
    present = {name for name in merged if (workspace.root / name).exists()}
    waiting = present and present & open_notebooks(workspace.root)
    for name in sorted(waiting):
        workspace.notices.append(
            f"`{name}` has new text, but it is open in Jupyter, so it was not updated. "
            f"{_CLOSE} Then run `start` again."
        )
    groups = [{name, *result.gave_to} for name, result in merged.items()]
    for group in groups * len(groups):
        waiting |= group if group & waiting else set()
    return {name: result for name, result in merged.items() if name not in waiting}


def _takers_first(merged: Mapping[str, Merged]) -> list[str]:
    """A cell is in its new notebook before it leaves the old. In a circle, the backups have it."""
    with suppress(CycleError):
        return [*TopologicalSorter({n: m.work_went_to for n, m in merged.items()}).static_order()]
    return [*merged]


def _news(name: str, result: Merged) -> str:
    news = f"`{name}` has the lesson's new text. Your own cells are still in it."
    if result.work_went_to:
        news = (
            f"{news[:-1]}, or have moved with their part to {listed(sorted(result.work_went_to))}."
        )
    elif result.gave_to:
        news += f" Part of the lesson is now in {listed(sorted(result.gave_to))}."
    for exercise in result.new_starters:
        news += f' Your `{exercise}` stays, and `starter("{exercise}")` shows the new starter.'
    return news


def _back_up(workspace: Workspace, name: str) -> None:
    if (path := workspace.root / name).exists():
        workspace.notices.append(f"The earlier `{name}` is kept as `{workspace.back_up(path)}`.")


def _write(workspace: Workspace, name: str, notebook: NotebookNode) -> None:
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # Cell ids came with 4.5.
    notebook.cells = with_unique_ids(notebook.cells)
    write_atomic(workspace.root / name, notebook_text(notebook))
