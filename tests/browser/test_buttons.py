"""The buttons under a verdict."""

import json

import pytest
from playwright.sync_api import expect

_WRONG = """from minesweeper_lesson import check
def count_safe_cells(rows, cols, mines):
    return rows * cols + mines
check(count_safe_cells)"""


def ask_for_a_hint_and_a_walk(page):
    """By keyboard, from the first button on."""
    page.locator(".ms-help").get_by_role("button", name="Hint", exact=True).press("Enter")
    expect(page.locator(".ms-help")).to_contain_text("count_safe_cells: hint")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".ms-walk")).to_contain_text("runs next.")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".ms-walk")).to_contain_text("count_safe_cells returns")


@pytest.mark.parametrize("front_end", ["lab/workspaces/{name}/tree", "notebooks"])
def test_the_buttons_work_and_a_reopened_notebook_keeps_only_the_verdict(lab, front_end):
    page, name = lab.page, lab.write(lab.notebook(_WRONG))
    lab.visit(f"{front_end.format(name=name)}/{name}.ipynb")
    lab.command("notebook:run-all-cells")
    ask_for_a_hint_and_a_walk(page)

    lab.command("docmanager:save")
    saved = json.loads((lab.server.root / f"{name}.ipynb").read_bytes())
    assert "widgets" not in saved["metadata"]
    lab.restart()
    page.reload()
    error = page.get_by_text("model not found")
    expect(error).to_be_attached(timeout=60_000)
    expect(error).to_be_hidden()
    expect(page.get_by_text("count_safe_cells: failed")).to_be_visible()
