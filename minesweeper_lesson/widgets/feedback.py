"""A verdict as a learner gets it."""

from dataclasses import fields
from typing import Self

from ..checking.verdict import PASSED, Verdict
from ..render.message import Displayed
from ..render.verdict import message_of


class Feedback(Verdict, Displayed):
    """A verdict that can print and display itself."""

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        return cls(*[getattr(verdict, field.name) for field in fields(verdict)])

    def __repr__(self) -> str:
        return str(message_of(self))

    def _repr_html_(self) -> str:
        return message_of(self)._repr_html_()

    def raise_unless_passed(self) -> None:
        """For notebooks that are run as tests: a printed failure would go unnoticed there."""
        if self.status != PASSED:
            raise AssertionError(str(self))
