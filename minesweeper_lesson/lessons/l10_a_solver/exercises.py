"""Lesson 10: a solver."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from numbers import Real
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, call
from ...checking.verdict import Cells
from ...engine.grid import Cell
from ...guard.fault import TookTooLong
from ...render.picture import cells_of
from ..shared import shapes
from .answers import (
    MOST_TO_COUNT,
    arrangements,
    cells_with,
    choose_move,
    find_clues,
    fits,
    mine_odds,
    one_number_rule,
    two_number_rule,
)
from .clues import FIND_CLUES
from .positions import Certain, certain, positions
from .rules import ONE_NUMBER_RULE, TWO_NUMBER_RULE


def _odds(value: Any) -> dict[Cell, float]:
    if not isinstance(value, Mapping):
        shapes.wrong_type(value, "a dictionary")
    for chance in value.values():
        if not isinstance(chance, Real):
            shapes.wrong_type(chance, "a dictionary of numbers, so each value in it a number")
    return {cell: round(float(value[cell]), 6) for cell in shapes.cell_list(value)}


def _odds_picture(t: Trial, odds: dict[Cell, float]) -> Cells:
    return cells_of(t.view) | {cell: f"{chance:.0%}" for cell, chance in odds.items()}


def _ways(view: list[str], mines: int) -> list[set[Cell]]:
    return arrangements(cells_with(view, "#"), mines - len(cells_with(view, "F")))


def _fitting(view: list[str], mines: int) -> list[set[Cell]]:
    clues = find_clues(view)
    return [way for way in _ways(view, mines) if fits(way, clues)]


def _scaled(scale: Callable[[float, list[str], int], float]) -> Callable[..., dict[Cell, float]]:
    return lambda *given: {c: scale(p, *given) for c, p in mine_odds(*given).items()}


def _summed(view: list[str], mines: int) -> dict[Cell, float]:
    odds = mine_odds(view, mines)
    return dict(zip(odds, accumulate(odds.values()), strict=True))


MINE_ODDS = Exercise(
    mine_odds,
    lambda: [call(mine_odds, *position) for position in positions()],
    tidy=_odds,
    picture=_odds_picture,
    legend="A covered cell shows its chance of a mine.",
    hints=[
        'The mines to place are `mines` minus the flags. `cells_with(view, "F")` lists the flags.',
        "Make a list of the arrangements that fit, as the code cell above does.",
        "For each covered cell, count the arrangements in that list that hold it. Divide by the "
        "length of the list, and store the result under the cell.",
    ],
    mistakes=[
        Mistake(
            "counts-not-chances",
            "These are counts of arrangements. A chance is a share of all those that fit.",
            like=[_scaled(lambda p, *given: p * len(_fitting(*given)))],
        ),
        Mistake(
            "divides-by-all",
            "The counts are divided by all the arrangements. Only those that fit can be real.",
            like=[_scaled(lambda p, *given: p * len(_fitting(*given)) / len(_ways(*given)))],
        ),
        Mistake(
            "ignores-clues",
            "Every cell gets the same chance. Keep only the arrangements that fit the clues.",
            like=[
                _scaled(
                    lambda _, view, mines: (
                        (mines - len(cells_with(view, "F"))) / len(cells_with(view, "#"))
                    )
                )
            ],
        ),
        Mistake(
            "count-not-reset",
            "Each cell's chance includes those of the cells before it. Where does the count start?",
            like=[_summed],
        ),
        Mistake(
            "percentages",
            "These are percentages. A chance goes from 0 to 1.",
            like=[_scaled(lambda p, *_: 100 * p)],
        ),
        Mistake(
            "chance-of-safe",
            "These are the chances that a cell is safe. The result is the chance of a mine.",
            like=[_scaled(lambda p, *_: 1 - p)],
        ),
        Mistake(
            "rounded",
            "The chances are rounded. Divide with `/`, and keep the result as it is.",
            like=[
                _scaled(lambda p, *_: p // 1),
                *[_scaled(partial(lambda n, p, *_: round(p, n), n)) for n in range(5)],
            ],
        ),
        Mistake(
            "safe-cells-left-out",
            "Cells that are never a mine are missing. They need the chance 0.",
            like=[lambda *given: {c: p for c, p in mine_odds(*given).items() if p}],
        ),
        Mistake(
            "ignores-flags",
            "It is right until there is a flag. `mines` counts the flagged mines too, and a "
            'flagged cell is not one of the `"#"` cells. How many mines are left to place?',
            always=lambda t: cells_with(t.view, "F"),
            at_least=3,
            errors=True,
        ),
        Mistake(
            "wrong-cells",
            'The keys must be all the `"#"` cells and no others, also those that touch no number.',
            shows=lambda t: t.extra or t.missing,
        ),
    ],
)

# Too many covered cells to count, with a certain move and without. Then two at the limit.
_LARGE = [
    ("1###### ####### ####### #######", 7),
    ("F1##### 11##### #######", 5),
    ("####### ####### 111#### 001####", 6),
    ("####### ####### ####### 11#####", 6),
    ("##### #3### ###1#", 5),
    ("#3### ##### ##2#1", 5),
]


def _by_rules(view: list[str]) -> bool:
    return any(one_number_rule(view) + two_number_rule(view))


def _countable_odds(view: list[str], mines: int) -> dict[Cell, float]:
    return mine_odds(view, mines) if len(cells_with(view, "#")) <= MOST_TO_COUNT else {}


def _sure(view: list[str], mines: int) -> Certain:
    odds = _countable_odds(view, mines)
    if not odds:
        return certain(view)
    return {c for c in odds if odds[c] == 0}, {c for c in odds if odds[c] == 1}


def _is_good(view: list[str], mines: int, move: tuple[int, int, str]) -> bool:
    cell, (safe, sure_mines) = move[:2], _sure(view, mines)
    if move[2] == "mark" or _by_rules(view):
        return cell in (sure_mines if move[2] == "mark" else safe)
    odds = _countable_odds(view, mines) or dict.fromkeys(cells_with(view, "#"), 0)
    return odds.get(cell) == min(odds.values())


def _move_cases() -> Iterator[Case]:
    for view, mines in [*positions(), *[(view.split(), mines) for view, mines in _LARGE]]:
        kind = "a reveal of a cell with the lowest chance"
        if len(cells_with(view, "#")) > MOST_TO_COUNT:
            kind = "a reveal of any covered cell"
        wanted = f"{'a certain move' if _by_rules(view) else kind}, such as "
        accepts = partial(_is_good, view, mines)
        yield call(
            choose_move, view, mines, accepts=accepts, wanted=f"{wanted}{choose_move(view, mines)}"
        )


def _chance(t: Trial) -> float:
    return mine_odds(t.view, t.mines)[t.actual[:2]]


CHOOSE_MOVE = Exercise(
    choose_move,
    _move_cases,
    tidy=shapes.move,
    given_picture=lambda t: cells_of(t.view),
    hints=[
        "Start with `safe, sure_mines = one_number_rule(view)`. Do not call the second set "
        "`mines`: that name holds the total, and you need it later.",
        "`if safe:` is true when the set is not empty. Then `row, col = min(safe)` takes one cell. "
        "Return at once. Do the same for the mines, and then for the other rule.",
        "For the guess, start with the first covered cell. If you can count, loop over the "
        "others, and keep a cell whenever its chance is lower than that of the one you have.",
    ],
    mistakes=[
        Mistake(
            "counts-large-board",
            "This board has too many covered cells to count. Look at how many there are before "
            "you call `mine_odds`.",
            shows=lambda t: (
                len(cells_with(t.view, "#")) > MOST_TO_COUNT
                and (t.raised(ValueError, "too many to count") or t.raised(TookTooLong))
            ),
            errors=True,
        ),
        Mistake(
            "total-overwritten",
            "A set is used where a number belongs. Does a rule's result replace your parameter "
            "`mines`? `mine_odds` needs the total, so give the set another name.",
            shows=lambda t: t.raised(TypeError, "for -: 'set' and 'int'"),
            errors=True,
        ),
        Mistake(
            "empty-set",
            "The code takes a cell from a set that is empty. A rule may find nothing.",
            shows=lambda t: t.raised(ValueError, "empty") or t.raised(KeyError, "empty set"),
            errors=True,
        ),
        Mistake(
            "not-a-covered-cell",
            'The move is not on a `"#"`, so the bot would get nowhere. Is the row first, and does '
            "the cell come from a rule or from the covered cells?",
            shows=lambda t: t.actual[:2] not in cells_with(t.view, "#"),
        ),
        Mistake(
            "flags-a-safe-cell",
            'This cell is certainly safe, and the bot flags it. Safe cells get `"reveal"`.',
            shows=lambda t: t.actual[2] == "mark" and t.actual[:2] in _sure(t.view, t.mines)[0],
        ),
        Mistake(
            "flags-a-guess",
            "The bot flags a cell that may be safe. It trusts its flags, so a guess is a reveal.",
            shows=lambda t: t.actual[2] == "mark",
        ),
        Mistake(
            "misses-two-number-rule",
            "Two numbers together give a certain move here, and the bot does not make it.",
            shows=lambda t: any(two_number_rule(t.view)) and not any(one_number_rule(t.view)),
        ),
        Mistake(
            "misses-one-number-rule",
            "One number gives a certain move here, and the bot does not make it. A safe cell gets "
            '`"reveal"`, and a mine gets `"mark"`.',
            shows=lambda t: any(one_number_rule(t.view)),
        ),
        Mistake(
            "not-the-safest",
            "Another cell has a lower chance of a mine. This board is small enough to count, "
            "as is any with `MOST_TO_COUNT` covered cells or fewer. Does "
            "the code compare the chances, and keep the lowest? `min(odds)` compares the cells.",
            shows=lambda t: _chance(t) > min(mine_odds(t.view, t.mines).values()),
        ),
    ],
)

OPTIONAL = True
EXERCISES = [FIND_CLUES, ONE_NUMBER_RULE, TWO_NUMBER_RULE, MINE_ODDS, CHOOSE_MOVE]
