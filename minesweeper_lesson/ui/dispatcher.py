"""The one way in for every move. Jupyter hides a handler's error, so this shows it."""

from collections.abc import Callable

import ipywidgets as widgets

from ..checking.feedback import first_lines
from ..checking.guard import SECONDS, Outcome, run_guarded
from ..checking.message import Block, Code, Message

# A button takes a few milliseconds to make or restyle, and that is no endless loop.
_SECONDS_PER_BUTTON = 0.01


class Dispatcher:
    """Runs code under the guard. `panel` goes under the board, and shows errors and prints."""

    def __init__(self) -> None:
        self.panel = widgets.HTML()

    def run(self, *actions: Callable[[], object], buttons: int = 0) -> bool:
        """Run every action, even after one has failed, and return whether all succeeded."""
        seconds = 1.5 * SECONDS + buttons * _SECONDS_PER_BUTTON
        outcomes = [run_guarded(action, seconds) for action in actions]
        self.panel.value = _report(outcomes)
        return not any(outcome.fault for outcome in outcomes)


def _report(outcomes: list[Outcome]) -> str:
    fault = next((outcome.fault for outcome in outcomes if outcome.fault), None)
    printed = "".join(outcome.printed for outcome in outcomes)
    blocks: list[Block] = ["Your code printed:", Code(first_lines(printed))] if printed else []
    if fault:
        advice = "You can keep playing. When you have fixed the code, make a new board."
        return Message(
            "An error in the game's code", [*fault.blocks(), *blocks, advice], "bad"
        )._repr_html_()
    return Message("", blocks)._repr_html_() if blocks else ""
