"""Command-line options that the installed kit and the site both have."""

import click

# A prompt could not be answered from a notebook's `!` line, so the question is an option.
same_person_option = click.option(
    "--same-person/--new-person",
    default=None,
    help="Whether you are the person whose name this workspace had before.",
)
