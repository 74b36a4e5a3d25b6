"""Putting the lessons into a workspace, keeping them up to date, and restoring them."""

from pathlib import Path

from nbformat import NotebookNode

from ..curriculum.course import Course
from ..storage import StorageError, explained, write_atomic
from . import editions
from .editions import exercise_of, notebook_text, read_notebook, shipped_notebooks
from .folder import SOLVED, STATE, Workspace
from .merge import Digests, digest, digests, merge, with_unique_ids
from .record import Edition


def install(workspace: Workspace, solved: bool = False) -> None:
    """Copy the lessons that are missing, and update those that the kit has changed."""
    with explained(f"write in {workspace.root}"):
        _keep_editions_apart(workspace, solved)
    with workspace.locked():
        if solved:
            workspace.write(SOLVED, {})
        for source in shipped_notebooks():
            shipped = _shipped(workspace, source)
            if not (workspace.root / source.name).exists():
                _save(workspace, source.name, shipped, shipped)
            elif _edition(workspace, source.name) != digests(shipped):
                _update(workspace, source.name, shipped)
        workspace.write_module()


def reset(workspace: Workspace, target: str) -> None:
    """Restore one exercise's starter, or a whole lesson. Saved answers stay."""
    source, exercise = _find(workspace.course, target)
    name, shipped = source.name, _shipped(workspace, source)
    with workspace.locked():
        theirs = _read_theirs(workspace.root / name) if exercise else None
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
    notebook = read_notebook(source)
    return editions.solved(workspace.course, notebook) if workspace.is_solved else notebook


def _find(course: Course, target: str) -> tuple[Path, str | None]:
    sources = {path.name: path for path in shipped_notebooks()}
    wanted = Path(target.strip()).name.lower()
    for exercise, lesson in course.lesson_of.items():
        if exercise.lower() == wanted:
            return sources[lesson.notebook], exercise
    for name, path in sources.items():
        if wanted in (name, path.stem) or (wanted and wanted.zfill(2) == name[:2]):
            return path, None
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
    workspace.notices.append(f"`{name}` has the kit's new text. Your own cells are still in it.")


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
