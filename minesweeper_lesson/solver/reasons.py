"""The ways to prove a move, simplest first, each with its explanation.

Each takes a position, and which of its cells are worth a hint, as {index: "safe" or "mine"}.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..engine.grid import Cell
from .budget import LIMIT, Budget, TooHardError
from .position import Clue, Position
from .regions import regions_of

SAFE, MINE, GUESS = "safe", "mine", "guess"

Wanted = dict[int, str]


@dataclass(frozen=True)
class Hint:
    """A move. `clues` are the numbers that prove it, and `involved` the cells that they speak of.

    `risk` is the chance that `cell` is a mine.
    """

    cell: Cell
    kind: str
    risk: float
    clues: tuple[Cell, ...]
    involved: tuple[Cell, ...]
    wording: str = field(repr=False)  # {0} stands for the cell, and {1}, {2}... for the clues.

    @property
    def reason(self) -> str:
        return self.explain(str)

    def explain(self, name: Callable[[Cell], str]) -> str:
        """The reason, for a front end that has its own names for cells."""
        return self.wording.format(*map(name, [self.cell, *self.clues]))

    def __str__(self) -> str:
        return self.reason


def _hint(position: Position, index: int, kind: str, clues: Sequence[Clue], text: str) -> Hint:
    shape = position.shape
    near = shape.touching(shape.mask(clue.place for clue in clues)) & ~position.opened
    places = tuple(shape.cell(clue.place) for clue in clues)
    involved = tuple(shape.cell(other) for other in shape.indexes(near) if other != index)
    verdict = "is safe" if kind == SAFE else "is a mine"
    text += f" So the cell at {{0}} {verdict}."
    return Hint(shape.cell(index), kind, float(kind == MINE), places, involved, text)


def _number(position: Position, clue: Clue) -> int:
    return position.numbers >> 8 * clue.place & 15


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _among(cells: Sequence[int], wanted: Wanted, kind: str) -> list[int]:
    return [cell for cell in cells if wanted.get(cell) == kind][:1]


def one_number(position: Position, wanted: Wanted) -> Iterator[Hint]:
    clues = position.clues()
    for clue in clues:
        for cell in _among(clue.cells, wanted, SAFE) if clue.need == 0 else []:
            number = _number(position, clue)
            mines = _some(number, "certain mine") if number else "no mines"
            text = f"The {number} at {{1}} {'already ' * bool(number)}touches {mines}."
            yield _hint(position, cell, SAFE, [clue], text)
    for clue in clues:
        for cell in _among(clue.cells, wanted, MINE) if clue.need == len(clue.cells) else []:
            number = _number(position, clue)
            text = f"The {number} at {{1}} touches only {_some(number, 'covered cell')}."
            yield _hint(position, cell, MINE, [clue], text)


def two_numbers(position: Position, wanted: Wanted) -> Iterator[Hint]:
    pairs = list(_tight_pairs(position.clues()))
    for big, small in pairs:
        for cell in _among([c for c in small.cells if c not in big.cells], wanted, SAFE):
            first, second = _number(position, big), _number(position, small)
            text = (
                f"The {first} at {{1}} must have {_some(small.need, _noun(position, big))} in the "
                f"covered cells that it shares with the {second} at {{2}}, and that is all that "
                f"the {'second ' * (first == second)}{second} still needs."
            )
            yield _hint(position, cell, SAFE, [big, small], text)
    for big, small in pairs:
        for cell in _among([c for c in big.cells if c not in small.cells], wanted, MINE):
            text = (
                f"The {_number(position, big)} at {{1}} needs "
                f"{_some(big.need, _noun(position, big))}, but the {_number(position, small)} at "
                f"{{2}} allows only {small.need} in the cells that they share, which leaves "
                f"{_some(big.need - small.need, 'mine')} for "
                f"{_some(big.need - small.need, 'other cell')}."
            )
            yield _hint(position, cell, MINE, [big, small], text)


def _noun(position: Position, clue: Clue) -> str:
    return "mine" if clue.need == _number(position, clue) else "more mine"


def _tight_pairs(clues: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """The first needs a mine in each cell of its own, and all that the second allows besides."""
    touching = _clues_by_cell(clues)
    for big in clues:
        for small in {c.place: c for cell in big.cells for c in touching[cell]}.values():
            own = len(set(big.cells) - set(small.cells))
            if small is not big and big.need - small.need == own:
                yield big, small


def _clues_by_cell(clues: list[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def several_numbers(position: Position, wanted: Wanted) -> Iterator[Hint]:
    proofs, budget = [], Budget(LIMIT // 4)
    touching = _clues_by_cell(position.clues())
    with suppress(TooHardError):  # The shortest proof so far will do.
        for cell in [cell for cell in wanted if cell in touching]:
            if clues := _fewest_clues(cell, wanted[cell], touching, budget):
                proofs.append((len(clues), wanted[cell] != SAFE, cell, sorted(clues)))
    for _, _, cell, clues in sorted(proofs):
        names = [f"the {_number(position, clue)} at {{{n}}}" for n, clue in enumerate(clues, 1)]
        listed = ", ".join(names[:-1]) + " and " * (len(names) > 1) + names[-1]
        if len(names) > 4:
            listed = f"{names[0]} and {len(names) - 1} numbers linked to it"
        text = f"{_suppose(wanted[cell])}, {listed} could not all be right, whatever you tried."
        yield _hint(position, cell, wanted[cell], clues, text)


def _suppose(kind: str) -> str:
    return f"With {'a' if kind == SAFE else 'no'} mine at {{0}}"


def _fewest_clues(
    cell: int, kind: str, touching: dict[int, list[Clue]], budget: Budget
) -> list[Clue]:
    """Clues that rule out the opposite of `kind`, and of which none can be spared. Or else []."""
    opposite = Clue(-1, int(kind == SAFE), [cell])

    def prove(clues: list[Clue]) -> bool:
        return not all(region.ways for region in regions_of([opposite, *clues], budget))

    clues = touching[cell]
    while not prove(clues):
        wider = {c.place: c for clue in clues for near in clue.cells for c in touching[near]}
        if len(wider) == len(clues):
            return []
        clues = list(wider.values())
    for spare in clues[::-1]:
        if prove(fewer := [clue for clue in clues if clue is not spare]):
            clues = fewer
    return clues


def mine_total(position: Position, wanted: Wanted) -> Iterator[Hint]:
    """The last resort, which is true of any certain cell."""
    cell = min(wanted, key=lambda cell: wanted[cell] != SAFE)
    left, clues = position.left, position.clues()
    mines = f"{_some(left, 'mine')} left to find"
    if left == 0:
        clues, text = [], "There are no mines left to find."
    elif left == position.unknown.bit_count():
        clues, text = [], f"You have {mines}, and only {_some(left, 'cell')} left."
    elif wanted[cell] == SAFE and cell not in _clues_by_cell(clues):
        text = f"You have only {mines}, and the numbers need that many in the cells beside them."
    else:
        text = f"{_suppose(wanted[cell])}, the numbers could not be right with the {mines}."
    yield _hint(position, cell, wanted[cell], clues, text)
