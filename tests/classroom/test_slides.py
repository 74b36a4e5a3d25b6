"""What `slides` writes, and what it leaves alone."""

import pytest
from bs4 import BeautifulSoup

from ..authoring.lessons import starter, write_lesson
from ..cli.test_commands import command


def slides_in(path):
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    return [slide.text for slide in page.select("section")]


@pytest.mark.slow
def test_an_exercise_is_solved_on_the_next_slide_and_a_challenge_never(tmp_path):
    theirs = tmp_path / "06_classes.slides.html"
    theirs.write_text("my own slides", encoding="utf-8")
    assert "left alone" in command("slides", "06", "--out", tmp_path).output
    assert theirs.read_text("utf-8") == "my own slides"
    theirs.write_text("<!doctype html>\n<!-- Slides by minesweeper-lesson. -->", encoding="utf-8")
    assert command("slides", "06", "--out", tmp_path).exit_code == 0
    slides = slides_in(theirs)
    (at,) = [at for at, text in enumerate(slides) if "check(check_cell)" in text]
    assert "raise IndexError" not in slides[at] and "raise IndexError" in slides[at + 1]
    assert not any("class CarPark:" in text or "# hint(" in text for text in slides)
    assert not any("Borrowed from the kit" in text for text in slides)
    assert any("class Safe" in text for text in slides_in(tmp_path / "06_game_class.slides.html"))


@pytest.mark.slow
def test_an_added_lesson_has_slides_and_writing_them_again_needs_no_backup(tmp_path):
    lesson, out = tmp_path / "week 3", tmp_path / "out"
    assert command("author", "new", lesson).exit_code == 0
    for _ in range(2):
        assert command("slides", "steps_apart", "--add", lesson, "--out", out).exit_code == 0
    (path,) = out.iterdir()
    assert any("Four ✓" in text for text in slides_in(path))


def test_an_unknown_lesson_is_refused(tmp_path):
    result = command("slides", "42", "--out", tmp_path)
    assert result.exit_code and "42" in result.output and not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_starter_that_imports_check_itself_is_not_taken_for_the_set_up(tmp_path):
    cell = starter("points")
    cell.source = f"from minesweeper_lesson import check\n{cell.source}"
    lesson = write_lesson(tmp_path / "week 3", cells=[cell, "total"])
    assert command("slides", "scores", "--add", lesson).exit_code == 0
    assert any("check(points)" in text for text in slides_in(tmp_path / "scores.slides.html"))
