"""The small solver that lesson 10 builds. It trusts the flags, because they are its own."""

from itertools import combinations

from ...engine.grid import Cell, neighbors

Clues = list[tuple[set[Cell], int]]  # (covered cells, how many of them are mines)

MOST_TO_COUNT = 12


def cells_with(view: list[str], symbol: str) -> list[Cell]:
    """Return a list of the cells that show this symbol."""
    cells = []
    for row in range(len(view)):
        for col in range(len(view[0])):
            if view[row][col] == symbol:
                cells.append((row, col))
    return cells


def find_clues(view: list[str]) -> Clues:
    """Return a list with a (cells, count) pair for each number that touches a "#"."""
    rows, cols = len(view), len(view[0])
    covered = set(cells_with(view, "#"))
    flags = set(cells_with(view, "F"))
    clues = []
    for row in range(rows):
        for col in range(cols):
            if view[row][col].isdigit():
                around = set(neighbors(row, col, rows, cols))
                if around & covered:
                    clues.append((around & covered, int(view[row][col]) - len(around & flags)))
    return clues


def one_number_rule(view: list[str]) -> tuple[set[Cell], set[Cell]]:
    """Return two sets, (safe, mines), of the cells that one clue alone makes certain."""
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    for cells, count in find_clues(view):
        if count == 0:
            safe.update(cells)
        elif count == len(cells):
            mines.update(cells)
    return safe, mines


def two_number_rule(view: list[str]) -> tuple[set[Cell], set[Cell]]:
    """Return two sets, (safe, mines), of the cells that one clue inside another makes certain."""
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    clues = find_clues(view)
    for small, small_count in clues:
        for large, large_count in clues:
            if small <= large:
                rest = large - small
                if large_count - small_count == 0:
                    safe.update(rest)
                elif large_count - small_count == len(rest):
                    mines.update(rest)
    return safe, mines


def arrangements(cells: list[Cell], count: int) -> list[set[Cell]]:
    """Return every way to put `count` mines on these cells, as a list of sets."""
    if len(cells) > MOST_TO_COUNT:
        raise ValueError(f"{len(cells)} cells are too many to count")
    ways = []
    for chosen in combinations(cells, count):
        ways.append(set(chosen))
    return ways


def fits(arrangement: set[Cell], clues: Clues) -> bool:
    """Return True if this set of mines agrees with every clue."""
    for cells, count in clues:
        mines_here = cells & arrangement
        if len(mines_here) != count:
            return False
    return True


def mine_odds(view: list[str], mines: int) -> dict[Cell, float]:
    """Return a dictionary that gives each "#" cell its chance of a mine, from 0 to 1."""
    covered = cells_with(view, "#")
    clues = find_clues(view)
    possible = []
    for arrangement in arrangements(covered, mines - len(cells_with(view, "F"))):
        if fits(arrangement, clues):
            possible.append(arrangement)
    odds = {}
    for cell in covered:
        hits = 0
        for arrangement in possible:
            if cell in arrangement:
                hits += 1
        odds[cell] = hits / len(possible)
    return odds


def choose_move(view: list[str], mines: int) -> tuple[int, int, str]:
    """Return the next move as (row, col, mode), where the mode is "reveal" or "mark"."""
    for rule in [one_number_rule, two_number_rule]:
        safe, sure_mines = rule(view)
        if safe:
            row, col = min(safe)
            return row, col, "reveal"
        if sure_mines:
            row, col = min(sure_mines)
            return row, col, "mark"
    covered = cells_with(view, "#")
    row, col = covered[0]
    if len(covered) <= MOST_TO_COUNT:
        odds = mine_odds(view, mines)
        for cell in covered:
            if odds[cell] < odds[(row, col)]:
                row, col = cell
    return row, col, "reveal"
