"""Two ways to fill a GridBox from a view. `on_click` gets (row, col, is_right_click)."""

import time
from collections.abc import Callable

import ipywidgets as widgets

from .browser import DrawnCells, RightClicks
from .lesson_board import Buttons, make_buttons, make_gridbox, style_button

OnClick = Callable[[int, int, bool], object]

# Jupyter's server drops widget messages past 1,000 a second, averaged over three seconds.
_BURST, _BUTTONS_PER_SECOND = 480, 250


class Painter:
    """One child draws all the cells."""

    def __init__(self, on_click: OnClick) -> None:
        self._cols = 1
        self._cells = DrawnCells(lambda index, right: on_click(*divmod(index, self._cols), right))
        self.grid = widgets.GridBox([self._cells], layout={"grid_gap": "2px"})
        self.widgets = [self.grid]

    def paint(self, view: list[str]) -> None:
        self._cols = len(view[0])
        self.grid.layout.grid_template_columns = f"repeat({self._cols}, 30px)"
        self._cells.view = view


class ButtonPainter:
    """One Button for each cell, from the functions that the lessons build."""

    def __init__(self, on_click: OnClick) -> None:
        self._on_click = on_click
        self._buttons: Buttons = []
        self._shown: dict[tuple[int, int], str] = {}
        self.grid = widgets.GridBox(layout={"grid_gap": "2px"})
        right_clicks = RightClicks(lambda i: on_click(*divmod(i, len(self._buttons[0])), True))
        self.widgets = [self.grid, right_clicks]

    def paint(self, view: list[str]) -> None:
        if list(map(len, self._buttons)) != list(map(len, view)):
            self._rebuild(len(view), len(view[0]))
        cells = {(r, c): symbol for r, line in enumerate(view) for c, symbol in enumerate(line)}
        changed = [cell for cell in cells if self._shown.get(cell) != cells[cell]]
        for count, (row, col) in enumerate(changed):
            style_button(self._buttons[row][col], cells[row, col])
            if count >= _BURST:
                time.sleep(1 / _BUTTONS_PER_SECOND)
        self._shown = cells

    def _rebuild(self, rows: int, cols: int) -> None:
        old, self._shown = self.grid.children, {}
        self._buttons = make_buttons(rows, cols, lambda row, col: self._on_click(row, col, False))
        box = make_gridbox(self._buttons)
        self.grid.children = box.children
        self.grid.layout.grid_template_columns = box.layout.grid_template_columns
        for widget in [box, box.layout, *[part for b in old for part in (b, b.layout, b.style)]]:
            widget.close()
