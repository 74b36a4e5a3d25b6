"""The one function of lesson 09's small game that needs widgets, with its bug fixed."""

import ipywidgets as widgets

from .lesson_board import Buttons


def lay_out(buttons: Buttons) -> widgets.GridBox:
    """Return a GridBox that shows each buttons[row][col] in that row and that column."""
    rows = len(buttons)
    cols = len(buttons[0])
    children = []
    for row in range(rows):
        for col in range(cols):
            children.append(buttons[row][col])
    layout = widgets.Layout(grid_template_columns=f"repeat({cols}, 30px)", grid_gap="2px")
    return widgets.GridBox(children, layout=layout)
