import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_lesson import Game, solver
from minesweeper_lesson.solver.bot import play_out

from .positions import arrangements, cells_of


def finishes(layout, click, safe_cells):
    game, mines = Game.from_layout(layout), "".join(layout).count("*")
    game.reveal(*click)
    while game.state == "playing" and (safe := safe_cells(game.view(), mines)):
        for cell in safe:
            game.reveal(*cell)
    return game.state == "won"


def by_brute_force(view, mines):
    return set(cells_of(view, "#")).difference(*arrangements(view, mines))


def by_the_solver(view, mines):
    chances = solver.probabilities(view, mines)
    return [(r, c) for r, c in cells_of(view, "#") if chances[r][c] == 0]


@settings(max_examples=25)
@given(st.integers(0, 4), st.integers(0, 3), st.integers(0, 4), st.integers())
def test_brute_force_finishes_a_small_board(mines, row, col, seed):
    layout = solver.no_guess_layout(4, 5, mines, (row, col), seed)
    assert "".join(layout).count("*") == mines
    assert finishes(layout, (row, col), by_brute_force)


@pytest.mark.parametrize(
    "size",
    [(1, 1, 0), (1, 12, 3), (9, 9, 45), (9, 9, 80), (16, 30, 99), (16, 30, 200), (40, 40, 330)],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_crowded_and_large_boards(size, seed):
    layout = solver.no_guess_layout(*size, (0, 0), seed)
    assert (len(layout), len(layout[0]), "".join(layout).count("*")) == size
    assert finishes(layout, (0, 0), by_the_solver)


def test_the_seed_decides_the_board():
    first, again, other = (solver.no_guess_layout(9, 9, 10, (4, 4), seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((2, 2, 1, (0, 0)), solver.NoGuessError, "Use fewer mines"),
        ((101, 100, 1, (0, 0)), ValueError, "10,000 cells"),
        ((3, 3, 9, (0, 0)), ValueError, "0 to 8"),
        ((3, 3, 1, (-1, 0)), IndexError, "off the board"),
    ],
)
def test_refusals(arguments, error, cause):
    with pytest.raises(error, match=cause):
        solver.no_guess_layout(*arguments, 0)


def test_the_bot_wins_what_logic_can_and_guesses_the_rest():
    game = Game.from_layout(solver.no_guess_layout(16, 30, 99, (3, 3), 5))
    game.reveal(3, 3)
    assert play_out(game, 99)
    assert [play_out(Game.from_layout(layout), 1) for layout in (".*", "*.")] == [True, False]
