"""A lesson as slides: one HTML file that needs nothing else."""

import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..curriculum.course import Course
from ..curriculum.notebook import starter_name
from ..curriculum.question import NOT_SURE, TAG, Question, code_after
from ..render.message import Code, inline
from ..render.templates import templates_of
from ..storage import StorageError, write_atomic
from ..storage.foreign import OTHER_FOLDER, refuse_foreign
from ..workspace import Workspace, lessons
from ..workspace.editions import read_lesson, read_notebook
from ..workspace.running import client_for

_CELL_SECONDS = 120
_WIDGET = "application/vnd.jupyter.widget-view+json"
_LIVE = '<p class="live">This part is interactive. Show it in the notebook.</p>'
_NEW_SLIDE = None


@dataclass(frozen=True)
class Part:
    """A slide that is too tall is broken between parts, but never before one that `clings`."""

    html: str
    clings: bool = False


def write_slides(targets: Sequence[str], add: Sequence[Path], out: Path) -> Iterator[Path]:
    """Each lesson is run, solved, in a workspace that is then thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder))
        for refusal in lessons.install(workspace, True, add):
            raise StorageError(refusal)
        course = workspace.course
        named = [path for target in targets for path in lessons.notebooks_of(course, target)]
        sources = named or [lesson.path for lesson in course.lessons]
        paths = {source: out / f"{source.stem}.slides.html" for source in sources}
        for path in paths.values():  # nbconvert gives its slides the same name.
            refuse_foreign(path, b"<!-- Slides by minesweeper-lesson", OTHER_FOLDER)
        for source, path in paths.items():
            slides = _slides(course, read_lesson(source), _run(workspace, source.name))
            yield _write(path, source.stem, slides)


def _run(workspace: Workspace, name: str) -> NotebookNode:
    notebook = read_notebook(workspace.root / name)
    for cell in filter(_question_of, notebook.cells):
        cell.source = code_after(cell.source)  # Or the result would wait for an answer.
    client = client_for(notebook, workspace.root, _CELL_SECONDS)
    try:
        return client.execute(stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        raise StorageError(f"{name} stops with {error.ename}: {error.evalue}") from None
    except CellTimeoutError:
        raise StorageError(f"A cell of {name} ran for more than {_CELL_SECONDS} seconds.") from None


def _write(path: Path, title: str, slides: list[list[Part]]) -> Path:
    colors = HtmlFormatter().get_style_defs(".highlight")  # type: ignore[no-untyped-call]
    template = templates_of(__package__).get_template("slides.html")
    page = template.render(title=title, slides=slides, colors=Markup(colors))
    write_atomic(path, page)
    return path


def _slides(course: Course, blank: NotebookNode, ran: NotebookNode) -> list[list[Part]]:
    slides: list[list[Part]] = [[]]
    for cell, done in zip(blank.cells, ran.cells, strict=True):
        for part in _parts(course, cell, done):
            if part:
                slides[-1].append(part)
            else:
                slides.append([])
    return [slide for slide in slides if slide]


def _parts(course: Course, cell: NotebookNode, done: NotebookNode) -> list[Part | None]:
    kind = cell.metadata.get("slideshow", {}).get("slide_type")
    if kind in ("skip", "notes") or cell.cell_type == "raw" or _is_set_up(cell):
        return []
    start: list[Part | None] = [_NEW_SLIDE] * (kind == "slide")
    if cell.cell_type == "markdown":
        return [*start, *_text(cell)]
    if question := course.questions.get(_question_of(cell)):
        return _asked(question, done)
    if name := starter_name(cell):
        # A challenge's solution stays unseen, or nobody in the room could test out.
        is_shown = name not in course.challenges and done.source != cell.source
        solution = done.source.rpartition("\n\n\n")[0]
        answer = [_NEW_SLIDE, Part("<h3>One solution</h3>"), Part(_code(solution), True)]
        return [Part(_code(cell.source)), *(answer if is_shown else [_NEW_SLIDE])]
    return [*start, Part(_code(cell.source) + _outputs(done))]


def _is_set_up(cell: NotebookNode) -> bool:
    is_plain_code = cell.cell_type == "code" and not starter_name(cell)
    return is_plain_code and "from minesweeper_lesson import check" in cell.source


def _question_of(cell: NotebookNode) -> str:
    tags = cell.metadata.get("tags", [])
    return next((tag.removeprefix(TAG) for tag in tags if tag.startswith(TAG)), "")


def _text(cell: NotebookNode) -> Iterator[Part | None]:
    """The last paragraph is a part of its own, because it may be the prompt of a question."""
    renderer = IPythonRenderer(escape=False, attachments=cell.get("attachments", {}))
    render = MarkdownWithMath(renderer=renderer).render
    for section in re.split(r"\n\n(?=## )", cell.source):
        if section.startswith("## "):
            yield _NEW_SLIDE
        *before, last = section.rsplit("\n\n", 1)
        for piece in [*before, last] if last.startswith("**") else [section]:
            yield Part(render(piece))


def _asked(question: Question, done: NotebookNode) -> list[Part | None]:
    def choices(right: str) -> str:
        items = [
            f'<li class="right">{inline(each)} ✓</li>'
            if each == right
            else f"<li>{inline(each)}</li>"
            for each in question.choices
            if each != NOT_SURE
        ]
        return f'<ol type="A">{"".join(items)}</ol>'

    code = _code(done.source) if done.source else ""
    answer = f"{_outputs(done)}{choices(question.right)}<p>{inline(question.why)}</p>"
    return [
        Part(f'<div class="question">{code}<div>{choices("")}</div></div>', clings=True),
        _NEW_SLIDE,
        Part(f'<h3>The answer</h3><div class="question">{code}<div>{answer}</div></div>'),
        _NEW_SLIDE,
    ]


def _code(source: str) -> str:
    return str(highlight(source, PythonLexer(), HtmlFormatter()))


def _outputs(cell: NotebookNode) -> str:
    shown = "".join(map(_output, cell.outputs))
    return shown and f'<div class="output">{shown}</div>'


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if _WIDGET in data:
        return _LIVE
    if data.get("text/plain", "").startswith("Loaded "):  # whose steps, in a scratch workspace
        return ""
    if "image/png" in data:
        return f'<img alt="A plot" src="data:image/png;base64,{data["image/png"]}">'
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    plain = Code(strip_ansi(text))  # type: ignore[no-untyped-call]
    return str(data.get("text/html") or data.get("image/svg+xml") or plain.html())
