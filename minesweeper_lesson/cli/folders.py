"""Which workspace a command means."""

from pathlib import Path

import click

from ..storage import StorageError
from ..workspace import Workspace

FOLDER = click.Path(file_okay=False, path_type=Path)
folder_argument = click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
folder_option = click.option("--dir", "folder", type=FOLDER, help="The workspace.")


def workspace_at(folder: Path | None) -> Workspace:
    if folder:
        return Workspace(folder.expanduser())
    return Workspace.find(Path.cwd()) or Workspace(Path.home() / "minesweeper-workspace")


def solved_workspace_at(folder: Path | None) -> Workspace:
    workspace = workspace_at(folder)
    return (
        workspace
        if folder or workspace.is_solved
        else Workspace(Path.home() / "minesweeper-solved")
    )


def existing_workspace(folder: Path | None) -> Workspace:
    root = workspace_at(folder).root
    if workspace := Workspace.find(root):
        return workspace
    raise StorageError(f"There is no workspace in {root}. `minesweeper-lesson start` makes one.")


def tell(workspace: Workspace) -> None:
    for notice in workspace.notices:
        click.echo(notice)
