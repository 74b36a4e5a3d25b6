"""Lesson 10's first exercise: reading the clues off a view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...authoring import Case, Exercise, Feature, Mistake, WrongShape, call
from ...engine.grid import Cell, neighbors
from ...language import _
from ...render.picture import cells_of
from ..shared import shapes
from .answers import Clues, find_clues
from .positions import fresh_positions, positions


def _clue_list(right: Clues, value: Any) -> Clues:
    """Order does not matter, and neither does a clue that two numbers both give."""
    if not isinstance(value, list | tuple | set):  # The rules go through the clues many times.
        shapes.wrong_type(
            value, _("The result should be a list of clues, but yours is of type `{kind}`.")
        )
    clues: list[tuple[set[Cell], Any]] = []
    for clue in value:
        if not isinstance(clue, tuple | list) or len(clue) != 2 or isinstance(clue[0], int):
            raise WrongShape(
                "not-a-clue", _("Each clue is a pair: first the cells, then the count.")
            )
        if isinstance(clue[1], str):
            raise WrongShape("number-is-text", _("A clue's count is a string, and not a number."))
        if not isinstance(clue[1], int | float):
            raise WrongShape("not-a-clue", _("The second part of a clue must be a number."))
        if not isinstance(clue[0], set | frozenset):
            raise WrongShape("cells-not-a-set", _("A clue's cells must be a set."))
        clues.append((shapes.cell_set(clue[0]), clue[1]))
    is_right = all(clue in right for clue in clues) and all(clue in clues for clue in right)
    return sorted(right if is_right else clues, key=lambda clue: (sorted(clue[0]), clue[1]))


def _case(view: list[str]) -> Case:
    return call(find_clues, view, tidy=partial(_clue_list, find_clues(view)))


def clues_if(flag: int = 1, empty: bool = False) -> Callable[..., Clues]:
    """A find_clues that takes `flag` off for each flag, and may keep clues with no cells."""

    def wrong(view: list[str]) -> Clues:
        symbols, clues = cells_of(view), []
        for cell in [cell for cell in symbols if symbols[cell].isdigit()]:
            around = neighbors(*cell, len(view), len(view[0]))
            flags = [symbols[other] for other in around].count("F")
            cells = {other for other in around if symbols[other] == "#"}
            clues.append((cells, int(symbols[cell]) - flag * flags))
        return [clue for clue in clues if clue[0] or empty]

    return wrong


# No case has a 0 beside a covered cell. A bot never meets one, so an answer may skip the zeros.
_RARE = [["###", "#8#", "###"], ["###", "#7#", "#F#"]]

NO_FLAG_IN_VIEW = Feature(
    "You are right on all {count} views with no flag. This view has a flag.",
    lambda t: "F" not in "".join(t.view),
)

FIND_CLUES = Exercise(
    find_clues,
    lambda: [_case(view) for view in [*[view for view, _ in positions()], *_RARE]],
    given_picture=lambda t: cells_of(t.view),
    fresh=lambda rng: [_case(view) for view, _ in fresh_positions(rng)],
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
        Mistake("empty-clues", "There is a clue with no cells.", like=[clues_if(empty=True)]),
        Mistake(
            "drops-finished-numbers",
            "A clue with a count of 0 is a clue too.",
            like=[lambda view: [clue for clue in find_clues(view) if clue[1]]],
        ),
    ],
    features=[NO_FLAG_IN_VIEW],
)
