"""Buttons and a slider over a series of pictures."""

from collections.abc import Callable

import ipywidgets as widgets

from ..render.message import Message


class Slides(widgets.VBox):
    """`html_of` draws the picture with an index. `trouble` stands below, if it says anything."""

    def __init__(
        self,
        count: int,
        html_of: Callable[[int], str],
        label: str,
        milliseconds: int,
        trouble: Message,
        start: int = 0,
    ) -> None:
        self.slider = widgets.IntSlider(
            start, max=count - 1, description=label, layout={"width": "420px"}
        )
        self.picture = widgets.HTML(html_of(start))
        player = widgets.Play(value=start, max=count - 1, interval=milliseconds, show_repeat=False)
        widgets.jslink((player, "value"), (self.slider, "value"))
        self.slider.observe(
            lambda change: setattr(self.picture, "value", html_of(change["new"])), names="value"
        )
        controls = [self._button("Back", -1), self._button("Next", 1), player, self.slider]
        below = [widgets.HTML(trouble._repr_html_())] if trouble.blocks else []
        bar = widgets.HBox(controls, layout={"flex_flow": "row wrap"})
        super().__init__([bar, self.picture, *below])

    def _button(self, name: str, change: int) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "64px"})
        button.on_click(lambda _: setattr(self.slider, "value", self.slider.value + change))
        return button
