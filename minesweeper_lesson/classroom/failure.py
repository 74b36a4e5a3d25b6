"""What a class may see of a failed check: the kit's call and the result, but no line of code."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from ..checking.literal import Source
from ..checking.verdict import FAILED, Verdict
from ..render.picture import Picture
from ..render.verdict import pictures_of, results_of
from . import fields

_LARGEST_BOARD = 400  # rows times columns


@dataclass(frozen=True)
class Failure:
    exercise: str
    mistake: str = ""
    cause: str = ""
    call: str = ""
    result: str = ""
    boards: tuple[Picture, ...] = ()

    @classmethod
    def of(cls, exercise: str, verdict: Verdict) -> Self:
        """The cause itself quotes the learner's lines, so only its gist is shared."""
        texts = [verdict.mistake or "", verdict.gist, verdict.case or ""]
        result = results_of(verdict) if verdict.case else ""
        plain = cls.from_json(cls(exercise, texts[0], texts[1], texts[2], result).to_json())
        boards = pictures_of(verdict) if verdict.case else []
        with suppress(*fields.DAMAGE):  # A wrong answer can have cells that are not on any board.
            return cls.from_json(replace(plain, boards=tuple(boards)).to_json())
        return plain

    def verdict(self, legend: str) -> Verdict:
        """What is left of the verdict, to be drawn as the learner saw it."""
        expected, _, actual = self.result.removeprefix("Expected: ").partition("\nYours:    ")
        boards = {board.caption: board.cells for board in self.boards}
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

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "boards": [_board_json(board) for board in self.boards]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            fields.line(data["exercise"], 60),
            fields.line(data["mistake"], 60),
            fields.line(data["cause"], 500),
            fields.text(data["call"], 1200),
            fields.text(data["result"], 800),
            tuple(map(_board, data["boards"][:2])),
        )


def _board_json(board: Picture) -> dict[str, Any]:
    return {
        "caption": board.caption,
        "cells": [[*cell, text] for cell, text in board.cells.items()],
        "marked": sorted(map(list, board.marked)),
    }


def _board(data: dict[str, Any]) -> Picture:
    cells = {_cell(row, col): fields.text(text, 12) for row, col, text in data["cells"]}
    marked = frozenset(_cell(row, col) for row, col in data["marked"])
    places = [*cells, *marked]
    if len({row for row, _ in places}) * len({col for _, col in places}) > _LARGEST_BOARD:
        raise ValueError("too large to draw")
    return Picture(cells, fields.line(data["caption"], 20), marked)


def _cell(row: object, col: object) -> tuple[int, int]:
    return fields.whole(row, -1000), fields.whole(col, -1000)
