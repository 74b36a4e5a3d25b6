"""Lesson 08's references that the game does not run."""

import ipywidgets as widgets

from ...widgets.lesson_board import make_buttons


def lights_out(pattern: list[str], status: widgets.Label) -> widgets.GridBox:
    """Return a GridBox that plays Lights Out from this pattern, and reports in `status`."""
    rows, cols = len(pattern), len(pattern[0])
    lit: set[tuple[int, int]] = set()

    def redraw() -> None:
        for row in range(rows):
            for col in range(cols):
                buttons[row][col].description = ""
        for row, col in lit:
            buttons[row][col].description = "O"
        status.value = f"Lights on: {len(lit)}"

    def press(row: int, col: int) -> None:
        if not lit:
            return
        for r, c in [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
            if (r, c) in lit:
                lit.discard((r, c))
            elif 0 <= r < rows and 0 <= c < cols:
                lit.add((r, c))
        redraw()

    buttons = make_buttons(rows, cols, press)
    children = []
    for row in range(rows):
        for col in range(cols):
            children.append(buttons[row][col])
            if pattern[row][col] == "O":
                lit.add((row, col))
    redraw()
    layout = widgets.Layout(grid_template_columns=f"repeat({cols}, 30px)", grid_gap="2px")
    return widgets.GridBox(children, layout=layout)
