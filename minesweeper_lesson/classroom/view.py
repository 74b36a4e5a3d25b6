"""The instructor's live view, and the notebook that shows it."""

import os
import uuid
from pathlib import Path

from ..lessons import kit_course
from ..render.message import Message
from ..storage import StorageError, back_up, explained, write_atomic
from ..storage.sheets import read_roster
from ..widgets.live import Live
from ..workspace.editions import notebook_text, read_notebook
from . import pages
from .overview import overview
from .reading import ClassFolder

NOTEBOOK = "class_view.ipynb"
_HIDE_NAMES, _HIDE_GRID = "Hide names", "Hide grid"


def class_view(
    folder: str | Path, roster: str | Path | None = None, *, hide_names: bool = False
) -> Live:
    """Show a class folder, and refresh it every two seconds."""
    roster = Path(roster).expanduser() if roster else None
    people = read_roster(roster) if roster else []
    source, key = ClassFolder(Path(folder).expanduser(), roster), uuid.uuid4().hex[:8]
    course = kit_course()

    def draw(switches: dict[str, bool]) -> str:
        try:
            seen = overview(course, source.read(), people, switches[_HIDE_NAMES])
        except StorageError as error:
            blocks = [str(error), "This view keeps trying."]
            return Message("No class to show", blocks, "bad")._repr_html_()
        return pages.html(seen, key, grid=not switches[_HIDE_GRID])

    return Live(draw, {_HIDE_NAMES: hide_names, _HIDE_GRID: False})


def write_notebook(target: Path, folder: Path, roster: Path | None, hide_names: bool) -> str | None:
    """Put the notebook for this class in the target folder. Returns where an earlier one went."""
    if target.resolve().is_relative_to(folder.resolve()):
        raise StorageError(
            "The class view cannot be kept in the class folder, where learners could change it "
            "or leave code for it to import. Choose another folder with --dir."
        )
    notebook = read_notebook(Path(__file__).with_name(NOTEBOOK))
    settings = next(cell for cell in notebook.cells if cell.id == "settings")
    settings.source = (
        f"CLASS_DIR = {os.path.abspath(folder)!r}\n"
        f"ROSTER = {roster and os.path.abspath(roster)!r}\n"
        f"HIDE_NAMES = {hide_names}"
    )
    path, copy = target / NOTEBOOK, None
    with explained(f"read {path}"):
        if path.exists():
            if _sources(path) == [cell.source for cell in notebook.cells]:
                return None
            copy = str(back_up(path, target / "backups"))
    write_atomic(path, notebook_text(notebook))
    return copy


def _sources(path: Path) -> list[str]:
    try:
        return [cell.source for cell in read_notebook(path).cells if cell.source]
    except Exception:  # nbformat has many ways to refuse a file.
        return []
