"""Which notebooks are open in Jupyter. One that is may have edits that are in no file yet."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from jupyter_core.paths import jupyter_runtime_dir

_SECONDS = 3


def open_notebooks(root: Path) -> set[str]:
    """The names of those in this folder, as far as the user's own Jupyter servers tell."""
    paths = [Path(os.environ.get("JPY_SESSION_NAME", ""))]  # of the notebook whose cell runs this
    for record in Path(jupyter_runtime_dir()).glob("jpserver-*.json"):
        with suppress(OSError, ValueError, LookupError, TypeError, HTTPException):
            paths += _open_in(record, root)
    return {path.name for path in paths if path.name and path.parent.resolve() == root}


def _open_in(record: Path, root: Path) -> Iterator[Path]:
    import psutil  # A browser has none, and no server either.

    server = json.loads(record.read_bytes())
    top = Path(server["root_dir"]).resolve()
    if root.is_relative_to(top) and psutil.pid_exists(server["pid"]):
        token = {"Authorization": f"token {server['token']}"}
        request = Request(f"{server['url']}api/sessions", headers=token)
        with build_opener(ProxyHandler({})).open(request, timeout=_SECONDS) as answer:
            sessions = json.load(answer)
        # A kernel outlives its tab.
        yield from (top / each["path"] for each in sessions if each["kernel"]["connections"])
