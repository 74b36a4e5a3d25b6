"""A failed check, with the kit's call and the result, but no line of code.

It is screened before a class may see it.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Self

from ..checking.literal import Source
from ..checking.verdict import FAILED, Cells, Verdict
from ..guard.fault import AskedForInput, TookTooLong
from ..render.picture import Picture
from ..render.verdict import pictures_of, results_of
from ..storage.records import Damaged, between, checked
from ..storage.text import safe_line, safe_text

YOURS = "Yours:"  # In a result, the learner's code wrote only what follows this.
_LARGEST_BOARD = 400  # rows times columns
STOPS = {TookTooLong: "(takes too long)", AskedForInput: "(asks for input)"}
OUR_WORDS = " ".join([*STOPS.values(), "raises", "changes"])  # that may follow YOURS all the same

Index = Annotated[int, between(-1000, 10**9)]


@dataclass(frozen=True)
class Board:
    caption: Annotated[str, partial(safe_line, most=20)]
    cells: tuple[tuple[Index, Index, Annotated[str, partial(safe_text, most=12)]], ...]
    marked: tuple[tuple[Index, Index], ...] = ()

    def __post_init__(self) -> None:
        places = [*self.texts, *self.marked]
        if len({row for row, _ in places}) * len({col for _, col in places}) > _LARGEST_BOARD:
            raise Damaged("too large to draw")

    @classmethod
    def of(cls, picture: Picture) -> Self:
        cells = tuple((row, col, text) for (row, col), text in picture.cells.items())
        return cls(picture.caption, cells, tuple(sorted(picture.marked)))

    @property
    def is_theirs(self) -> bool:
        return self.caption == "Yours"

    @property
    def texts(self) -> Cells:
        return {(row, col): text for row, col, text in self.cells}


@dataclass(frozen=True)
class Failure:
    exercise: Annotated[str, partial(safe_line, most=60)]
    mistake: Annotated[str, partial(safe_line, most=60)] = ""
    cause: Annotated[str, partial(safe_line, most=500)] = ""
    call: Annotated[str, partial(safe_text, most=1200)] = ""
    result: Annotated[str, partial(safe_text, most=800)] = ""
    boards: Annotated[tuple[Board, ...], lambda boards: boards[:2]] = ()

    @classmethod
    def of(cls, exercise: str, verdict: Verdict) -> Self:
        """The cause itself quotes the learner's lines, so only its gist is shared."""
        texts = [verdict.mistake or "", verdict.gist, verdict.case or ""]
        plain = checked(cls(exercise, texts[0], texts[1], texts[2], _result_of(verdict)))
        boards = pictures_of(verdict) if verdict.case else []
        with suppress(ValueError, TypeError):  # A wrong answer's cells may be on no board.
            return checked(replace(plain, boards=tuple(map(Board.of, boards))))
        return plain

    @property
    def kind(self) -> tuple[str, str]:
        """Failures of one kind count as one mistake."""
        return self.exercise, self.mistake

    @property
    def outcome(self) -> str:
        """The result. After an error, an earlier release's has only what was expected."""
        is_half = self.call and self.result and YOURS not in self.result
        return f"{self.result}\n{YOURS:10}(an error)" if is_half else self.result

    def drawn(self, legend: str) -> Verdict:
        """The verdict's boards, to be drawn as the learner saw them."""
        boards = {board.caption: board.texts for board in self.boards}
        return Verdict(
            self.exercise,
            FAILED,
            given_board=boards.get("The board"),
            expected_board=boards.get("Expected"),
            actual_board=boards.get("Yours"),
            legend=legend,
        )


def _result_of(verdict: Verdict) -> str:
    """Of an error, only its kind. Its message is the learner's own, like their code."""
    expected, actual = verdict.expected, verdict.actual
    if verdict.fault:
        kind = verdict.fault.kind
        actual = Source(STOPS.get(kind, f"raises {kind.__name__}"))
    elif verdict.changed:  # The two results are equal, and would show nothing.
        expected = Source(f"only reads {verdict.changed}")
        actual = Source(f"changes {verdict.changed}")
    if verdict.case:
        # Screening finds the learner's value by this label, so it is never translated.
        label = YOURS.removesuffix(":")
        return results_of(replace(verdict, expected=expected, actual=actual, fault=None), label)
    return f"{verdict.summary}\n{YOURS} {actual}".strip() if verdict.fault else verdict.summary
