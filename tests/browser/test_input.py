"""Every way to make a move. With seed 7 and a click on (4, 4), the top of the board is:

#########    mines: (0, 2), (0, 6), (0, 7)
####11221           (1, 0), (1, 3)
##2110000           (2, 1)
"""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from minesweeper_lesson import Game

both_painters = pytest.mark.parametrize("buttons", [False, True])


@both_painters
def test_chords_flag_mode_and_touch(playing, buttons):
    table = playing(f"seed=7, buttons={buttons}")
    table.begin()
    table.press("Flag mode")
    for mine in [(0, 6), (1, 3)]:
        table.at(*mine).tap()
        table.made("mark", *mine)
    table.at(1, 5).click(button="middle")
    table.made("chord", 1, 5)
    table.at(2, 3).tap()  # In flag mode too, a number chords.
    table.made("chord", 2, 3)
    table.press("Flag mode")

    touch = table.page.context.new_cdp_session(table.page)
    box = table.at(0, 7).bounding_box()
    finger = [{"x": box["x"] + 15, "y": box["y"] + 15}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    table.page.wait_for_timeout(1200)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    table.made("mark", 0, 7)
    table.at(1, 8).dblclick()
    table.made("chord", 1, 8)
    expect(table.page.locator(".lm-Menu")).to_have_count(0)


@both_painters
def test_the_keyboard_plays_and_triggers_no_shortcut(playing, buttons):
    table = playing(f"seed=7, buttons={buttons}")
    keys, cells = table.page.keyboard, table.page.locator(".jp-Cell")
    expect(table.at(0, 0)).to_have_attribute("aria-label", "Row 1, column 1: covered")
    table.at(0, 0).focus()

    def press(names):
        for name in names.split():
            keys.press(name)

    table.game = Game(9, 9, 10, seed=7)
    press("ArrowUp ArrowLeft " + "ArrowDown ArrowRight " * 4 + "Space")
    table.made("reveal", 4, 4)
    expect(table.board.locator(".ms-voice")).to_contain_text("cells opened")
    press("PageUp End ArrowLeft ArrowLeft f")
    table.made("mark", 0, 6)
    expect(table.at(0, 6)).to_have_attribute("aria-label", "Row 1, column 7: flag")
    press("a b d d x v z y 1 0 0 ArrowLeft ArrowDown c")
    table.made("chord", 1, 5)
    press("ArrowUp Home Enter")
    table.made("reveal", 0, 0)
    press("u")
    expect(table.at(0, 0)).to_have_attribute("data-symbol", "#")
    press("n")
    expect(table.at(4, 4)).to_have_attribute("data-symbol", "#")
    table.board.get_by_role("button", name="New game").press("b")
    expect(cells).to_have_count(1)
    table.at(0, 0).focus()
    press("Escape b")  # Outside the board, the shortcut works again.
    expect(cells).to_have_count(2)


def test_a_burst_of_200_clicks_loses_and_reorders_none(playing):
    table = playing()
    table.begin()
    # Whether a left click opens a cell depends on the right clicks before it.
    safe = table.covered_safe()[:-1]
    moves = [("reveal" if n % 7 == 6 else "mark", *safe[n * n % len(safe)]) for n in range(170)]
    moves += [("mark", *table.mines[n * n % 7]) for n in range(30)]
    events = [
        ["contextmenu" if kind == "mark" else "click", row * 9 + col] for kind, row, col in moves
    ]
    burst = """(cells, events) => events.forEach(
        ([type, at]) => cells[at].dispatchEvent(new MouseEvent(type, { bubbles: true })))"""
    table.cells.evaluate_all(burst, events)
    changes = 1
    for kind, row, col in moves:
        before = table.game.view()
        is_chord = kind == "reveal" and before[row][col].isdigit()
        getattr(table.game, "chord" if is_chord else kind)(row, col)
        changes += table.game.view() != before
    table.agrees()
    table.press("Replay")
    expect(table.board).to_contain_text(f"Move {changes} of {changes}")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_no_serious_violation(playing, theme):
    table = playing()
    table.lab.command("apputils:change-theme", {"theme": f"JupyterLab {theme}"})
    expect(table.page.locator("#jupyterlab-splash")).to_have_count(0)
    table.begin()
    table.click("mark", 0, 0)
    table.click("reveal", *table.mines[0])
    for look in ["classic", "modern"]:
        for drawer in ["Replay", "Saves", "Share", "Best times", "Options"]:
            table.press(drawer)
            expect(table.board.locator("[aria-expanded=true]")).to_have_text(drawer)
            found = Axe().run(table.page, context=".ms-board").response
            assert found["passes"]
            assert [v for v in found["violations"] if v["impact"] in ("serious", "critical")] == []
        table.board.get_by_label("Look").select_option(look)
