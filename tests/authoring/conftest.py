import pytest

from .lessons import start, write_lesson


@pytest.fixture
def lesson(workspace, tmp_path):
    """A lesson's folder, which the working directory's workspace has added by a relative path."""
    folder = write_lesson(tmp_path / "week 3 é")
    assert start("--add", "../week 3 é").exit_code == 0
    return folder
