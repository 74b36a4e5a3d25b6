"""What a class may see of a failed check: the kit's call and the result, but no line of code."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from ..checking.message import Code, Pictures
from ..checking.picture import Picture
from ..checking.verdict import Verdict
from ..exercises import EXERCISES
from . import fields

_CAUSE = "Likely cause: "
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
        call, result = _call_and_result(exercise, verdict)
        causes = [b for b in verdict.blocks if isinstance(b, str) and b.startswith(_CAUSE)]
        cause = "".join(causes[:1]).removeprefix(_CAUSE)
        plain = cls.from_json(cls(exercise, verdict.mistake or "", cause, call, result).to_json())
        boards = [p for b in verdict.evidence if isinstance(b, Pictures) for p in b.pictures]
        with suppress(*fields.DAMAGE):  # A wrong answer can have cells that are not on any board.
            return cls.from_json(replace(plain, boards=tuple(boards)).to_json())
        return plain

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


def _call_and_result(exercise: str, verdict: Verdict) -> tuple[str, str]:
    """Any other code in the evidence is the learner's lines or prints, which stay private."""
    call, result, *_ = [*[b.source for b in verdict.evidence if isinstance(b, Code)], "", ""]
    if not any(call == case.code for case in EXERCISES[exercise].cases):
        return "", ""
    return call, result if result.startswith("Expected: ") else ""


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
