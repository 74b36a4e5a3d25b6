"""One game as a player saw it, and whatever in it was not so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ...engine.grid import Cell
from ..boards import Board
from .session import STOPS, Reply

Move = tuple[str, int, int]

ENDING, NUMBERS, MOVES = "ending", "numbers", "moves"
DIGITS = "012345678"


@dataclass(frozen=True)
class Frame:
    """What was shown after a move."""

    move: Move | None
    view: list[str]
    state: str

    @property
    def cell(self) -> Cell:
        assert self.move
        return self.move[1], self.move[2]

    def showing(self, signs: str) -> set[Cell]:
        rows = enumerate(self.view)
        return {(r, c) for r, row in rows for c, sign in enumerate(row) if sign in signs}


@dataclass(frozen=True)
class Problem:
    """What a player meets. `text` names no board, so that the candidate may read it."""

    kind: str
    text: str
    detail: str = ""  # an error with their lines, or what was wrong in the frame
    frame: Frame | None = None
    cell: Cell | None = None
    board: Board | None = None


@dataclass(frozen=True)
class Watched:
    board: Board
    frames: list[Frame] = field(default_factory=list)  # none, if it stopped with an error
    failure: Problem | None = None
    portrait: Any = None

    @property
    def state(self) -> str:
        return self.frames[-1].state if self.frames else ""

    def showing(self, signs: str) -> set[Cell]:
        return self.frames[-1].showing(signs) if self.frames else set()

    @property
    def had_flags(self) -> bool:
        """At any time, because a game may uncover its mines at the end."""
        return any(frame.showing("F") for frame in self.frames)

    @property
    def took_flags(self) -> bool:
        """Did the game last until the player began to place flags?"""
        return any(frame.move and frame.move[0] == "flag" for frame in self.frames)

    def untruths(self) -> list[Problem]:
        """The first thing of each kind that the player was shown and that is not so."""
        if self.failure:
            return [self.failure]
        if self.frames[0].showing(DIGITS + "X"):
            return [self.problem(MOVES, "Cells are shown before any move.", 0)]
        found: dict[str, Problem] = {}
        for before, frame in pairwise(self.frames):
            for kind, text, cell, detail in _wrong_in(before, frame, self.board):
                found.setdefault(kind, Problem(kind, text, detail, frame, cell, self.board))
        return list(found.values())

    def not_won(self) -> list[Problem]:
        """For a player who knew the mines, and so had to win."""
        if untruths := self.untruths():
            return untruths
        if self.state == "lost":
            return [self.problem(ENDING, "The game is lost by a player who opens only safe cells.")]
        if self.state != "won":
            flags = " and the mines are flagged" * bool(self.showing("F"))
            return [
                self.problem(ENDING, f"The game is not won when every safe cell is open{flags}.")
            ]
        if set(self.board.safe) & self.showing("#") and not self.showing("F"):
            return [self.problem(ENDING, "The game is won while safe cells are still covered.")]
        return []

    def floods_wrongly(self) -> bool:
        for before, after in pairwise(self.frames):
            if after.move and after.move[0] == "open" and after.state == "playing":
                opened = before.showing(DIGITS)
                due = self.board.flood(after.cell, opened | before.showing("F"))
                if after.showing(DIGITS) - opened != due:
                    return True
        return False

    def problem(self, kind: str, text: str, at: int = -1) -> Problem:
        return Problem(kind, text, frame=self.frames[at], board=self.board)


def watched(reply: Reply, board: Board) -> Watched:
    if "value" not in reply:
        return Watched(board, failure=failure_in(reply))
    frames = [Frame(**frame) for frame in reply["value"]["frames"]]
    return Watched(board, frames, portrait=reply["value"]["portrait"])


def failure_in(reply: Reply) -> Problem:
    kind, detail = reply.get("raised"), str(reply.get("detail", ""))
    if missing := re.search(r"name '(Game|make_board|place_mines)' is not defined$", detail):
        return Problem(MOVES, f"There is no `{missing[1]}`.", detail)
    if kind == "NotImplementedError":
        names = re.findall(r"(?m)^in ([\w.]+), line \d", detail)
        part = f"`{names[-1].removesuffix('.__init__')}`" if names else "A part that it needs"
        return Problem(MOVES, f"{part} was not written.", detail)
    if kind == "Unreadable":
        return Problem(MOVES, detail.rpartition("Unreadable: ")[2])
    if kind == "TookTooLong" or reply.get("stopped") == "time":
        return Problem(MOVES, "It hangs on an ordinary board.", detail)
    if "stopped" in reply:
        return Problem(MOVES, f"It {STOPS[reply['stopped']]}.")
    return Problem(MOVES, f"It stops with `{str(kind)[:40]}` in ordinary play.", detail)


def _wrong_in(before: Frame, frame: Frame, board: Board) -> Iterator[tuple[str, str, Cell, str]]:
    if frame.state != "playing":  # A game may show all that it has at the end.
        return
    clicked, was_open = frame.cell, before.showing(DIGITS + "X")
    mines, numbers, covered = frame.showing("X"), frame.showing(DIGITS), frame.showing("#F?")
    for row, col in sorted(numbers - was_open - set(board.mines)):
        if detail := _wrong_number((row, col), frame, board):
            yield NUMBERS, "The numbers are wrong by this task's rules.", (row, col), detail
    if frame.move and frame.move[0] == "open" and clicked in covered:
        yield MOVES, "A cell that is clicked is not shown as open.", clicked, ""
    for cell in sorted(was_open & covered):
        yield MOVES, "A cell that was open is covered again.", cell, ""
    for cell in sorted((mines | numbers) - was_open) if board.mines else []:
        if cell in board.mines and cell != clicked:
            yield MOVES, "A move on another cell shows a mine's cell as open.", cell, ""
        elif cell in mines and cell not in board.mines:
            yield MOVES, "An open safe cell does not show its number.", cell, ""


def _wrong_number(cell: Cell, frame: Frame, board: Board) -> str:
    """In a random game the mines are not known, so only what is shown can refute a number."""
    shown, around = int(frame.view[cell[0]][cell[1]]), set(board.around(cell))
    if board.mines:
        true = board.number(cell)
        return f"{cell} reads as {shown}, and its number is {true}." * (shown != true)
    fits = len(around & frame.showing("X")) <= shown <= len(around - frame.showing(DIGITS))
    return f"The {shown} at {cell} does not fit the cells around it." * (not fits)
