"""A real JupyterLab, started by `minesweeper-lesson start`, in the system's Chromium."""

import os

import pytest

from .hands import Hands
from .lab import Lab, find_chromium, serving
from .table import Table

IN_FIREFOX = os.environ.get("MINESWEEPER_BROWSER") == "firefox"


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
def firefox():
    from .firefox import firefox_page

    with firefox_page() as page:
        yield page


@pytest.fixture(scope="package")
def server(request, tmp_path_factory):
    request.getfixturevalue("firefox" if IN_FIREFOX else "chromium")  # which may skip
    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(request, server):
    if not IN_FIREFOX:
        size = {"width": 1300, "height": 1400}
        page = request.getfixturevalue("chromium").new_page(viewport=size, has_touch=True)
    elif "hands" in request.fixturenames:
        page = request.getfixturevalue("firefox")
    else:
        pytest.skip("only the input tests run in Firefox")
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


@pytest.fixture(params=[False, True], ids=["drawn", "buttons"])
def hands(request, lab):
    source = f"from minesweeper_lesson import play\nplay(seed=7, buttons={request.param})"
    lab.run_all(lab.notebook(source))
    return Hands(lab, drawn=not request.param)
