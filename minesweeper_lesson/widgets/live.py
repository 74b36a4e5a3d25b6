"""A piece of HTML that keeps itself up to date. It knows nothing of what it shows."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ..render.message import Code, Message
from .browser import _static

Switches = dict[str, Any]
Menus = dict[str, list[tuple[str, str]]]  # for a switch, its values and their labels
Draw = Callable[[Switches], tuple[str, Menus]]


class Live(anywidget.AnyWidget):
    """Shows the HTML of `draw(switches)`, which must escape its own text, under its menus.

    A switch that is a bool gets a checkbox. A `<button name value>` in the HTML sets any other.

    The browser asks for each refresh. So there is no thread, and a closed view costs nothing.
    """

    _esm = _static("live.js")
    _css = _static("live.css")
    seconds: Any = traitlets.Float(2.0).tag(sync=True)
    switches: Any = traitlets.Dict().tag(sync=True)
    page: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, draw: Draw, switches: Switches) -> None:
        super().__init__(switches=switches)
        self._draw = draw
        self.refresh()
        self.on_msg(lambda *_: self.refresh())
        self.observe(lambda _: self.refresh(), "switches")

    def __repr__(self) -> str:
        # A notebook saves this text, so it must not hold what the view shows.
        return "A live view. Run this cell in Jupyter to see it."

    def refresh(self) -> None:
        switches, menus = dict(self.switches), self.page.get("menus", {})
        try:
            html, menus = self._draw(switches)
        except Exception as error:  # Jupyter would hide it.
            html = Message("The view failed", [Code(repr(error))], "bad")._repr_html_()
        self.page = {"html": html, "menus": menus, "switches": switches}  # Sent only if changed.
        self.send({"do": "refreshed"})
