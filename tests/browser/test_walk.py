from playwright.sync_api import expect

_ENDLESS = """from minesweeper_lesson import check
def count_safe_cells(rows, cols, mines):
    safe = 0
    while safe >= 0:
        safe = safe + 1
walk = check(count_safe_cells).step_through()
walk.slider.value = 3
walk"""


def test_an_endless_loop_is_walked_with_buttons_and_keys(lab):
    lab.run_all(lab.notebook(_ENDLESS))
    page, walk = lab.page, lab.page.locator(".ms-walk")
    expect(walk).to_contain_text("Line 4 runs next.")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(walk).to_contain_text("Line 5 runs next.")
    page.locator(".noUi-handle").click()
    page.keyboard.press("ArrowRight")
    expect(walk).to_contain_text("safe = 2")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(walk).to_contain_text("safe = 1")
