"""Putting the lessons into a workspace, keeping them up to date, and restoring them."""

from collections.abc import Iterable
from pathlib import Path

from nbformat import NotebookNode

from ..curriculum.course import Course
from ..curriculum.loader import is_lesson_folder
from ..storage import StorageError, explained, write_atomic
from . import added, editions
from .editions import exercise_of, notebook_text, read_lesson, read_notebook, shipped_notebooks
from .folder import SOLVED, STATE, Workspace
from .merge import Digests, digest, digests, merge, with_unique_ids
from .record import Edition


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
        for source in _sources(workspace.course):
            shipped = _shipped(workspace, source)
            if not (workspace.root / source.name).exists():
                _save(workspace, source.name, shipped, shipped)
            elif _edition(workspace, source.name) != digests(shipped):
                _update(workspace, source.name, shipped)
        workspace.write_module()
    return refusals


def reset(workspace: Workspace, target: str) -> None:
    """Restore one exercise's starter, or a whole lesson. Saved answers stay."""
    source, exercise = _find(workspace.course, target)
    name, shipped = source.name, _shipped(workspace, source)
    with workspace.locked():
        theirs = _read_theirs(workspace.root / name) if exercise else None
        if exercise and exercise not in map(exercise_of, shipped.cells):
            raise StorageError(f"{source} has no cell with the tag `exercise:{exercise}`.")
        if exercise and theirs:
            _restore_starter(theirs, shipped, exercise)
            _save(workspace, name, theirs, None)
        else:
            _save(workspace, name, shipped, shipped)
    restored = f"the starter of `{exercise}` in `{name}`" if theirs else f"`{name}`"
    workspace.notices.append(
        f"Restored {restored}. Saved answers stay until new ones pass. "
        "If it is open in JupyterLab, choose File > Reload "
        f"Notebook from Disk."
    )


def notebook_of(course: Course, target: str) -> str:
    """The file name of a lesson, given its number or one of its exercises."""
    return _find(course, target)[0].name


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


def _find(course: Course, target: str) -> tuple[Path, str | None]:
    sources = {path.name: path for path in _sources(course)}
    wanted = Path(target.strip()).name.lower()
    for exercise, lesson in course.lesson_of.items():
        if exercise.lower() == wanted:
            return sources[lesson.notebook], exercise
    for name, path in sources.items():
        if name.lower() in (wanted, f"{wanted}.ipynb"):
            return path, None
    for lesson in course.lessons:
        folder = lesson.path.parent.name.lower() if lesson.is_added else None
        if wanted and (wanted == folder or wanted.zfill(2) == lesson.number.zfill(2)):
            return sources[lesson.notebook], None
    for listing, problem in course.left_out.items():
        names = [*listing.exercises, listing.notebook, Path(listing.notebook).stem]
        if wanted in map(str.lower, names):
            raise StorageError(problem)
    raise StorageError(
        f"{target!r} is neither an exercise nor a lesson. Give a lesson's number, such as 03, "
        f"or one of: {', '.join(course.lesson_of)}."
    )


def _restore_starter(theirs: NotebookNode, shipped: NotebookNode, exercise: str) -> None:
    at = [exercise_of(cell) for cell in shipped.cells].index(exercise)
    copies = [i for i, cell in enumerate(theirs.cells) if exercise_of(cell) == exercise]
    ids = [cell.get("id") for cell in theirs.cells]
    before = [ids.index(cell.id) + 1 for cell in shipped.cells[:at] if cell.id in ids]
    place = copies[0] if copies else (before or [len(ids)])[-1]
    # Every copy goes: under "Run all", a later one would replace the starter again.
    theirs.cells = [cell for cell in theirs.cells if exercise_of(cell) != exercise]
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
                exercise_of(cell)
        except Exception as error:  # nbformat has many ways to refuse a file.
            if isinstance(error, OSError) and path.exists():
                raise
            return None
    return notebook


def _update(workspace: Workspace, name: str, shipped: NotebookNode) -> None:
    theirs = _read_theirs(workspace.root / name)
    if theirs is None:
        workspace.notices.append(
            f"`{name}` cannot be read as a notebook, and was left alone. "
            f"`minesweeper-lesson reset {name}` backs it up and restores it."
        )
        return
    theirs.cells = merge(theirs.cells, shipped.cells, _edition(workspace, name) or {})
    _save(workspace, name, theirs, shipped)
    workspace.notices.append(f"`{name}` has the lesson's new text. Your own cells are still in it.")


def _save(
    workspace: Workspace, name: str, notebook: NotebookNode, edition: NotebookNode | None
) -> None:
    path = workspace.root / name
    if path.exists():
        workspace.notices.append(f"The earlier `{name}` is kept as `{workspace.back_up(path)}`.")
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # Cell ids came with 4.5.
    notebook.cells = with_unique_ids(notebook.cells)
    write_atomic(path, notebook_text(notebook))
    if edition is not None:
        workspace.write(f"lessons/{name}", Edition(digests(edition)))
