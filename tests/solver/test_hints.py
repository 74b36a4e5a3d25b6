from itertools import combinations, product

import pytest
from hypothesis import given

from minesweeper_lesson import Game, solver

from .positions import KNOWN, arrangements, cells_of, fits, put, small_positions, too_hard, touch


def proves(view, numbers, cell, is_mine, known):
    """Whether these numbers alone, with the known mines, decide the cell."""
    near = [c for c in cells_of(view, "#F?") if any(touch(c, number) for number in numbers)]
    free = [c for c in near if c not in known]
    fillings = (
        {*known, *(c for c, mine in zip(free, choice, strict=True) if mine)}
        for choice in product([0, 1], repeat=len(free))
    )
    return cell in near and all((cell in m) == is_mine for m in fillings if fits(view, m, numbers))


@given(small_positions())
def test_a_hint_is_true_new_and_as_simple_as_can_be(position):
    view, mines = position
    ways, flags = arrangements(view, mines), cells_of(view, "F")
    risk = {cell: sum(cell in way for way in ways) / len(ways) for cell in cells_of(view, "#F?")}
    known = [cell for cell in flags if risk[cell] == 1]
    certain = [cell for cell in risk if risk[cell] in (0, 1) and cell not in known]
    hint = solver.next_hint(view, mines)
    assert hint.risk == risk[hint.cell] and str(hint.cell) in hint.reason
    assert hint.kind == {0: "safe", 1: "mine"}.get(hint.risk, "guess")
    if not certain:
        assert hint.risk == min(risk.values())
    elif wrong := [cell for cell in flags if risk[cell] == 0]:
        assert hint.cell in wrong and "flag is wrong" in hint.reason
    else:
        assert hint.cell in certain
        by_total = "left to find" in hint.reason
        assert by_total or proves(view, hint.clues, hint.cell, hint.risk, known)
        for size in range(1, 3 if by_total else min(len(hint.clues), 3)):
            for numbers in combinations(cells_of(view, "012345678"), size):
                assert not any(proves(view, numbers, c, risk[c], known) for c in certain)


@pytest.mark.parametrize(
    ("view", "mines", "reason"),
    [
        ("1##", 1, "The 1 at (0, 0) touches only 1 covered cell. So the cell at (0, 1) is a mine."),
        ("1F1##", 2, "The 1 at (0, 2) already touches 1 certain mine. So the cell at (0, 3) is"),
        ("1#1F#", 2, "So the cell at (0, 3) is safe, and its flag is wrong."),
        ("#### 11## ####", 3, "The 1 at (1, 0) must have 1 mine in the covered cells that it"),
        ("#### #14# ####", 4, "The 4 at (1, 2) must have 1 mine"),
        ("### 121", 2, "The 2 at (1, 1) needs 2 mines"),
        ("#1##", 1, "You have only 1 mine left to find, and the numbers need that many"),
        ("1F#", 1, "There are no mines left to find."),
        ("#1# ###", 1, "you have to guess. The safest cell is at (0, 0), where the chance of a"),
        ("F#", 1, "is 50%, though you have flagged it."),
    ],
)
def test_wording(view, mines, reason):
    assert reason in solver.next_hint(view, mines).reason


@pytest.mark.parametrize("known", [k for k in KNOWN if k["id"].startswith(("tiny", "endgame"))])
def test_the_mine_total_is_used(known):
    view = known["view"]
    while (hint := solver.next_hint(view, known["mines"])).kind == "mine":
        view = put(view, hint.cell, "F")
    assert hint.kind == "safe" and "left to find" in hint.reason
    assert known["probability"][hint.cell[0]][hint.cell[1]] == 0


def test_hints_alone_finish_a_no_guess_board():
    game = Game.from_layout(solver.no_guess_layout(9, 9, 25, (4, 4), 3))
    game.reveal(4, 4)
    while game.state == "playing":
        hint = solver.next_hint(game.view(), 25)
        {"safe": game.reveal, "mine": game.mark}[hint.kind](*hint.cell)
    assert game.state == "won"
    with pytest.raises(ValueError, match="game is over"):
        solver.next_hint(game.view(), 25)


@pytest.mark.parametrize(("corner", "clues"), [("0#", 1), ("11", 2)])
def test_an_easy_move_is_found_in_a_position_that_is_too_hard_to_count(corner, clues):
    view, mines = too_hard()
    view = [*view, *["#" * 30] * 3, corner + "#" * 28]
    hint = solver.next_hint(view, mines)
    assert (hint.kind, len(hint.clues)) == ("safe", clues)


def test_a_hard_position_with_no_easy_move_says_so():
    with pytest.raises(solver.TooHardError):
        solver.next_hint(*too_hard())
