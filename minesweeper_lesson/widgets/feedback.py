"""A verdict as a learner gets it."""

from dataclasses import fields
from typing import TYPE_CHECKING, Self

from ..checking.verdict import FAILED, PASSED, Verdict
from ..guard.fault import TookTooLong
from ..render.message import Displayed, Message
from ..render.verdict import message_of

if TYPE_CHECKING:
    from .walk import Walk

_OFFER = "To watch your code run line by line, add `.step_through()` right after `check(...)`."
_WARNING = "Do not run this case yourself. The check can stop it, but a code cell cannot."


class Feedback(Verdict, Displayed):
    """A verdict that can print and display itself."""

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        feedback = cls(*[getattr(verdict, field.name) for field in fields(verdict)])
        if verdict.status == FAILED and verdict.replay:
            feedback.notes = [*verdict.notes, _OFFER]
        if verdict.case and verdict.fault and verdict.fault.kind is TookTooLong:
            feedback.notes = [_WARNING, *feedback.notes]
        return feedback

    def step_through(self) -> "Walk | Message":
        """Walk through the failing case, line by line."""
        from .recording import record
        from .walk import Walk  # ipywidgets is slow to import, and a check needs none.

        if self.status != FAILED:
            why = "This answer passed" if self.status == PASSED else "No case was run"
        elif not self.replay:
            why = "This result does not come from one failing case"
        elif (recording := record(self)).moments:
            return Walk(recording)
        else:
            why = "No line of your code ran in the failing case"
        return Message("", [f"{why}, so there is nothing to step through."]).show()

    def __repr__(self) -> str:
        return str(message_of(self))

    def _repr_html_(self) -> str:
        return message_of(self)._repr_html_()

    def raise_unless_passed(self) -> None:
        """For notebooks that are run as tests: a printed failure would go unnoticed there."""
        if self.status != PASSED:
            raise AssertionError(str(self))
