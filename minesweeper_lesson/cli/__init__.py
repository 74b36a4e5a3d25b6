"""The minesweeper-lesson command.

nbformat can take two seconds to import, so only the commands that need it import it.
"""

import io
import sys
from typing import Any

import click

from ..playing.settings import PlayError
from ..storage import StorageError
from . import author, instructor, interviewer, learner, player, publisher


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


@click.group(
    cls=_Commands,
    commands=[
        command
        for user in (learner, player, instructor, publisher, author, interviewer)
        for command in user.COMMANDS
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="minesweeper-lesson")
def main() -> None:
    """Build Minesweeper in Jupyter, one lesson at a time.

    With no DIR, the workspace is the one that you are in, or else minesweeper-workspace in
    your home folder.
    """
