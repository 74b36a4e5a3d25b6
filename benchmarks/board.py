"""play() against the best board of Buttons, in a real JupyterLab: python benchmarks/board.py

Each time runs from the input until the browser has painted the result. The two boards take turns.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from bare_page import bare_page

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.lab import Lab, find_chromium, serving

ROUNDS = 15
MOVES = 20  # one-cell moves in each round

SETUP = """
import gc
import ipywidgets as widgets
from minesweeper_lesson import Game, play
from minesweeper_lesson.playing.controller import Controller
from minesweeper_lesson.playing.match import Match
from minesweeper_lesson.playing.settings import Settings
from minesweeper_lesson.widgets.player import Player

# An expert board whose first click opens 300 of its 480 cells. Row 11 has lone numbers to open.
LAYOUT = ["." * 30] * 10 + ["*" * 30, "." * 30, "*" * 30, "." * 30, "*" * 30, "*" * 9 + "." * 21]

def ours():
    return Player(Controller(Match(Settings.of("expert"), layout=LAYOUT)), buttons=False)

def buttons():
    game, style = Game.from_layout(LAYOUT), widgets.ButtonStyle()
    layout = widgets.Layout(width="30px", height="30px", padding="0", margin="0")
    cells = [widgets.Button(layout=layout, style=style) for _ in range(480)]

    def click(button):
        before = "".join(game.view())
        game.reveal(*divmod(cells.index(button), 30))
        for cell, old, new in zip(cells, before, "".join(game.view())):
            if old != new:
                with cell.hold_sync():
                    cell.description = new
                    cell.add_class("open")

    for cell in cells:
        cell.on_click(click)
    return widgets.GridBox(cells, layout={"grid_template_columns": "repeat(30, 30px)"})

def lone():
    button = widgets.Button(description="0")
    button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
    return button
"""

# Does something, waits until `done` holds, and then for the frame that shows it.
TIMER = """async ([start, done]) => {
    const selector = ".jp-OutputArea :is(.ms-cell, button.widget-button)";
    const cells = () => document.querySelectorAll(selector);
    const run = () => window.jupyterapp.commands.execute("notebook:run-cell");
    const isDone = () => eval(done);
    const began = performance.now();
    await new Promise((resolve) => {
        const watch = new MutationObserver(() => isDone() && resolve(watch.disconnect()));
        const all = { subtree: true, childList: true, attributes: true };
        watch.observe(document.querySelector(".jp-Notebook"), all);
        eval(start);
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - began;
}"""


class Bench:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        lab.run_all(lab.notebook(SETUP, "None"))
        time.sleep(5)  # JupyterLab is still loading its extensions.

    def time(self, start, done):
        time.sleep(0.037)  # Not a multiple of a frame.
        return self.page.evaluate(TIMER, [start, done])

    def draw(self, source, count):
        """Show this in the last cell, on a page with no other widgets and none of their garbage."""
        for text in ["widgets.Widget.close_all(); gc.collect();", source]:
            cell = "window.jupyterapp.shell.currentWidget.content.activeCell"
            self.page.evaluate(f"text => {cell}.model.sharedModel.setSource(text)", text)
            if text != source:
                self.lab.command("notebook:run-cell")
                time.sleep(0.5)
                self.page.collect_garbage()
                time.sleep(1.0)  # Also lets the server's rate limit forget.
        took = self.time("run()", f"cells().length === {count}")
        time.sleep(0.7)
        return took

    def open(self, click, last):
        shown = f"(cells()[{last}].dataset.symbol ?? cells()[{last}].textContent)"
        return self.time(f"cells()[{click}].click()", f"/[0-9]/.test({shown})")


def measure(bench):
    times = {}

    def note(key, took):
        times.setdefault(key, []).append(took)

    for _ in range(ROUNDS):
        note("first draw, buttons", bench.draw("buttons()", 480))
        note("large opening, buttons", bench.open(0, 299))
        note("first draw, ours", bench.draw("play('expert')", 480))
        bench.draw("ours()", 480)
        note("large opening, ours", bench.open(0, 299))
        for cell in range(330, 330 + MOVES):
            note("one cell, ours", bench.open(cell, cell))
        note("first draw, lone button", bench.draw("lone()", 1))
        for count in range(1, MOVES + 1):
            note(
                "one cell, lone button",
                bench.time("cells()[0].click()", f"cells()[0].textContent == {count}"),
            )
    for _ in range(3):
        note(
            "100 x 100, first draw",
            bench.draw("play(rows=100, cols=100, mines=1600, seed=1)", 10000),
        )
        note("100 x 100, first click", bench.open(0, 0))
        mark = "cells()[99].dispatchEvent(new MouseEvent('contextmenu', { bubbles: true }))"
        for symbol in "F?#":
            note(
                "100 x 100, one cell",
                bench.time(mark, f"cells()[99].dataset.symbol === '{symbol}'"),
            )
    return times


def report(times):
    median = {key: statistics.median(values) for key, values in times.items()}
    for key, values in times.items():
        print(f"{key:26}{median[key]:7.0f} ms   ({min(values):.0f} to {max(values):.0f})")
    for task in ("first draw", "large opening"):
        ratio = median[f"{task}, buttons"] / median[f"{task}, ours"]
        print(f"{task}: {ratio:.1f} times faster than buttons (target: 8 or more)")
    ratio = median["one cell, ours"] / median["one cell, lone button"]
    print(f"one cell: {ratio:.2f} times a lone button (target: 1.5 or less)")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serving(Path(folder)) as server,
        bare_page(find_chromium(), Path(folder, "browser")) as page,
    ):
        report(measure(Bench(Lab(page, server))))
