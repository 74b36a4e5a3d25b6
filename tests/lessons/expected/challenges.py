"""The challenges, worked out from their contracts."""

from itertools import product

import pytest
from ipywidgets import Label, ToggleButton


def every_three_by_three_grid_with_one_player(line_winner):
    """In a magic square, the lines are the triples that add up to 15."""
    magic = [2, 7, 6, 9, 5, 1, 4, 3, 8]
    for signs in product("O.", repeat=9):
        held = [number for number, sign in zip(magic, signs, strict=True) if sign == "O"]
        wins = any(a < b < 15 - a - b and 15 - a - b in held for a in held for b in held)
        grid = [list(signs[at : at + 3]) for at in (0, 3, 6)]
        assert line_winner(grid) == ("O" if wins else "nobody")
    assert line_winner([list(row) for row in ["XXXO", "..O.", ".O.X", "O..."]]) == "O"
    assert line_winner([["X"]]) == "X"


def a_blinker_a_block_and_a_glider(life_step):
    assert life_step(3, 3, {(1, 0), (1, 1), (1, 2)}) == {(0, 1), (1, 1), (2, 1)}
    assert life_step(2, 2, {(0, 0), (0, 1), (1, 0)}) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert life_step(1, 3, {(0, 0), (0, 1), (0, 2)}) == {(0, 1)}
    alive = glider = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
    for _ in range(4):
        alive = life_step(5, 6, alive)
    assert alive == {(row + 1, col + 1) for row, col in glider}


def islands_meet_only_at_sides(island_size):
    chart = ["LL~L", "~L~L", "L~LL"]
    sizes = [[island_size(chart, row, col, set()) for col in range(4)] for row in range(3)]
    assert sizes == [[3, 3, 0, 4], [0, 3, 0, 4], [1, 0, 4, 4]]


def ways_through_mazes(maze_steps):
    for goal in product(range(3), range(4)):
        assert maze_steps(["...."] * 3, (1, 2), goal) == abs(goal[0] - 1) + abs(goal[1] - 2)
    assert maze_steps([".#.", ".#.", "..."], (0, 0), (0, 2)) == 6
    assert maze_steps([".#", "#."], (0, 0), (1, 1)) == -1


def the_turnstiles_story(turnstile_light):
    story = "key coin coin key push push coin push push key push coin push key push push"
    events = story.split()
    lights = [turnstile_light(events[:count])[0] for count in range(len(events) + 1)]
    assert "".join(lights) == "rrgggrrgrrrfffrrf"


def a_day_in_a_car_park(CarPark):
    park = CarPark(3)
    assert [park.enter(car) for car in "abc"] == [0, 1, 2]
    with pytest.raises(ValueError):
        park.enter("d")
    park.leave("c")
    park.leave("a")
    with pytest.raises(ValueError):
        park.leave("a")
    assert (park.free(), park.enter("d"), park.enter("e"), park.free()) == (2, 0, 2, 0)
    assert CarPark(4).free() == 4


def a_win_and_a_loss(WordGame):
    def played(letters):
        game = WordGame("level", 2)
        for letter in letters:
            game.guess(letter)
        return game.view(), game.lives, game.state

    assert played("") == ("-----", 2, "playing")
    assert played("exxe") == ("-e-e-", 1, "playing")
    assert played("exlvy") == ("level", 1, "won")
    assert played("xeyzlv") == ("level", 0, "lost")
    with pytest.raises(ValueError):
        played(["le"])


def votes_stay_secret_until_shown(make_ballot):
    show = ToggleButton()
    yes, no = make_ballot(["yes", "no"], show)
    for button in (yes, no, yes):
        button.click()
    assert (yes.description, no.description) == ("yes", "no")
    show.value = True
    yes.click()
    assert (yes.description, no.description) == ("yes: 3", "no: 1")
    show.value = False
    assert (yes.description, no.description) == ("yes", "no")


def a_patch_grows_until_the_game_ends(FloodIt):
    game = FloodIt(["RGR", "RRB", "YBR"], 3)
    assert (game.patch(), game.state) == ({(0, 0), (1, 0), (1, 1)}, "ready")
    for color in "RGGR":
        game.paint(color)
    assert (game.view(), game.moves_left, game.state) == (["RRR", "RRB", "YBR"], 1, "playing")
    for color in "BY":
        game.paint(color)
    assert (game.view(), game.moves_left, game.state) == (["BBB", "BBB", "YBR"], 0, "lost")
    with pytest.raises(ValueError):
        game.paint("Z")


def a_game_is_won_by_clicks_and_starts_again(flood_board):
    grid, status, restart = flood_board(["RG", "GB"], 2).children

    def after(button):
        button.click()
        return "".join(cell.description for cell in grid.children), status.value

    assert after(grid.children[2]) == ("GGGB", "Moves left: 1")
    assert after(grid.children[3]) == ("BBBB", "You won")
    assert len({cell.style.button_color for cell in grid.children}) == 1
    assert after(restart) == ("RGGB", "Moves left: 2")


def clicks_switch_a_cross_until_all_is_dark(lights_out):
    status = Label()
    box = lights_out(["OOO.", "OO..", "...."], status)

    def after(*clicks):
        for at in clicks:
            box.children[at].click()
        return "".join(button.description or "." for button in box.children), status.value

    assert box.layout.grid_template_columns == "repeat(4, 30px)"
    assert after() == ("OOO.OO......", "Lights on: 5")
    assert after(1) == ("....O.......", "Lights on: 1")
    assert after(7) == ("...OO.OO...O", "Lights on: 5")
    box = lights_out(["O.O", "O.O"], status)
    assert after(0, 2) == ("......", "Lights on: 0")
    assert after(4) == ("......", "Lights on: 0")
