"""An instructor's lessons on a site, where only the libraries that the site brings exist."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

from ..checking.cells import as_python
from ..curriculum.adding import with_lesson
from ..curriculum.borrowing import listed
from ..curriculum.course import Lesson
from ..curriculum.loader import FILE
from ..curriculum.notebook import handed_out
from ..curriculum.scopes import packages_imported
from ..lessons import kit_course
from ..storage import StorageError
from ..workspace.added import lesson_folder
from ..workspace.module import NAME
from .library import importable


def checked_lessons(folders: Iterable[Path]) -> tuple[list[Lesson], list[str]]:
    """The lessons, and warnings about them. One that could not be loaded there is refused."""
    course, warnings = kit_course(), []
    for folder in dict.fromkeys(map(lesson_folder, folders)):
        course = with_lesson(course, folder)
        notebook = course.lessons[-1].path
        if missing := _missing([decode_source((folder / FILE).read_bytes())]):
            raise StorageError(
                f"{folder / FILE} imports {missing}, which the site does not have. A lesson there "
                "can use the standard library, ipywidgets and the kit."
            )
        cells = [cell for cell in handed_out(notebook)["cells"] if cell["cell_type"] == "code"]
        if missing := _missing(as_python(cell["source"]) for cell in cells):
            warnings.append(
                f"{notebook} imports {missing}, which the site does not have. Those cells will "
                "fail there."
            )
    return [lesson for lesson in course.lessons if lesson.is_added], warnings


def _missing(sources: Iterable[str]) -> str:
    imported: set[str] = set()
    for source in sources:
        with suppress(SyntaxError):  # A lesson may show one on purpose.
            imported |= packages_imported(source)
    missing = sorted(imported - importable() - {NAME})
    return listed(missing) if missing else ""
