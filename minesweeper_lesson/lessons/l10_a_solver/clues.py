"""Lesson 10's first exercise: reading the clues off a view."""

from collections.abc import Callable
from typing import Any

from ...authoring import Exercise, Mistake, Trial, WrongShape, call
from ...engine.grid import Cell, neighbors
from ...render.picture import cells_of
from ..shared import shapes
from .answers import Clues, find_clues
from .positions import fresh_positions, positions


def _clue_list(value: Any) -> Clues:
    """Order does not matter, and neither does a clue that two numbers both give."""
    if not isinstance(value, list | tuple | set):  # The rules go through the clues many times.
        shapes.wrong_type(value, "a list of clues")
    clues = set()
    for clue in value:
        if not isinstance(clue, tuple | list) or len(clue) != 2 or isinstance(clue[0], int):
            raise WrongShape("not-a-clue", "Each clue is a pair: first the cells, then the count.")
        if isinstance(clue[1], str):
            raise WrongShape("number-is-text", "A clue's count is a string, and not a number.")
        if not isinstance(clue[1], int | float):
            raise WrongShape("not-a-clue", "The second part of a clue must be a number.")
        if not isinstance(clue[0], set | frozenset):
            raise WrongShape("cells-not-a-set", "A clue's cells must be a set.")
        clues.add((tuple(shapes.cell_list(clue[0])), clue[1]))
    return [(set(cells), count) for cells, count in sorted(clues)]  # type: ignore[misc]


def clues_if(covered: str = "#", flag: int = 1, empty: bool = False) -> Callable[..., Clues]:
    """A find_clues that takes these symbols as covered, and takes `flag` off for each flag."""

    def wrong(view: list[str]) -> Clues:
        symbols, clues = cells_of(view), []
        for cell in [cell for cell in symbols if symbols[cell].isdigit()]:
            around = neighbors(*cell, len(view), len(view[0]))
            flags = [symbols[other] for other in around].count("F")
            cells = {other for other in around if symbols[other] in covered}
            clues.append((cells, int(symbols[cell]) - flag * flags))
        return [clue for clue in clues if clue[0] or empty]

    return wrong


def _one_set(view: list[str]) -> Clues:
    seen: set[Cell] = set()
    clues = []
    for cells, count in clues_if(empty=True)(view):
        seen |= cells
        clues += [(seen, count)] if seen else []
    return clues


def _repeats(t: Trial) -> bool:
    """Are the right clues there, and others with the same cells besides?"""
    sets = [cells for cells, _ in t.expected]
    others = [cells for cells, count in t.actual if (cells, count) not in t.expected]
    return len(t.actual) - len(others) == len(sets) < len(t.actual) and all(
        c in sets for c in others
    )


# No case has a 0 beside a covered cell. A bot never meets one, so an answer may skip the zeros.
_RARE = [["###", "#8#", "###"], ["###", "#7#", "#F#"]]

FIND_CLUES = Exercise(
    find_clues,
    lambda: [call(find_clues, view) for view in [*[view for view, _ in positions()], *_RARE]],
    tidy=_clue_list,
    given_picture=lambda t: cells_of(t.view),
    fresh=lambda rng: [call(find_clues, view) for view, _ in fresh_positions(rng)],
    hints=[
        "Take one number of the view. Which of its neighbors go into its clue, and which "
        "change its count?",
        "Loop over every row and column. Only a cell whose symbol `isdigit()` gives a clue. "
        "For such a cell, do what the code cell above does for one number: start with an "
        'empty set and `int` of the symbol, and go through the neighbors. A `"#"` goes into '
        'the set, and an `"F"` takes 1 off the count. Afterwards, append `(cells, count)` if '
        "the set is not empty.",
    ],
    mistakes=[
        Mistake(
            "ignores-flags",
            "A count still includes the mines that are flagged.",
            like=[clues_if(flag=0), clues_if(flag=0, empty=True)],
        ),
        Mistake("flags-added", "A flag makes the count larger.", like=[clues_if(flag=-1)]),
        Mistake(
            "flags-among-cells",
            "A clue's cells include a flag.",
            like=[clues_if("#F"), clues_if("#F", flag=0)],
        ),
        Mistake("empty-clues", "There is a clue with no cells.", like=[clues_if(empty=True)]),
        Mistake(
            "drops-finished-numbers",
            "A clue with a count of 0 is missing.",
            like=[lambda view: [clue for clue in find_clues(view) if clue[1]]],
        ),
        Mistake(
            "pairs-reversed",
            "The cells are (col, row). The row comes first.",
            like=[lambda view: [({c[::-1] for c in cells}, n) for cells, n in find_clues(view)]],
        ),
        Mistake("one-set-for-all", "A clue holds the cells of other numbers too.", like=[_one_set]),
        Mistake("clue-added-too-soon", "The same cells come with several counts.", always=_repeats),
        Mistake(
            "off-board",
            "Only a cell inside the view has a symbol.",
            shows=lambda t: t.raised(IndexError, "index out of range"),
            errors=True,
        ),
    ],
)
