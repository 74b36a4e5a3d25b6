"""The game in a terminal."""

import click

from ..engine import PRESETS
from ..engine.terminal import play_in_terminal
from ..playing.match import Match
from ..playing.settings import Settings


@click.command()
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


COMMANDS = [play]
