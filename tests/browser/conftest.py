"""A real JupyterLab, started by `minesweeper-lesson start`, in the system's Chromium."""

import os

import pytest

from .lab import Lab, find_chromium, serving
from .table import Table


@pytest.fixture(scope="package")
def chromium():
    path = find_chromium()
    if path is None:
        refuse = pytest.fail if os.environ.get("MINESWEEPER_REQUIRE_BROWSER") else pytest.skip
        refuse("no Chromium on PATH: install it, or set MINESWEEPER_CHROMIUM to its program file")
    from playwright.sync_api import sync_playwright

    # Package scope ends Playwright's event loop before other tests need one.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(chromium, server):
    page = chromium.new_page(viewport={"width": 1300, "height": 1400}, has_touch=True)
    lab = Lab(page, server)
    yield lab
    lab.close()


@pytest.fixture
def playing(lab):
    """Show `play(...)` with these arguments, and return its Table."""

    def show(arguments="seed=7", **options):
        lab.run_all(
            lab.notebook(f"from minesweeper_lesson import *\nboard = play({arguments})\nboard")
        )
        return Table(lab, **options)

    return show
