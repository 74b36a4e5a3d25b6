"""An instructor's lesson in a real JupyterLab, from `author new` to the class view."""

import pytest

from ..cli.test_commands import command
from .lab import Lab, serving

RIGHT = "return max(abs(row - other_row), abs(col - other_col))"


@pytest.mark.slow
def test_a_learner_works_an_added_lesson(chromium, tmp_path):
    from playwright.sync_api import expect

    def soon(text):
        expect(page.locator(".jp-Notebook:visible")).to_contain_text(text, timeout=60_000)

    (folder := tmp_path / "class").mkdir()
    command("author", "new", lesson := tmp_path / "week 3 é")
    with serving(tmp_path, "--add", lesson) as server:
        command("join", folder, "--name", "Ada", "--dir", server.root)
        page = chromium.new_page(viewport={"width": 1300, "height": 2600})
        lab = Lab(page, server)
        lab.visit("")  # It opens at the lesson that was added.
        lab.command("notebook:run-all-cells")
        soon("steps_apart: not attempted")
        page.get_by_text("# Your code here.").click()
        for key in ["End", "Shift+Home"]:
            page.keyboard.press(key)
        page.keyboard.insert_text(RIGHT)
        lab.command("notebook:run-all-cells")
        soon("Saved in my_minesweeper.py")
        assert RIGHT in (server.root / "my_minesweeper.py").read_text(encoding="utf-8")

        source = "from minesweeper_lesson.classroom.view import class_view"
        lab.run_all(lab.notebook(f"{source}\nclass_view({str(folder)!r})"))
        expect(page.get_by_title("steps_apart: passed")).to_be_visible(timeout=60_000)
        command("leave", "--dir", server.root)
        lab.close()
