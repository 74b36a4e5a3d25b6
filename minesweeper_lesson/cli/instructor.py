"""The commands that connect a learner to a class, and report on it."""

import click

COMMANDS: list[click.Command] = []
