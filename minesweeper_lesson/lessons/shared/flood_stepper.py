"""A play button and a slider over the recorded steps of a flood."""

from collections import Counter
from html import escape

from ...engine.grid import Numbers
from ...guard.fault import TookTooLong
from ...render.message import Block, Code, Message
from ...render.picture import Picture, cells_of
from ...widgets.slides import Slides
from .flood_trace import MOST_STEPS, UNTOLD, FloodState, Trace

_MOST_SHOWN = 12  # entries of the stack


class Stepper(Slides):
    def __init__(self, numbers: Numbers, trace: Trace) -> None:
        self._numbers = cells_of(numbers)
        self._trace = trace
        self._steps = [FloodState(frozenset(), ()), *trace.steps]
        if self._steps[1:2] == self._steps[:1]:
            del self._steps[0]
        notes: list[Block] = [Code(str(trace.fault))] if trace.fault else []
        if trace.fault and trace.fault.kind in (RecursionError, TookTooLong):
            notes.append(
                "The flood did not end. Move the slider, and look for a cell that repeats."
            )
        if not trace.title:
            notes.append(f"{UNTOLD} So it shows only the cells that open.")
        if len(trace.steps) == MOST_STEPS:
            notes.append(f"Only the first {MOST_STEPS:,} steps are shown.")
        trouble = Message("", notes, "bad" if trace.fault else "note")
        super().__init__(len(self._steps), self._html, "Step", 400, trouble)

    def _html(self, index: int) -> str:
        step = self._steps[index]
        cells = {
            cell: text if cell in step.revealed else "#" for cell, text in self._numbers.items()
        }
        waiting = frozenset(cell for cell in cells if cell in step.waiting)
        board = Picture(cells, self._trace.title and "[Brackets] mark the waiting cells.", waiting)
        return (
            f'<div style="line-height:1.6">{escape(self._caption(index))}</div>'
            f'<div style="display:flex;gap:32px;min-height:290px">{board.html()}'
            f"{self._trace.title and self._waiting_html(step)}</div>"
        )

    def _caption(self, index: int) -> str:
        if index == 0:
            return "Before the click. Press play, or move the slider."
        old, new = self._steps[index - 1 : index + 1]
        before, after = Counter(old.waiting), Counter(new.waiting)
        gone, added = list((before - after).elements()), list((after - before).elements())
        words = ("Take {}.", "Add {}.")
        if self._trace.of_calls:
            words = ("The call for {} returns.", "A call starts for {}.")
        changes = [(words[0], gone), ("Open {}.", new.revealed - old.revealed), (words[1], added)]
        said = [text.format(", ".join(map(str, cells))) for text, cells in changes if cells]
        return " ".join(said).replace(" for None", "")

    def _waiting_html(self, step: FloodState) -> str:
        entries = [str(cell or "a call") for cell in reversed(step.waiting)]
        if len(entries) > _MOST_SHOWN:
            entries[_MOST_SHOWN - 4 : -3] = [f"... {len(entries) - _MOST_SHOWN + 1} more"]
        row = '<div style="border:1px solid #8888;padding:0 8px;font-family:monospace">{}</div>'
        heading = f"{self._trace.title}: {len(step.waiting)}, the last on top"
        body = "".join(row.format(escape(entry)) for entry in entries)
        return f'<div style="line-height:1.6">{escape(heading)}{body}</div>'
