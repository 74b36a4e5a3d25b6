"""Putting the site together: JupyterLite, Pyodide, our Python and our scripts."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from ..wasm.runtime import pyodide
from .first_visit import first_visit
from .library import library_zip
from .lite import lite_files, require_lite
from .output import Files, claim, files_in, write_site
from .own_lessons import checked_lessons

_STATIC = Path(__file__).with_name("static")


def build(target: Path, add: Iterable[Path] = ()) -> list[str]:
    """Write the site, or bring an earlier one up to date. Returns warnings for its builder."""
    require_lite()
    claim(target)
    lessons, warnings = checked_lessons(add)
    scripts = files_in(_STATIC)
    pages = {"index.html": scripts.pop("root.html"), "lab/index.html": scripts.pop("lab.html")}
    kit = scripts | {"library.zip": library_zip(lessons), "first_visit.json": first_visit(lessons)}
    folders = {"kit": kit, "pyodide": _pyodide()}
    # A browser keeps what it has downloaded, so a folder with new content gets a new name.
    places = {name: f"{name}-{_digest(files)}" for name, files in folders.items()}
    site = lite_files(places) | pages | {".nojekyll": b""}
    for name, files in folders.items():
        site |= {f"{places[name]}/{path}": content for path, content in files.items()}
    write_site(target, site)
    return warnings


def _pyodide() -> Files:
    files = files_in(pyodide())
    # With no packages listed, an `import` never makes Pyodide look for one on the network.
    lock = json.loads(files["pyodide-lock.json"]) | {"packages": {}}
    files["pyodide-lock.json"] = json.dumps(lock).encode()
    # Not every file server knows that .mjs is JavaScript.
    return {name.replace(".mjs", ".js"): content for name, content in files.items()}


def _digest(files: Files) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]
