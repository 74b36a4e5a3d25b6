"""The solved notebooks of the release pass nbval."""

from pathlib import Path

import nbformat
import pytest

from minesweeper_lesson.workspace import Workspace

from ..cli.test_commands import command
from ..notebooks.test_run import nbval
from . import RELEASED, unpack


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def solved_today(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved today")
    assert command("start", folder, "--solved", "--no-launch").exit_code == 0
    return folder


@pytest.mark.parametrize("name", RELEASED["lessons"])
def test_a_solved_notebook_passes(name, solved_today):
    unpack("solved")
    path, folder = Path("solved", name), Path("empty").resolve()
    if code_of(path) == code_of(solved_today / name):
        pytest.skip("it has the code of today's solved notebook, which tests/notebooks runs")
    folder.mkdir()
    result = nbval(nbformat.read(path, 4), folder)
    assert result.returncode == 0, result.stdout
    saved = [name for name, record in Workspace(folder).records().items() if record.answer]
    assert saved == RELEASED["lessons"][name]
