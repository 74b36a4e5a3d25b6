import pytest

from minesweeper_lesson.classroom import delivery

from .people import command


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "class folder é"
    path.mkdir()
    return path


@pytest.fixture
def ada(workspace, folder, monkeypatch):
    """The working directory is the workspace of a learner who has joined."""
    monkeypatch.setattr(delivery, "RETRY_SECONDS", 0.05)
    assert command("join", folder, "--name", "Ada Lovelace").exit_code == 0
    yield workspace
    command("leave", "--dir", workspace.root)  # Or a uploader would go on trying.
