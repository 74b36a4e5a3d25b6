"""Whole games, with real left and right clicks."""

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from minesweeper_lesson import Game, State
from minesweeper_lesson.engine.looks import LABELS
from minesweeper_lesson.workspace.editions import read_notebook, solved

expect.set_options(timeout=30_000)

_SHOWN = "cells => cells.map(cell => cell.dataset.symbol ?? cell.textContent.trim())"


class Table:
    """A board on the page, and a game that makes the same moves to say what it should show."""

    def __init__(self, lab):
        self.page = lab.page
        lab.page.locator(".jp-Notebook .jp-Cell").last.scroll_into_view_if_needed()
        self.board = lab.page.locator(".ms-board").last
        self.cells = self.board.locator(".widget-gridbox > button, .ms-cell")
        self.clock = self.board.get_by_role("timer")
        expect(self.cells).to_have_count(81)
        self.drawn = self.board.locator(".ms-cell").count() > 0

    def begin(self, seed):
        self.game = Game(9, 9, 10, seed=seed)
        self.click("reveal", 4, 4)
        layout = self.game.layout()
        self.mines = [(r, c) for r in range(9) for c in range(9) if layout[r][c] == "*"]

    def covered_safe(self):
        view = self.game.view()
        covered = [(r, c) for r in range(9) for c in range(9) if view[r][c] == "#"]
        return [cell for cell in covered if cell not in self.mines]

    def click(self, move, row, col):
        getattr(self.game, move)(row, col)
        self.cells.nth(row * 9 + col).click(button="right" if move == "mark" else "left")
        self.agrees()

    def agrees(self):
        wanted = [s if self.drawn else LABELS.get(s, s).strip() for s in "".join(self.game.view())]
        for _ in range(300):
            if self.cells.evaluate_all(_SHOWN) == wanted:
                break
            self.page.wait_for_timeout(50)
        assert self.cells.evaluate_all(_SHOWN) == wanted

    def chord_somewhere(self):
        for row, col in [(r, c) for r in range(9) for c in range(9)]:
            before = self.game.view()
            self.game.chord(row, col)
            if self.game.view() != before:
                return self.click("chord", row, col)
        raise AssertionError("this board offers no chord")


def notebook_with(lab, source):
    notebook = read_notebook(lab.server.root / "play.ipynb")
    notebook.cells = [new_code_cell(source)]
    return notebook


def win_then_lose(table, counter, second_seed):
    expect(table.clock).to_have_text("000")
    table.begin(seed=7)
    for mine in table.mines[:7]:
        table.click("mark", *mine)
    expect(table.page.locator(".lm-Menu")).to_have_count(0)
    expect(table.board.get_by_text(counter, exact=True).first).to_be_visible()
    expect(table.clock).not_to_have_text("000")
    table.chord_somewhere()
    while table.game.state is State.PLAYING:
        table.click("reveal", *table.covered_safe()[0])
    expect(table.board).to_contain_text("You won")
    stopped = table.clock.inner_text()
    table.page.wait_for_timeout(1300)
    assert int(table.clock.inner_text()) <= int(stopped) + 1

    table.board.get_by_role("button", name="New game").click()
    table.game = Game(9, 9, 10)
    table.agrees()
    expect(table.clock).to_have_text("000")
    table.begin(second_seed)
    table.click("mark", *table.covered_safe()[0])
    table.click("reveal", *table.mines[0])
    assert {"X", "*", "!"} <= set("".join(table.game.view()))
    expect(table.board).to_contain_text("You opened a mine")


def test_start_opens_the_first_lesson_on_loopback_with_a_token(lab):
    assert lab.server.info["hostname"] in ("localhost", "127.0.0.1")
    assert len(lab.server.info["token"]) >= 32
    assert lab.page.request.get(f"{lab.server.info['url']}api/contents").status == 403
    lab.visit("")
    expect(lab.page.get_by_role("heading", name="00 · Welcome")).to_be_visible()


def test_the_board_of_lesson_08(lab):
    notebook = solved(read_notebook(lab.server.root / "08_the_board.ipynb"))
    at = next(i for i, cell in enumerate(notebook.cells) if "seed=None" in cell.source)
    notebook.cells[at].source = notebook.cells[at].source.replace("seed=None", "seed=7")
    del notebook.cells[at + 1 :]
    lab.run_all(notebook)
    win_then_lose(Table(lab), "Mines: 3", second_seed=7)


@pytest.mark.parametrize("buttons", [False, True])
def test_play(lab, buttons):
    source = f"from minesweeper_lesson import play\nplay(seed=7, buttons={buttons})"
    lab.run_all(notebook_with(lab, source))
    table = Table(lab)
    win_then_lose(table, "003", second_seed=8)

    table.board.get_by_role("combobox").select_option("expert")
    expect(table.cells).to_have_count(480)
    first, last, below = (table.cells.nth(index).bounding_box() for index in (0, 29, 30))
    assert first["y"] == last["y"] < below["y"] and first["x"] == below["x"]


_BROKEN = """
from minesweeper_lesson.course import load_my_work, show_board
my = load_my_work()

class Broken(my.Game):
    def mark(self, row, col):
        while row == 0:
            try:
                row = 0
            except:
                pass
        return [][row]

show_board(my.Board, lambda: Broken(9, 9, 10, seed=7))
"""


def test_the_game_survives_an_error_and_an_endless_loop(lab):
    lab.run_all(notebook_with(lab, _BROKEN))
    table = Table(lab)
    table.cells.nth(9).click(button="right")
    expect(table.board).to_contain_text("return [][row]")
    table.cells.nth(0).click(button="right")
    expect(table.board).to_contain_text("while row == 0:")
    table.begin(seed=7)
    expect(table.board).not_to_contain_text("An error")
