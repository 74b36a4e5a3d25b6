"""A question on the page: its choices, and a result that waits for the answer."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..render.message import Message, inline
from .browser import _static


class _Choices(anywidget.AnyWidget):
    _esm = _static("question.js")
    _css = _static("question.css")
    prompt: Any = traitlets.Unicode().tag(sync=True)
    choices: Any = traitlets.List().tag(sync=True)
    outcome: Any = traitlets.Dict().tag(sync=True)


class Poll(widgets.VBox):
    """Whatever is put in `result` stays hidden until `settle`."""

    def __init__(
        self, prompt: str, choices: Sequence[str], on_choice: Callable[[str], None]
    ) -> None:
        self._prompt, self._texts = prompt, list(choices)
        self.choices = _Choices(prompt=prompt.replace("`", ""), choices=[*map(inline, choices)])
        self.choices.on_msg(lambda _, message, __: on_choice(choices[message["choice"]]))
        self.result = widgets.Output(layout={"display": "none"})
        super().__init__([self.choices, self.result])

    def __repr__(self) -> str:
        return "\n".join([self._prompt, *[f"- {text}" for text in self._texts]])

    def settle(self, chosen: str, right: str, reply: Message) -> None:
        places = {"chosen": self._texts.index(chosen), "right": self._texts.index(right)}
        self.choices.outcome = {**places, "html": reply._repr_html_()}
        self.show_result()

    def show_result(self) -> None:
        self.result.layout.display = None
