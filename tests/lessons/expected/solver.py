"""Lesson 10."""

import pytest

from .model import seeded_positions, showing


def clues(find_clues):
    assert find_clues(["#2F"]) == [({(0, 0)}, 1)]
    assert find_clues(["F1#"]) == [({(0, 2)}, 0)]
    assert find_clues(["##", "##"]) == find_clues(["01F"]) == []
    assert find_clues(["F#", "F3"]) == [({(0, 1)}, 1)]
    assert find_clues(["0", "1", "#"]) == [({(2, 0)}, 1)]
    found = sorted((sorted(cells), count) for cells, count in find_clues(["###", "121"]))
    a, b, c = (0, 0), (0, 1), (0, 2)
    assert found == [([a, b], 1), ([a, b, c], 2), ([b, c], 1)]


def _is_never_wrong(rule):
    for game, worlds in seeded_positions():
        safe, mines = rule(game.view())
        assert safe | mines <= showing(game, "#")
        assert all(mines <= world and not safe & world for world in worlds)


def one_clue(one_number_rule):
    assert one_number_rule(["F1#", "11#"]) == ({(0, 2), (1, 2)}, set())
    assert one_number_rule(["#2#"]) == (set(), {(0, 0), (0, 2)})
    assert one_number_rule(["01#", "###"]) == ({(1, 0), (1, 1)}, set())
    assert one_number_rule(["1#F1#"]) == ({(0, 4)}, {(0, 1)})
    assert one_number_rule(["#1#"]) == one_number_rule(["#"]) == (set(), set())
    _is_never_wrong(one_number_rule)


def one_clue_inside_another(two_number_rule):
    assert two_number_rule(["01F#", "012#", "001#"]) == ({(0, 3)}, set())
    assert two_number_rule(["###", "121"]) == (set(), {(0, 0), (0, 2)})
    assert two_number_rule(["###", "111"]) == ({(0, 0), (0, 2)}, set())
    assert two_number_rule(["#1#1#"]) == two_number_rule(["#"]) == (set(), set())
    _is_never_wrong(two_number_rule)


def odds(mine_odds):
    assert mine_odds(["#1#"], 1) == {(0, 0): 0.5, (0, 2): 0.5}
    assert mine_odds(["F1##"], 2) == {(0, 2): 0.0, (0, 3): 1.0}
    assert mine_odds(["#"], 0) == {(0, 0): 0.0}
    assert mine_odds(["##", "##"], 1) == {(0, 0): 0.25, (0, 1): 0.25, (1, 0): 0.25, (1, 1): 0.25}
    # Either both ends, or the middle and one of the last two cells.
    thirds = {(0, 0): 1 / 3, (0, 2): 2 / 3, (0, 4): 1 / 3, (0, 5): 1 / 3, (0, 6): 1 / 3}
    assert mine_odds(["#1#1###"], 2) == pytest.approx(thirds)


def _chances(game, worlds):
    return {c: sum(c in world for world in worlds) / len(worlds) for c in showing(game, "#")}


def odds_on_any_board(mine_odds):
    for game, worlds in seeded_positions():
        assert mine_odds(game.view(), len(game.mines)) == pytest.approx(_chances(game, worlds))


def moves(choose_move):
    assert choose_move(["01#"], 1) == (0, 2, "mark")
    assert choose_move(["#1#1#"], 2) == (0, 2, "reveal")
    assert choose_move(["##1F"], 2) == (0, 1, "reveal")
    assert choose_move(["###", "121"], 2) in [(0, 0, "mark"), (0, 2, "mark")]
    far = "#" * 20  # too many to count
    assert choose_move([far + "1F"], 5) == (0, 19, "reveal")
    assert choose_move([far + "10"], 5) == (0, 19, "mark")
    row, col, mode = choose_move(["F" + far], 5)
    assert (row, mode) == (0, "reveal") and 1 <= col <= 20


def twelve_cells_are_still_counted(choose_move):
    """The one mine is beside the 1, so every other cell is safe."""
    row, col, mode = choose_move(["#1" + "#" * 11], 1)
    assert (row, mode) == (0, "reveal") and 3 <= col <= 12


def the_best_move_on_any_board(choose_move):
    for game, worlds in seeded_positions():
        chances = _chances(game, worlds)
        row, col, mode = choose_move(game.view(), len(game.mines))
        assert chances[row, col] == {"mark": 1, "reveal": min(chances.values())}[mode]
