"""A play button and a slider over a series of pictures."""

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
    ) -> None:
        self.slider = widgets.IntSlider(max=count - 1, description=label, layout={"width": "420px"})
        self.picture = widgets.HTML(html_of(0))
        player = widgets.Play(max=count - 1, interval=milliseconds, show_repeat=False)
        widgets.jslink((player, "value"), (self.slider, "value"))
        self.slider.observe(
            lambda change: setattr(self.picture, "value", html_of(change["new"])), names="value"
        )
        below = [widgets.HTML(trouble._repr_html_())] if trouble.blocks else []
        super().__init__([widgets.HBox([player, self.slider]), self.picture, *below])
