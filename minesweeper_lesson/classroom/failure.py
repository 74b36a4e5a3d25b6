"""What a class may see of a failed check: the kit's call and the result, but no line of code."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Self

from ..checking.literal import Source
from ..checking.verdict import FAILED, Cells, Verdict
from ..render.picture import Picture
from ..render.verdict import pictures_of, results_of
from ..storage.records import Damaged, between, checked
from ..storage.text import safe_line, safe_text

_LARGEST_BOARD = 400  # rows times columns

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
        result = results_of(verdict) if verdict.case else ""
        plain = checked(cls(exercise, texts[0], texts[1], texts[2], result))
        boards = pictures_of(verdict) if verdict.case else []
        with suppress(ValueError, TypeError):  # A wrong answer's cells may be on no board.
            return checked(replace(plain, boards=tuple(map(Board.of, boards))))
        return plain

    def verdict(self, legend: str) -> Verdict:
        """What is left of the verdict, to be drawn as the learner saw it."""
        expected, _, actual = self.result.removeprefix("Expected: ").partition("\nYours:    ")
        boards = {board.caption: board.texts for board in self.boards}
        return Verdict(
            self.exercise,
            FAILED,
            case=self.call or None,
            expected=Source(expected) if self.result else None,
            actual=Source(actual or "(an error)") if self.result else None,
            given_board=boards.get("The board"),
            expected_board=boards.get("Expected"),
            actual_board=boards.get("Yours"),
            legend=legend,
        )
