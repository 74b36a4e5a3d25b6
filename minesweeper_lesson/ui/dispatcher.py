"""The one way in for every move. Jupyter hides a handler's error, so this reports it."""

from collections.abc import Callable

from ..checking.feedback import first_lines
from ..checking.guard import SECONDS, Outcome, run_guarded, run_trusted
from ..checking.message import Block, Code, Message

# A button takes a few milliseconds to make or restyle, and that is no endless loop.
_SECONDS_PER_BUTTON = 0.01


def dispatch(*actions: Callable[[], object], buttons: int = 0, trusted: bool = False) -> str:
    """Run every action, even after one has failed. Return HTML for under the board, or "".

    The kit's own engine is `trusted`: it may wait for a disk, and needs no time limit.
    """
    seconds = 1.5 * SECONDS + buttons * _SECONDS_PER_BUTTON
    return _report([run_trusted(act) if trusted else run_guarded(act, seconds) for act in actions])


def _report(outcomes: list[Outcome]) -> str:
    fault = next((outcome.fault for outcome in outcomes if outcome.fault), None)
    printed = "".join(outcome.printed for outcome in outcomes)
    blocks: list[Block] = ["Your code printed:", Code(first_lines(printed))] if printed else []
    if fault:
        advice = "You can keep playing. After your fix, run this board's code cell again."
        blocks = [*fault.blocks(), *blocks, advice]
        return Message("An error in the game's code", blocks, "bad")._repr_html_()
    return Message("", blocks)._repr_html_() if blocks else ""
