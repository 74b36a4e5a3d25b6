"""The instructor's live view, and the notebook that shows it."""

import os
import uuid
from collections.abc import Sequence
from dataclasses import astuple, replace
from html import escape
from pathlib import Path

from ..render.message import Message
from ..storage import StorageError, back_up, explained, write_atomic
from ..storage.foreign import refuse_foreign
from ..storage.rosters import Hints, Roster, read_roster
from ..widgets.live import Draw, Live, Menus, Switches
from ..workspace import Workspace
from ..workspace.editions import notebook_text, read_notebook
from . import pages, ticks
from .columns import course_for
from .overview import Overview, overview
from .reading import ClassFolder
from .ticks import Ticks

NOTEBOOK = "class_view.ipynb"
SOLVED = "solved"  # the folder of a hub's solved edition, beside the notebook
_HIDE_NAMES, _HIDE_GRID, _ALONE, _QUESTION = "Hide names", "Hide grid", "Question only", "Question"
_FORGETS = "These ticks will be lost when the cell runs again"


def class_view(
    folder: str | Path,
    roster: str | Path | None = None,
    *,
    hide_names: bool = False,
    add: Sequence[str | Path] = (),
    name_column: str | int | Sequence[str | int] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Live:
    """Show a class folder, and refresh it every two seconds. `add` has folders of lessons."""
    roster = Path(roster).expanduser() if roster else None
    columns = [name_column] if isinstance(name_column, str | int) else name_column
    read = read_roster(roster, Hints([*map(str, columns)], encoding, sheet)) if roster else None
    people = read.people if read else []
    source, key = ClassFolder(Path(folder).expanduser(), roster), uuid.uuid4().hex[:8]
    lessons = [Path(each) for each in ([add] if isinstance(add, str | Path) else add)]
    course = course_for(source.path, lessons, Workspace(Path(SOLVED)).listings())

    def draw(switches: Switches) -> tuple[str, Menus]:
        try:
            seen = overview(course, source.read(), people, switches[_HIDE_NAMES])
        except StorageError as error:
            blocks = [str(error), "This view keeps trying."]
            return Message("No class to show", blocks, "bad")._repr_html_(), {}
        question = switches[_QUESTION], switches[pages.SHOWN], switches[_ALONE]
        about = _about(read, not switches[_HIDE_NAMES]) if read and not switches[_ALONE] else ""
        return pages.html(seen, key, not switches[_HIDE_GRID], *question) + about, _menus(seen)

    return _remembering(draw, source.path, hide_names)


def _remembering(draw: Draw, class_dir: Path, hide_names: bool) -> Live:
    """A view that starts with the ticks that this class's last one had."""
    kept = ticks.remembered(class_dir)
    kept = replace(kept, hide_names=hide_names or kept.hide_names)
    boxes = dict(zip([_HIDE_NAMES, _HIDE_GRID, _ALONE], astuple(kept), strict=True))

    def keep_and_draw(switches: Switches) -> tuple[str, Menus]:
        nonlocal kept
        warning, ticked = "", Ticks(*[switches[box] for box in boxes])
        try:
            if ticked != kept:
                ticks.remember(class_dir, ticked)
                kept = ticked
        except StorageError as error:
            warning = Message(_FORGETS, [str(error)], "bad")._repr_html_()
        html, menus = draw(switches)
        return warning + html, menus

    return Live(keep_and_draw, {**boxes, _QUESTION: "", pages.SHOWN: ""})


def _about(roster: Roster, show_names: bool) -> str:
    return f"<p><small>{'<br>'.join(map(escape, roster.report(show_names)))}</small></p>"


def _menus(seen: Overview) -> Menus:
    options = [("", "The current one")]
    for id, tally in seen.tallies.items():
        lesson = tally.posed.notebook.removesuffix(".ipynb")
        options.append((id, f"{lesson}: {id}" if lesson else id))
    return {_QUESTION: options} if seen.tallies else {}


def write_notebook(
    target: Path,
    folder: Path,
    roster: Path | None,
    hide_names: bool,
    add: Sequence[Path] = (),
    hints: Hints | None = None,
) -> str | None:
    """Put the notebook for this class in the target folder. Returns where an earlier one went."""
    if target.resolve().is_relative_to(folder.resolve()):
        raise StorageError(
            "The class view cannot be kept in the class folder, where learners could change it "
            "or leave code for it to import. Choose another folder with --dir."
        )
    notebook = read_notebook(Path(__file__).with_name(NOTEBOOK))
    settings = next(cell for cell in notebook.cells if cell.id == "settings")
    options = {name: value for name, value in vars(hints or Hints()).items() if value}
    settings.source = (
        f"CLASS_DIR = {os.path.abspath(folder)!r}\n"
        f"ROSTER = {roster and os.path.abspath(roster)!r}\n"
        f"ROSTER_OPTIONS = {options!r}\n"
        f"HIDE_NAMES = {hide_names}\n"
        f"LESSONS = {[os.path.abspath(each.expanduser()) for each in add]!r}"
    )
    path, copy = target / NOTEBOOK, None
    refuse_foreign(path, b"classroom.view import", "Move it, or name another folder with --dir.")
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
