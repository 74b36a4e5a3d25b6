from playwright.sync_api import expect

from ..helpers import COURSE


def test_a_result_waits_for_an_answer_by_keyboard(lab):
    cell = f'question("nested-loops")\n{COURSE.posed("nested-loops").code}'
    failing = f'question("retrying")\n{COURSE.posed("retrying").code}'
    lab.run_all(lab.notebook("from minesweeper_lesson import question", cell, "1", failing))
    page, outputs = lab.page, lab.page.locator(".jp-Cell-outputArea")
    expect(outputs.nth(3).get_by_text("NameError").first).to_be_visible(timeout=60_000)
    printed = outputs.nth(1).locator("pre")
    expect(printed).to_contain_text("b2")
    expect(printed).to_be_hidden()

    lab.command("notebook:move-cursor-up")
    expect(page.locator(".jp-Cell").nth(2)).to_be_focused()
    for key in ["Shift+Tab", "Shift+Tab", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(outputs.nth(1)).to_contain_text("The two loops do not step together.")
    expect(printed).to_be_visible()
