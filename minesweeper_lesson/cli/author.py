"""The commands with which an instructor writes a lesson of their own."""

import re
import sys
from pathlib import Path

import click

from ..curriculum.loader import FILE
from ..lessons import NOTEBOOKS
from ..storage import StorageError, explained, write_atomic
from .folders import FOLDER

_SAMPLE = Path(__file__).with_name("new_lesson")


@click.group()
def author() -> None:
    """For an instructor: write and test a lesson of your own."""


@author.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def new(folder: Path) -> None:
    """Write a small working lesson in DIR: exercises.py and a notebook."""
    folder = folder.expanduser()
    with explained(f"read {folder}"):
        for path in [*folder.glob(FILE), *folder.glob("*.ipynb")]:
            raise StorageError(
                f"{path} is already there, so nothing was written. Name a new folder."
            )
    stem = re.sub(r"[^\w-]+", "_", folder.resolve().name).strip("_") or "lesson"
    is_taken = (NOTEBOOKS / f"{stem.lower()}.ipynb").exists()
    files = {FILE: f"{FILE}.txt", f"{stem}{'_lesson' * is_taken}.ipynb": "lesson.ipynb"}
    for name, sample in files.items():
        write_atomic(folder / name, (_SAMPLE / sample).read_bytes())
        click.echo(f"Wrote {folder / name}")
    click.echo(f'Edit them, then run: minesweeper-lesson author test "{folder}"')
    click.echo(f'A learner gets the lesson with: minesweeper-lesson start --add "{folder}"')


@author.command("test")
@click.argument("folders", metavar="DIR...", type=FOLDER, nargs=-1, required=True)
def run_test(folders: tuple[Path, ...]) -> None:
    """Test a lesson's cases, and run its notebook blank and solved.

    If a lesson builds on others of yours, name those before it.
    """
    from .rehearsal import rehearse

    faults = 0
    for is_right, text in rehearse([folder.expanduser().resolve() for folder in folders]):
        click.echo(f"{'ok     ' if is_right else 'PROBLEM'}  {text}".replace("\n", "\n         "))
        faults += not is_right
    sys.exit(1 if faults else 0)


COMMANDS: list[click.Command] = [author]
