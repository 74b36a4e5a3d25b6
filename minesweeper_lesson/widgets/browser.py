"""What ipywidgets lacks. Each of these widgets has its script in static/."""

import json
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..engine.stopwatch import Stopwatch
from .patches import patch_between

BOARD_CLASS = "ms-board"  # The container of a whole board carries this CSS class.

OnMessage = Callable[[dict[str, Any]], object]


def _static(*names: str) -> str:
    """anywidget loads one module, which cannot import its neighbors, so the files are joined."""
    folder = Path(__file__).parent / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _once_for_the_page(script: str, style: str) -> str:
    """A module that later boards share. The script must define `initialize` and `render`.

    anywidget would compile it anew for each board, and write `_css` again, which restyles the page.
    """
    body = f"const STYLE = {json.dumps(style)};\n{script}\nreturn {{ initialize, render }};"
    return f"export default globalThis.msBoard{zlib.crc32(body.encode())} ??= (() => {{{body}}})();"


class _Ticking(anywidget.AnyWidget):
    """Has a clock that ticks in the browser. Python only says when it starts and stops."""

    # A Layout is one more widget to send and build, and these are laid out by their CSS.
    layout: Any = traitlets.Any(None)
    reading: Any = traitlets.Dict({"seconds": 0.0, "running": False}).tag(sync=True)

    def __init__(self, on_message: OnMessage = bool, **traits: Any) -> None:
        super().__init__(**traits)
        self._stopwatch = Stopwatch()
        # A view that appears later, after a page reload for one, asks for the time.
        self.on_msg(lambda _, m, __: self._read(True) if m["do"] == "time" else on_message(m))

    def follow(self, stopwatch: Stopwatch) -> None:
        is_new, self._stopwatch = stopwatch is not self._stopwatch, stopwatch
        self._read(is_new)

    def _read(self, always: bool) -> None:
        now = time.monotonic()
        seconds = self._stopwatch.seconds(now)
        running = self._stopwatch.seconds(now + 1) > seconds
        if always or running != self.reading["running"]:
            self.reading = {"seconds": seconds, "running": running}


class Clock(_Ticking):
    _esm = _static("ticking.js", "clock.js")
    _css = _static("display.css")


class FrontEnd(_Ticking):
    """The controls and the input of a board, and if `drawn`, every cell of its GridBox.

    It is all one widget because the browser imports each widget's script anew, which is the
    largest cost of showing a board. So a move is one message, too.
    """

    _esm = _once_for_the_page(
        _static(
            *["ticking.js", "kernel.js", "sounds.js", "near.js", "input.js", "patches.js"],
            *["cells.js", "markup.js", "messages.js", "panels.js", "controls.js", "commands.js"],
            "front_end.js",
        ),
        _static("display.css", "controls.css", "cells.css"),
    )
    drawn: Any = traitlets.Bool(True).tag(sync=True)
    board: Any = traitlets.Dict().tag(sync=True)
    patch: Any = traitlets.Dict({"serial": 0}).tag(sync=True)
    shown: Any = traitlets.Dict().tag(sync=True)

    def show(self, board: dict[str, Any], shown: dict[str, Any], stopwatch: Stopwatch) -> None:
        """Answer one command with one message."""
        patch = patch_between(self.board, board) | {"serial": self.board["serial"] + 1}
        # In place, which sends nothing. A page that loads later still gets the whole board.
        self.board.update(board, serial=patch["serial"])
        with self.hold_sync():
            self.patch, self.shown = patch, shown
            self.follow(stopwatch)


class RightClicks(anywidget.AnyWidget):
    """Draws nothing. Reports right clicks on the buttons of its board's GridBox, by index."""

    _esm = _static("near.js", "right_clicks.js")

    def __init__(self, on_index: Callable[[int], object]) -> None:
        super().__init__(layout={"display": "none"})
        self.on_msg(lambda _, content, __: on_index(content["index"]))
