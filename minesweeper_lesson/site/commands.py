"""`!minesweeper-lesson ...` in a code cell. A browser has no terminal, so it runs right here."""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path

import click

from ..classroom import sharing
from ..classroom.options import same_person_option
from ..classroom.summary import what_is_shared
from ..course import session
from ..course.report import progress_of
from ..course.starters import starter_message
from ..storage import StorageError
from ..workspace import Workspace, archive

Download = Callable[[str, bytes], None]

_NAME = "minesweeper-lesson"
_NO_TERMINAL = (
    "This course runs inside your browser, which has no terminal and installs no packages.\n"
    "To run a Python file, use: %run FILE.py\n"
    f"These commands work here: !{_NAME} progress, reset, export and hand-in."
)


def run_line(line: str, download: Download) -> None:
    try:
        program, *words = shlex.split(line) or [""]
        if program != _NAME or (words and words[0] not in [*_commands.commands, "--help"]):
            raise StorageError(_NO_TERMINAL)
        _commands.main(words, _NAME, standalone_mode=False, obj=download)
    except click.ClickException as error:
        error.show(sys.stderr)
    except (StorageError, ValueError) as error:  # The second is a quote that is not closed.
        print(error, file=sys.stderr)


@click.group()
def _commands() -> None:
    """The commands that work in a browser."""


@_commands.command()
def progress() -> None:
    """Show what is done, and the next step."""
    progress_of(session.open_here()).show()


@_commands.command()
@click.argument("exercise")
def reset(exercise: str) -> None:
    """Restore a whole lesson by its number, with a backup, or show an exercise's starter."""
    from ..workspace import lessons

    workspace = session.open_here()
    # This cell stays in the notebook, and would wipe the exercise again at each Run All.
    if starter := lessons.starter_of(workspace.course, exercise):
        starter_message(workspace.course, starter).show()
    else:
        lessons.reset(workspace, exercise)
        _tell(workspace, "Saved answers stay until new ones pass.")


@_commands.command()
@click.argument("target", type=click.Path(path_type=Path))
@click.pass_obj
def export(download: Download, target: Path) -> None:
    """Write your game into the folder TARGET, and download it as a zip."""
    from ..workspace.export import export as export_project

    workspace, name = session.open_here(), f"{target.resolve().name}.zip"
    export_project(workspace, target)
    download(name, archive.pack(target))
    _tell(workspace, f"Your game is in {name}, in your downloads. Its README says how to run it.")


@_commands.command("hand-in")
@click.option("--name", help="Your name. The default is the one that you last gave.")
@same_person_option
@click.pass_obj
def hand_in(download: Download, name: str | None, same_person: bool | None) -> None:
    """Download one file of your progress, to send to your instructor."""
    workspace = session.open_here()
    member, path = sharing.hand_in(workspace, name, workspace.root, same_person)
    download(path.name, path.read_bytes())
    print(f"The file holds:\n\n{what_is_shared()}\n\nThe name in it is {member.name}.")
    if name is None:
        print("--name gives another.")
    _tell(workspace, f"Send this file to your instructor. It is in your downloads: {path.name}")


@_commands.command()
def doctor() -> None:
    """Say what to try if something does not show."""
    workspace = session.open_here()
    workspace.notices += workspace.course.problems
    _tell(
        workspace,
        "Python and the kit are running. The site brings all that they need, so there is nothing "
        "to install. If a board does not show after a reload, press Download my work, open the "
        "course in another up-to-date browser, and press Restore there.",
    )


def _tell(workspace: Workspace, last: str) -> None:
    print(*workspace.notices, last, sep="\n")
