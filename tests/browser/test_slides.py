"""Slides in a browser that may fetch nothing."""

from ..cli.test_commands import command
from ..helpers import COURSE


def test_slides_fit_and_answer_on_the_next_one_with_no_network(chromium, tmp_path):
    assert command("slides", "05", "--out", tmp_path).exit_code == 0
    path = tmp_path / "05_state_machines.slides.html"
    page, asked = chromium.new_page(viewport={"width": 1024, "height": 768}, offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    texts, diagrams, now = [], 0, page.locator("section.now")
    for _ in range(page.locator("section").count()):
        texts.append(now.inner_text())
        assert now.evaluate("slide => slide.scrollHeight <= slide.clientHeight"), texts[-1]
        frame = now.bounding_box()
        for box in [svg.bounding_box() for svg in now.locator("svg").all()]:
            assert box["width"] > 100 and box["x"] + box["width"] <= frame["x"] + frame["width"]
            diagrams += 1
        page.keyboard.press("Space")
    page.context.close()

    assert asked == [path.as_uri()] and diagrams == 3
    posed = [at for at, text in enumerate(texts) if "Predict." in text or "Recall." in text]
    assert len(posed) == len(COURSE.lesson_of["next_state"].questions)
    assert [at - 1 for at, text in enumerate(texts) if "✓" in text] == posed
    at = next(at for at in posed if "This player opens a safe cell" in texts[at])
    assert texts[at].count("over: True won: True") == 1  # as a choice, and not yet as the result
    assert texts[at + 1].count("over: True won: True") == 2
