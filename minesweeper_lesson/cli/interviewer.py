"""The commands that set and grade take-homes."""

import click

COMMANDS: list[click.Command] = []
