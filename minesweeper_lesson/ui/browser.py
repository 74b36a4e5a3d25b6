"""Three things that ipywidgets lacks, each with a script of its own in static/."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..engine.stopwatch import Stopwatch

_STATIC = Path(__file__).parent / "static"

BOARD_CLASS = "ms-board"  # The container of a whole board carries this CSS class.


class Clock(anywidget.AnyWidget):
    """Ticks in the browser. Python only says when it starts and stops."""

    _esm = _STATIC / "clock.js"
    _css = _STATIC / "board.css"
    reading = traitlets.Dict({"seconds": 0.0, "running": False}).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._stopwatch = Stopwatch()
        # A view that appears later, after a page reload for one, asks for the time.
        self.on_msg(lambda *_: self._read())

    def follow(self, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        self._read()

    def _read(self) -> None:
        now = time.monotonic()
        seconds = self._stopwatch.seconds(now)
        self.reading = {"seconds": seconds, "running": self._stopwatch.seconds(now + 1) > seconds}


class RightClicks(anywidget.AnyWidget):
    """Draws nothing. Reports right clicks on the buttons of its board's GridBox, by index."""

    _esm = _STATIC / "right_clicks.js"

    def __init__(self, on_index: Callable[[int], object]) -> None:
        super().__init__(layout={"display": "none"})
        self.on_msg(lambda _, content, __: on_index(content["index"]))


class DrawnCells(anywidget.AnyWidget):
    """Draws every cell of a GridBox, so that a move is one message however much it opens."""

    _esm = _STATIC / "cells.js"
    view: Any = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, on_click: Callable[[int, bool], object]) -> None:
        super().__init__(layout={"display": "contents"})
        self.on_msg(lambda _, content, __: on_click(content["index"], content["right"]))
