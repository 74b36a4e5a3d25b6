import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_lesson import solver

from .positions import KNOWN, arrangements, cells_of, put, small_positions, too_hard


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["id"])
def test_known_positions(known):
    chances = solver.probabilities(known["view"], known["mines"])
    for row, wanted in zip(chances, known["probability"], strict=True):
        assert row == pytest.approx(wanted, abs=1e-9)


def agrees_with_brute_force(view, mines):
    ways = arrangements(view, mines)
    if not ways:
        for ask in (solver.probabilities, solver.next_hint):
            with pytest.raises(ValueError, match="impossible"):
                ask(view, mines)
        return
    assert solver.probabilities(view, mines) == [
        [
            None if symbol.isdigit() else sum((r, c) in way for way in ways) / len(ways)
            for c, symbol in enumerate(line)
        ]
        for r, line in enumerate(view)
    ]


@given(small_positions())
def test_every_real_position_agrees_with_brute_force(position):
    agrees_with_brute_force(*position)


@given(small_positions(), st.data())
def test_a_changed_number_or_total_is_counted_or_refused(position, data):
    view, mines = position
    cell = data.draw(st.sampled_from(cells_of(view, "012345678#") or [(0, 0)]))
    view = put(view, cell, data.draw(st.sampled_from("0112238")))
    agrees_with_brute_force(view, mines + data.draw(st.integers(0, 2)))


def test_a_large_board_with_few_numbers_is_counted():
    chances = solver.probabilities(["1" + "#" * 499] + ["#" * 500] * 499, 50_000)
    assert chances[0][:3] == [None, 1 / 3, 49_999 / 249_996]


def test_a_hard_position_is_refused_and_not_estimated():
    with pytest.raises(solver.TooHardError, match="1,000,000 steps"):
        solver.probabilities(*too_hard())


@pytest.mark.parametrize("view", ["\ufeff1#\r\n##\r\n", [["1", "F"], ["?", "#"]], [[1, "#"], "##"]])
def test_other_spellings_of_a_view(view):
    assert solver.probabilities(view, 1) == [[None, 1 / 3], [1 / 3, 1 / 3]]


@pytest.mark.parametrize(
    ("view", "mines", "error", "cause"),
    [
        (["1#", "#"], 1, ValueError, "row 1 has 1 cells"),
        (["1#", "#é"], 1, ValueError, r"'é' at \(1, 1\)"),
        (["1X"], 1, ValueError, "game is over"),
        ([], 0, ValueError, "at least 1"),
        (["##"], -1, ValueError, "0 to 2"),
        (["2#"], 1, ValueError, r"the 2 at \(0, 0\)"),
        (["1##"], 0, ValueError, "total of 0"),
        (["##"], 1.0, TypeError, "whole number"),
        (None, 1, TypeError, "rows of text"),
    ],
)
def test_bad_input_names_its_cause(view, mines, error, cause):
    with pytest.raises(error, match=cause):
        solver.probabilities(view, mines)
