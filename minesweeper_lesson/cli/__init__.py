"""The minesweeper-lesson command."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from ..course.report import progress_of
from ..engine import PRESETS
from ..engine.terminal import play_in_terminal
from ..playing.match import Match
from ..playing.settings import PlayError, Settings
from ..storage import StorageError
from ..workspace import Workspace, lessons
from ..workspace.export import export as export_project
from .doctor import examine
from .launch import launch

_FOLDER = click.Path(file_okay=False, path_type=Path)
_folder_argument = click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
_folder_option = click.option("--dir", "folder", type=_FOLDER, help="The workspace.")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # A path may have letters that a legacy console lacks.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (StorageError, PlayError) as error:
            raise click.ClickException(str(error)) from error


def _workspace(folder: Path | None) -> Workspace:
    if folder:
        return Workspace(folder.expanduser())
    return Workspace.find(Path.cwd()) or Workspace(Path.home() / "minesweeper-workspace")


def _existing(folder: Path | None) -> Workspace:
    root = _workspace(folder).root
    if workspace := Workspace.find(root):
        return workspace
    raise StorageError(f"There is no workspace in {root}. `minesweeper-lesson start` makes one.")


def _tell(workspace: Workspace) -> None:
    for notice in workspace.notices:
        click.echo(notice)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="minesweeper-lesson")
def main() -> None:
    """Build Minesweeper in Jupyter, one lesson at a time.

    With no DIR, the workspace is the one that you are in, or else minesweeper-workspace in
    your home folder.
    """


@main.command()
@_folder_argument
@click.option("--no-launch", is_flag=True, help="Do not open JupyterLab.")
@click.option(
    "--jupyter",
    "options",
    multiple=True,
    metavar="OPTION",
    help="Pass an option on to JupyterLab, such as --jupyter=--port=9000. May be repeated.",
)
def start(folder: Path | None, no_launch: bool, options: tuple[str, ...]) -> None:
    """Make or update a workspace, then open JupyterLab in it."""
    workspace = _workspace(folder)
    try:
        lessons.install(workspace)
    finally:
        _tell(workspace)
    click.echo(f"Your lessons are in {workspace.root}")
    if not no_launch:
        click.echo("Opening JupyterLab. Keep this window open, and press Ctrl+C twice to stop.")
        sys.exit(launch(workspace.root, options))


@main.command()
@_folder_argument
def progress(folder: Path | None) -> None:
    """Show what is done, and the next step."""
    click.echo(progress_of(_existing(folder)))


@main.command()
@click.argument("exercise")
@_folder_option
def reset(exercise: str, folder: Path | None) -> None:
    """Restore an exercise's starter, or a whole lesson by its number, with a backup."""
    workspace = _existing(folder)
    lessons.reset(workspace, exercise)
    _tell(workspace)


@main.command()
@click.argument("target", type=click.Path(path_type=Path))
@_folder_option
def export(target: Path, folder: Path | None) -> None:
    """Write your game into the folder TARGET, as a project that runs without the kit."""
    workspace = _existing(folder)
    export_project(workspace, target.expanduser())
    _tell(workspace)
    click.echo(f"Your game is in {target.expanduser().resolve()}. Its README says how to run it.")


@main.command()
@click.argument(
    "preset", default="beginner", type=click.Choice(list(PRESETS), case_sensitive=False)
)
@click.option("--rows", type=int, help="Rows, instead of the preset's.")
@click.option("--cols", type=int, help="Columns, instead of the preset's.")
@click.option("--mines", type=int, help="Mines, instead of the preset's.")
@click.option("--seed", type=int, help="The same seed and first move give the same board.")
def play(
    preset: str, rows: int | None, cols: int | None, mines: int | None, seed: int | None
) -> None:
    """Play in this terminal."""
    play_in_terminal(Match(Settings.of(preset, rows, cols, mines), seed).game)


@main.command("doctor")
@_folder_argument
def run_doctor(folder: Path | None) -> None:
    """Look for the usual set-up faults, and say how to fix them."""
    findings = examine(_workspace(folder).root)
    for topic, problem in findings.items():
        click.echo(f"PROBLEM  {topic}: {problem}" if problem else f"ok       {topic}")
    sys.exit(1 if any(findings.values()) else 0)
