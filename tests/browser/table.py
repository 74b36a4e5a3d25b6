"""A board on the page, beside a game that makes the same moves to say what it should show."""

import time

from playwright.sync_api import expect

from minesweeper_lesson import Game
from minesweeper_lesson.engine.looks import LABELS

expect.set_options(timeout=30_000)

_SHOWN = """cells => cells.map(
    cell => cell.tagName === "BUTTON" ? cell.textContent.trim() : cell.dataset.symbol
)"""


class Mirror:
    """Needs `drawn`, `click(move, row, col)` and `on_cells(function)`."""

    def begin(self, seed=7):
        self.game = Game(9, 9, 10, seed=seed)
        self.click("reveal", 4, 4)
        layout = self.game.layout()
        self.mines = [(r, c) for r in range(9) for c in range(9) if layout[r][c] == "*"]

    def covered_safe(self):
        view = self.game.view()
        covered = [(r, c) for r in range(9) for c in range(9) if view[r][c] == "#"]
        return [cell for cell in covered if cell not in self.mines]

    def made(self, move, row, col):
        """The page should have made this move, and it should have changed something."""
        before = self.game.view()
        getattr(self.game, move)(row, col)
        assert self.game.view() != before
        self.agrees()

    def agrees(self, game=None):
        view = "".join((game or self.game).view())
        wanted = [s if self.drawn else LABELS.get(s, s).strip() for s in view]
        for _ in range(300):
            if self.on_cells(_SHOWN) == wanted:
                break
            time.sleep(0.05)
        assert self.on_cells(_SHOWN) == wanted


class Table(Mirror):
    def __init__(self, lab, which=-1, count=81):
        self.lab, self.page = lab, lab.page
        self.board = lab.page.locator(".ms-board").nth(which)
        self.cells = self.board.locator(".widget-gridbox > button, .ms-cell")
        self.clock = self.board.get_by_role("timer")
        if lab.page.locator(".jp-Notebook .jp-Cell").count() > 5:
            lab.page.locator(".jp-Notebook .jp-Cell").last.scroll_into_view_if_needed()
        expect(self.cells).to_have_count(count)
        self.drawn = self.board.locator(".ms-cell").count() > 0
        self.game = Game(9, 9, 10)

    def on_cells(self, function):
        return self.cells.evaluate_all(function)

    def at(self, row, col):
        return self.cells.nth(row * 9 + col)

    def press(self, name):
        self.board.get_by_role("button", name=name, exact=True).click()

    def click(self, move, row, col):
        self.at(row, col).click(button="right" if move == "mark" else "left")
        self.made(move, row, col)
