"""Lesson 07's references that the game does not run."""

from collections.abc import Callable

import ipywidgets as widgets


def make_ballot(names: list[str], show: widgets.ToggleButton) -> list[widgets.Button]:
    """Return a list with a voting button for each name. The toggle `show` shows the counts."""
    votes: dict[str, int] = {}
    buttons: dict[str, widgets.Button] = {}

    def redraw(change: object) -> None:
        for name in names:
            if show.value:
                buttons[name].description = f"{name}: {votes[name]}"
            else:
                buttons[name].description = name

    def make_voter(name: str) -> Callable[[widgets.Button], None]:
        def vote(button: widgets.Button) -> None:
            votes[name] += 1
            redraw(None)

        return vote

    line = []
    for name in names:
        votes[name] = 0
        buttons[name] = widgets.Button()
        buttons[name].on_click(make_voter(name))
        line.append(buttons[name])
    show.observe(redraw, names="value")
    redraw(None)
    return line
