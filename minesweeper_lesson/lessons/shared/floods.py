"""Cases and mistakes that the three floods share."""

from collections.abc import Callable, Iterator
from typing import Any

from ...authoring import Case, Mistake, Trial, call
from ...engine.grid import Cell, Numbers
from ...engine.mines import number_grid
from ...guard.fault import TookTooLong
from .boards import NOT_SQUARE, all_cells, numbers_of, off_board, on, seeded_boards

Position = tuple[Numbers, int, int, set[Cell], set[Cell]]  # the arguments of a flood

LEGEND = "`#` is covered, and `F` is a flag."

# (layout, click, already open, flags)
_SMALL: list[tuple[str, Cell, set[Cell], set[Cell]]] = [
    (".", (0, 0), set(), set()),
    ("..", (0, 0), set(), set()),
    (". .", (1, 0), set(), set()),
    ("..*", (0, 0), set(), set()),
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
    for rows, cols, mines, rng in seeded_boards(30):
        numbers = number_grid(rows, cols, mines)
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        click = rng.choice([(r, c) for r, c in safe if numbers[r][c] == 0] or safe)
        flags = set(rng.sample(all_cells(rows, cols), rng.choice([0, 0, 2, 4])))
        yield numbers, *click, set(), flags


def flood_cases(flood: Callable[..., Any]) -> list[Case]:
    cases = [call(flood, *position, result="revealed") for position in positions()]
    return [*cases, on_a_mine(flood, {(0, 0)}, [[-1, 1]], 0, 0, set(), set())]


def on_a_mine(flood: Callable[..., Any], mine: set[Any], *args: Any) -> Case:
    """The game never floods from a mine, so opening it and refusing it are both right."""
    wanted = f"{mine} at most"
    return call(
        flood, *args, result="revealed", topic="mine", accepts=mine.issuperset, wanted=wanted
    )


SPREADS_FROM_MINE = Mistake(
    "spreads-from-mine",
    "The flood goes on from a mine, which is -1. Only a 0 may spread.",
    shows=on("mine"),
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
    # A single cell has no neighbor to come back from.
    return (t.raised(RecursionError) or t.raised(TookTooLong)) and t.numbers != [[0]]


FLOOD_MISTAKES = [
    SPREADS_FROM_MINE,
    Mistake(
        "nothing-added",
        "`revealed` is unchanged. The caller looks only at the set that it passed in, so add to "
        "that one: `revealed = ...` makes a new set, and a returned value is not used for this.",
        like=[lambda numbers, row, col, revealed, flags: revealed],
    ),
    Mistake(
        "one-ring-only",
        "The clicked 0 opens its neighbors, but the zeros among them do not spread. Does each get "
        "a turn, with its own row and column? Is it refused then for being open already?",
        like=[_spreading(_AROUND, rings=1)],
    ),
    Mistake(
        "four-directions",
        "The flood goes up, down, left and right only. A 0 opens all eight neighbors.",
        like=[_spreading(_SIDES)],
    ),
    Mistake(
        "no-visited-check",
        "Two zeros that touch send the flood back and forth for ever. An open cell must not get "
        "another turn. Do you test for that, and is a cell added before the flood moves on?",
        shows=_runs_in_circles,
        errors=True,
    ),
    Mistake(
        "no-spread",
        "Only the clicked cell opens. From a 0, does your code go on with each neighbor's own "
        "row and column, and does each neighbor get added to `revealed`?",
        always=lambda t: t.raised(TookTooLong) or t.actual - t.revealed == {(t.row, t.col)},
        errors=True,
    ),
    NOT_SQUARE,
    Mistake(
        "off-board",
        "The flood leaves the board. `neighbors` keeps it on, if it gets the right size: "
        "`len(numbers)` rows and `len(numbers[0])` columns. The row always comes first.",
        shows=lambda t: t.raised(IndexError) or off_board(t),
        errors=True,
    ),
    Mistake(
        "opens-flags",
        "A cell with a flag was opened. A flag protects its cell from a click and from a flood.",
        shows=lambda t: t.actual & t.flags,
    ),
    Mistake(
        "spreads-from-open-cell",
        "The clicked cell was already open, so nothing should happen. Test the first cell too.",
        shows=lambda t: (t.row, t.col) in t.revealed,
    ),
    Mistake(
        "spreads-through-flags",
        "The flood goes on from a flagged cell. Only a cell that opens can spread.",
        always=lambda t: t.flags and t.extra,
    ),
    Mistake(
        "spreads-from-numbers",
        "The flood goes on past a number. A number has a mine beside it, so only a 0 may spread.",
        shows=lambda t: t.extra,
    ),
    Mistake(
        "border-left-covered",
        "The zeros open, but numbers stay covered. A number opens too. It just does not spread.",
        always=lambda t: t.missing and all(t.numbers[r][c] != 0 for r, c in t.missing),
    ),
    Mistake(
        "start-not-opened",
        "The clicked cell itself stays covered. Where is it added to `revealed`? "
        "Or does the function return too early, because a `not` is missing?",
        shows=lambda t: t.missing == {(t.row, t.col)},
    ),
    Mistake(
        "stops-early",
        "The flood stops while an open 0 still has covered neighbors. Does every neighbor get its "
        "turn? If a loop has a `return` in it, that ends the whole flood and not only one turn.",
        shows=lambda t: t.missing and t.actual > t.revealed,
    ),
]
