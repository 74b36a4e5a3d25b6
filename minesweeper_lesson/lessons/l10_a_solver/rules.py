"""Lesson 10's two rules, which find the cells that are certain."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, WrongShape, call
from ...checking.verdict import Cells
from ...language import _
from ...render.picture import cells_of
from ..shared import shapes
from .answers import Clues, find_clues, one_number_rule, two_number_rule
from .clues import NO_FLAG_IN_VIEW, clues_if
from .positions import Certain, Position, certain, fresh_positions, positions


def _two_sets(view: list[str], required: Certain, value: Any) -> Certain:
    """More than the rule finds is right too, if it is really certain."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise WrongShape("wrong-type", _("The result should be a pair of sets, (safe, mines)."))
    if not all(isinstance(cells, set | frozenset) for cells in value):
        raise WrongShape(
            "not-sets", _("Both parts of the result must be sets. An empty one is `set()`.")
        )
    if any(isinstance(cell, frozenset) for cells in value for cell in cells):
        raise WrongShape("set-in-a-set", _("The two sets must hold cells, and not sets of cells."))
    found = shapes.cell_set(value[0]), shapes.cell_set(value[1])
    enough = found != required and all(map(set.issubset, required, found))
    return required if enough and all(map(set.issubset, found, certain(view))) else found


def _rule_cases(rule: Callable[[list[str]], Certain], views: Iterable[Position]) -> Iterator[Case]:
    for view, _mines in views:
        yield call(rule, view, tidy=partial(_two_sets, view, rule(view)))


def _rule_picture(t: Trial, result: Certain) -> Cells:
    safe, mines = result
    found = {cell: "s" * (cell in safe) + "*" * (cell in mines) for cell in safe | mines}
    return cells_of(t.view) | found


def _judged(clues: Iterable[tuple[set[Any], int]]) -> Certain:
    clues = list(clues)
    safe = {cell for cells, count in clues if count == 0 for cell in cells}
    return safe, {cell for cells, count in clues if count == len(cells) for cell in cells}


_LEGEND = "`s` is said to be safe, and `*` is said to be a mine."


_NOT_CERTAIN = Mistake(
    "not-certain",
    "The numbers do not prove all the cells in your two sets.",
    shows=lambda t: not all(map(set.issubset, t.actual, certain(t.view))),
)

ONE_NUMBER_RULE = Exercise(
    one_number_rule,
    lambda: _rule_cases(one_number_rule, positions()),
    picture=_rule_picture,
    legend=_LEGEND,
    fresh=lambda rng: _rule_cases(one_number_rule, fresh_positions(rng)),
    hints=[
        "A clue has 3 cells. For which counts are you certain about all three?",
        "Start with two empty sets, and loop with `for cells, count in find_clues(view)`. A "
        "count of 0 makes the cells safe. A count of `len(cells)` makes them mines. "
        "`safe.update(cells)` adds them all. After the loop, `return safe, mines`.",
    ],
    mistakes=[
        _NOT_CERTAIN,
        Mistake(
            "ignores-flags",
            "This is the result if the flags are not taken off the numbers.",
            like=[lambda view: _judged(clues_if(flag=0)(view))],
        ),
    ],
    features=[NO_FLAG_IN_VIEW],
)


def _pairs_if(pairs: Callable[[Clues], Any], inside: Callable[[Any, Any], Any]) -> Any:
    def wrong(view: list[str]) -> Certain:
        tried = pairs(find_clues(view))
        return _judged((b - a, m - n) for (a, n), (b, m) in tried if inside(a, b))

    return wrong


_EVERY_PAIR = partial(product, repeat=2)

TWO_NUMBER_RULE = Exercise(
    two_number_rule,
    lambda: _rule_cases(two_number_rule, positions()),
    picture=_rule_picture,
    legend=_LEGEND,
    fresh=lambda rng: _rule_cases(two_number_rule, fresh_positions(rng)),
    hints=[
        "Which pairs of clues can be subtracted? What do you know how to do with the clue "
        "that is left?",
        "Use a loop inside a loop, both over all the clues. Call one clue small and the other "
        "large. Go on only if `small <= large` holds for their cells. The new clue has the "
        "cells `large - small`. Its count is the large clue's count minus the small clue's "
        "count. Treat the new clue as in `one_number_rule`: compare its count with 0, and "
        "with the number of its own cells.",
    ],
    mistakes=[
        _NOT_CERTAIN,
        Mistake(
            "no-subset-test",
            "This is the result of subtracting two clues when neither lies inside the other.",
            like=[_pairs_if(_EVERY_PAIR, lambda a, b: True), _pairs_if(_EVERY_PAIR, set.__and__)],
        ),
        Mistake(
            "compares-sizes",
            "A clue with fewer cells need not lie inside the other.",
            like=[
                _pairs_if(_EVERY_PAIR, lambda a, b: len(a) <= len(b)),
                _pairs_if(_EVERY_PAIR, lambda a, b: len(a) < len(b)),
            ],
        ),
        Mistake(
            "one-order-only",
            "A certain cell is missing. The small clue may come before or after the large one.",
            like=[
                _pairs_if(lambda clues: combinations(clues, 2), set.issubset),
                _pairs_if(lambda clues: combinations(clues[::-1], 2), set.issubset),
            ],
        ),
    ],
)
