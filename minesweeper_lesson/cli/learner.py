"""The commands that look after a workspace."""

import sys
from pathlib import Path

import click

from ..classroom import sharing
from ..classroom.member import reporting
from ..classroom.resuming import where_stopped
from ..course.report import progress_of
from ..course.starters import starter_message
from ..storage import StorageError
from .folders import (
    add_option,
    existing_workspace,
    folder_argument,
    folder_option,
    solved_workspace_at,
    tell,
    workspace_at,
)
from .launch import launch, launch_options
from .shadows import taken_names


@click.command()
@folder_argument
@click.option("--lesson", metavar="LESSON", help="The number or name of the lesson to open.")
@add_option
@click.option(
    "--drop",
    multiple=True,
    metavar="LESSON",
    help="Stop using an added lesson. Its notebook and your answers stay.",
)
@click.option(
    "--solved",
    is_flag=True,
    help="The answered edition, in a folder of its own: minesweeper-solved in your home folder.",
)
@launch_options
def start(
    folder: Path | None,
    lesson: str | None,
    add: tuple[Path, ...],
    drop: tuple[str, ...],
    solved: bool,
    no_launch: bool,
    options: tuple[str, ...],
) -> None:
    """Make or update a workspace, then open JupyterLab where you stopped."""
    from ..workspace import lessons

    workspace = solved_workspace_at(folder) if solved else workspace_at(folder)
    if add and (member := reporting(workspace)):
        sharing.keep_lessons_out(Path(member.folder), add)
    known = workspace.listings()
    try:
        refusals = lessons.install(workspace, solved, add, drop)
        stopped = where_stopped(workspace)
        workspace.notices.extend(sharing.report(workspace))
        workspace.notices.extend(taken_names(workspace.root).values())
    finally:
        tell(workspace)
    click.echo(f"{'The solved' if solved else 'Your'} lessons are in {workspace.root}")
    if refusals:
        advice = "The other lessons are ready. To open them, run `start` without that --add."
        raise StorageError("\n".join([*refusals, advice]))
    new = [each.notebook for each in workspace.listings() if add and each not in known]
    notebook = lessons.notebook_of(workspace.course, lesson or [*new, "00"][0])
    if stopped and not lesson and not new:
        notebook, why = stopped
        click.echo(f"{why} To open another lesson, give its number: start --lesson 00")
    if not no_launch:
        sys.exit(launch(workspace.root, notebook, options))


@click.command()
@folder_argument
def progress(folder: Path | None) -> None:
    """Show what is done, and the next step."""
    click.echo(progress_of(existing_workspace(folder)))


@click.command()
@click.argument("exercise")
@folder_option
def reset(exercise: str, folder: Path | None) -> None:
    """Restore an exercise's starter, or a whole lesson by its number, with a backup."""
    from ..workspace import lessons

    workspace = existing_workspace(folder)
    try:
        lessons.reset(workspace, exercise)
    except lessons.IsOpen as refusal:
        if not refusal.starter:
            raise
        click.echo(f"{refusal}\n\n{starter_message(workspace.course, refusal.starter)}")
    else:
        workspace.notices.append(
            "Saved answers stay until new ones pass. If the notebook is open somewhere with "
            "unsaved edits, choose File > Save Notebook As there first. Then open the restored one."
        )
    tell(workspace)


@click.command()
@click.argument("target", type=click.Path(path_type=Path))
@folder_option
def export(target: Path, folder: Path | None) -> None:
    """Write your game into the folder TARGET, as a project that runs without the kit."""
    from ..workspace.export import export as export_project

    workspace = existing_workspace(folder)
    export_project(workspace, target.expanduser())
    workspace.notices.extend(workspace.course.problems)
    tell(workspace)
    click.echo(f"Your game is in {target.expanduser().resolve()}. Its README says how to run it.")


@click.command("doctor")
@folder_argument
def run_doctor(folder: Path | None) -> None:
    """Look for the usual set-up faults, and say how to fix them."""
    from .doctor import examine

    findings = examine(workspace_at(folder).root)
    for topic, problem in findings.items():
        click.echo(f"PROBLEM  {topic}: {problem}" if problem else f"ok       {topic}")
    sys.exit(1 if any(findings.values()) else 0)


COMMANDS = [start, progress, reset, export, run_doctor]
