"""Cases and mistakes that the three floods share."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from ...authoring import Case, Mistake, Trial, call
from ...engine.grid import Cell, Numbers
from ...engine.mines import number_grid
from ...guard.fault import TookTooLong
from .boards import Boards, all_cells, fresh_boards, numbers_of, seeded_boards
from .symptoms import lacks, not_square, off_board, when

Position = tuple[Numbers, int, int, set[Cell], set[Cell]]  # the arguments of a flood

LEGEND = "`#` is covered, and `F` is a flag."

# (layout, click, already open, flags)
_SMALL: list[tuple[str, Cell, set[Cell], set[Cell]]] = [
    (".", (0, 0), set(), set()),
    ("..*", (0, 0), set(), set()),  # A flood that ends here, and not on the next, goes in circles.
    ("..", (0, 0), set(), set()),
    (". .", (1, 0), set(), set()),
    ("..*", (0, 1), set(), set()),
    ("....", (0, 3), set(), set()),
    (".. ..", (0, 0), set(), set()),
    (".. .*", (0, 0), set(), set()),
    ("... ... ..*", (0, 0), set(), set()),
    ("*.. ... ..*", (0, 2), set(), set()),
    (".. ..", (0, 0), set(), {(0, 0)}),
    (".. ..", (0, 1), set(), {(0, 1)}),
    (".. ..", (0, 0), set(), {(0, 1)}),
    (".. ..", (1, 1), set(), {(0, 1)}),
    ("...", (0, 0), set(), {(0, 1)}),
    ("..*", (0, 0), set(), {(0, 1)}),
    ("... ... ...", (0, 0), set(), {(0, 1), (1, 1), (2, 1)}),
    ("... ... ..*", (0, 0), {(1, 1)}, set()),
    (".. ..", (0, 0), {(0, 0), (0, 1), (1, 0)}, set()),
    ("...* .... .... *...", (0, 0), set(), set()),
]


def positions() -> Iterator[Position]:
    for layout, click, revealed, flags in _SMALL:
        yield numbers_of(layout), *click, revealed, flags
    yield from positions_on(seeded_boards(30))


def positions_on(boards: Boards) -> Iterator[Position]:
    for rows, cols, mines, rng in boards:
        numbers = number_grid(rows, cols, mines)
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        click = rng.choice([(r, c) for r, c in safe if numbers[r][c] == 0] or safe)
        flags = set(rng.sample(all_cells(rows, cols), rng.choice([0, 0, 2, 4])))
        yield numbers, *click, set(), flags


def flood_cases(flood: Callable[..., Any]) -> list[Case]:
    cases = [call(flood, *position, result="revealed") for position in positions()]
    return [*cases, on_a_mine(flood, {(0, 0)}, [[-1, 1]], 0, 0, set(), set())]


def fresh_floods(flood: Callable[..., Any], rng: random.Random) -> list[Case]:
    return [call(flood, *each, result="revealed") for each in positions_on(fresh_boards(rng))]


def on_a_mine(flood: Callable[..., Any], mine: set[Any], *args: Any) -> Case:
    """The game never floods from a mine, so opening it and refusing it are both right."""
    wanted = f"{mine} at most"
    return call(
        flood, *args, result="revealed", topic="mine", accepts=mine.issuperset, wanted=wanted
    )


SPREADS_FROM_MINE = when(
    "mine", "spreads-from-mine", "The flood goes on from a mine.", lambda t: len(t.actual) > 1
)


def _spreading(steps: list[Cell], rings: int = 10**6) -> Callable[..., set[Cell]]:
    """A flood that takes only these steps, and goes only this far."""

    def flood(numbers: Numbers, row: int, col: int, seen: set[Cell], flags: set[Cell]) -> set[Cell]:
        board = set(all_cells(len(numbers), len(numbers[0]))) - flags
        ring = ({(row, col)} & board) - seen
        for _ in range(min(rings, len(board)) + 1):
            seen |= ring
            zeros = [(r, c) for r, c in ring if numbers[r][c] == 0]
            ring = ({(r + dr, c + dc) for r, c in zeros for dr, dc in steps} & board) - seen
        return seen

    return flood


_SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_AROUND = [*_SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]


def _runs_in_circles(t: Trial) -> bool:
    return (t.raised(RecursionError) or t.raised(TookTooLong)) and t.numbers == [[0, 0]]


def _past_numbers(t: Trial) -> Any:
    """The opened cells that the flood would not reach even with no flag in its way."""
    return t.extra - _spreading(_AROUND)(t.numbers, t.row, t.col, set(), set())


lacks_numbers = lacks(lambda t, r, c: t.numbers[r][c] != 0)

FLOOD_MISTAKES = [
    SPREADS_FROM_MINE,
    Mistake(
        "nothing-added", "`revealed` is as it was before the call.", like=[lambda *args: args[3]]
    ),
    Mistake(
        "one-ring-only",
        "The neighbors of the click open, but the flood goes no further.",
        like=[_spreading(_AROUND, rings=1)],
    ),
    Mistake("four-directions", "The flood does not cross a corner.", like=[_spreading(_SIDES)]),
    Mistake(
        "no-visited-check",
        "Two zeros touch on this board, and the flood does not end.",
        shows=_runs_in_circles,
        errors=True,
    ),
    Mistake(
        "no-spread",
        "The clicked 0 opens, but none of its neighbors do.",
        always=lambda t: t.missing and t.actual - t.revealed == {(t.row, t.col)},
    ),
    not_square(at_least=9),
    Mistake("off-board", "A cell that is off the board was opened.", shows=off_board),
    Mistake("opens-flags", "A cell with a flag was opened.", shows=lambda t: t.actual & t.flags),
    Mistake(
        "spreads-from-open-cell",
        "The clicked cell was already open, but more cells opened.",
        shows=lambda t: (t.row, t.col) in t.revealed and t.extra,
    ),
    Mistake("spreads-from-numbers", "The flood goes on past a number.", shows=_past_numbers),
    Mistake(
        "spreads-through-flags",
        "The flood goes on past a flag.",
        shows=lambda t: t.flags and t.extra,
    ),
    Mistake(
        "border-left-covered", "A number that should open stays covered.", always=lacks_numbers
    ),
    Mistake(
        "start-not-opened",
        "The clicked cell stays covered.",
        shows=lambda t: (t.row, t.col) in t.missing,
    ),
    Mistake(
        "stops-early",
        "An open 0 still has a covered neighbor with no flag.",
        shows=lambda t: t.missing and (t.row, t.col) in t.actual,
    ),
]
