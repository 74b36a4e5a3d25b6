"""What kind of board to play, and where a player's data is kept."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from ..engine import PRESETS, Rules
from ..engine.validation import check_settings, check_whole_number

LONGEST_SIDE = 100


class PlayError(ValueError):
    """A setting, code or saved game that cannot be used. The text is for the player."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would be the kit's own lines."""
        return [f"ValueError: {self}"]


@dataclass(frozen=True)
class Settings:
    rows: int
    cols: int
    mines: int
    rules: Rules = Rules()
    no_guess: bool = False

    def __post_init__(self) -> None:
        check_whole_number("rows", self.rows)
        check_whole_number("cols", self.cols)
        if max(self.rows, self.cols) > LONGEST_SIDE:
            raise PlayError(
                f"a board on screen can be {LONGEST_SIDE} x {LONGEST_SIDE} at most, "
                f"not {self.rows} x {self.cols}"
            )
        try:
            check_settings(self.rows, self.cols, self.mines)
        except ValueError as error:
            raise PlayError(str(error)) from None
        if not isinstance(self.rules, Rules):
            raise TypeError(f"rules must be a Rules object, such as Rules(), not {self.rules!r}")
        if not isinstance(self.no_guess, bool):
            raise TypeError(f"no_guess must be True or False, not {self.no_guess!r}")

    @classmethod
    def of(
        cls, preset: str, *overrides: int | None, rules: Rules | None = None, no_guess: bool = False
    ) -> Self:
        """A preset, with its rows, columns and mines replaced where one is given."""
        name = str(preset).strip().lower()
        if name not in PRESETS:
            raise PlayError(
                f"the preset must be one of {', '.join(PRESETS)}, not {preset!r}. "
                "For another size, give rows, cols and mines."
            )
        given = zip(overrides or [None] * 3, PRESETS[name], strict=True)
        rows, cols, mines = (usual if value is None else value for value, usual in given)
        return cls(rows, cols, mines, Rules() if rules is None else rules, no_guess)

    @property
    def preset(self) -> str:
        size = (self.rows, self.cols, self.mines)
        return next((name for name in PRESETS if PRESETS[name] == size), "custom")

    @property
    def league(self) -> str:
        """The list of best times that a win belongs in."""
        return f"{self.preset} with no guessing" if self.no_guess else self.preset


def data_folder() -> Path:
    chosen = os.environ.get("MINESWEEPER_LESSON_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("minesweeper-lesson", False)
