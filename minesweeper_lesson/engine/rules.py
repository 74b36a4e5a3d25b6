"""The choices that a player makes before a game."""

from dataclasses import dataclass

# name: (rows, cols, mines)
PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}


@dataclass(frozen=True)
class Rules:
    """Options on which versions of Minesweeper differ.

    first_click: what is kept free of mines. "opening" is the clicked cell and its neighbors,
        "safe" is the clicked cell, and "any" is nothing.
    question_marks: whether a question mark follows the flag in the mark cycle.
    win_needs_flags: whether a win also needs a flag on every mine.
    """

    first_click: str = "opening"
    question_marks: bool = True
    win_needs_flags: bool = False

    def __post_init__(self) -> None:
        if self.first_click not in ("opening", "safe", "any"):
            raise ValueError(
                f"first_click must be 'opening', 'safe' or 'any', not {self.first_click!r}"
            )
        for name in ("question_marks", "win_needs_flags"):
            value = getattr(self, name)
            if not isinstance(value, bool):
                raise TypeError(f"{name} must be True or False, not {value!r}")
