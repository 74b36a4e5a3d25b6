import pytest

from minesweeper_lesson.takehome.grading import slips


@pytest.fixture
def no_search_for_slips(monkeypatch):
    """The search takes most of the time that a faulty submission needs."""
    monkeypatch.setattr(slips, "_WORK", 0)
