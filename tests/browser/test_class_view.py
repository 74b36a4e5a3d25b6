"""The live view in a real JupyterLab."""

from minesweeper_lesson.classroom.failure import Failure

from ..classroom.people import WRONG, answer, enrol
from ..helpers import COURSE


def test_the_view_refreshes_hides_names_and_projects_a_board(lab, tmp_path):
    from axe_playwright_python.sync_playwright import Axe
    from playwright.sync_api import expect

    def soon(selector, text):
        expect(page.locator(selector)).to_contain_text(text, timeout=60_000)

    folder = tmp_path / "class"
    folder.mkdir()
    page, source = lab.page, "from minesweeper_lesson.classroom.view import class_view"
    lab.run_all(lab.notebook(f"{source}\nclass_view({str(folder)!r})"))
    soon(".ms-live", "Nobody has joined yet")
    enrol(folder, "<i>Zelda</i>", Failure.of("in_bounds", answer(WRONG)), failing_for=400)
    soon(".ms-waiting", "<i>Zelda</i>")
    assert Axe().run(page, context=".ms-live").violations_count == 0

    page.get_by_role("button", name="Enlarge").click()
    soon(":popover-open", "What is wrong with this in_bounds?")
    enrol(folder, "Yorick")
    status = page.locator(".ms-live-status")
    for _ in range(2):  # Refreshes go by, and the board stays up.
        expect(status).not_to_have_text(status.inner_text(), timeout=60_000)
    page.locator(":popover-open").get_by_role("button", name="Close").click()
    soon(".ms-grid", "Yorick")

    enrol(folder, "Xena", answers={"nested-loops": COURSE.questions["nested-loops"].right})
    soon(".ms-turnout", "1 of 3 answered")
    assert "Right" not in page.locator(".ms-question").inner_html()
    page.get_by_role("button", name="Show the answer").click()
    soon(".ms-bar-right", "a1 a2 b1 b2")

    lab.kernel("requestExecute({code: 'import time; time.sleep(600)'})")
    page.get_by_label("Hide names").check()
    assert "Zelda" not in page.locator(".ms-live").inner_html()  # Even with a busy kernel.
    lab.kernel("interrupt()")
    soon(".ms-grid tbody", "Learner ")
