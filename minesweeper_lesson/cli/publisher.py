"""The command that writes the course as a static site."""

import sys
from pathlib import Path

import click

from .folders import add_option


@click.command()
@click.argument("target", metavar="DIR", type=click.Path(path_type=Path))
@add_option
def site(target: Path, add: tuple[Path, ...]) -> None:
    """Write the course into DIR as a static site, which runs in the learner's browser."""
    from ..site.build import build

    target = target.expanduser().absolute()
    click.echo("Building the site. The first time, this needs the internet.")
    for warning in build(target, add):
        click.echo(f"Warning: {warning}")
    python = "py" if sys.platform == "win32" else "python3"
    click.echo(
        f"The site is in {target}. Copy that folder to any web server. To try it, run this, and "
        f'open http://localhost:8000/\n\n    {python} -m http.server -b 127.0.0.1 -d "{target}"'
    )


COMMANDS = [site]
