"""Opening JupyterLab. Its token and its loopback address are left as Jupyter sets them."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..exercises import LESSONS


def launch(root: Path, options: Sequence[str]) -> int:
    # A default URL, unlike a file argument, also reaches someone who pastes the printed address.
    command = [sys.executable, "-m", "jupyterlab"]
    command.append(f"--LabApp.default_url=/lab/tree/{LESSONS[0].notebook}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    # So that `minesweeper-lesson` works in JupyterLab's terminals and cells, activated or not.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    server = subprocess.Popen([*command, *options], cwd=root, env={**os.environ, "PATH": path})
    while True:
        with suppress(KeyboardInterrupt):  # Jupyter gets the same Ctrl+C, and asks before it stops.
            return server.wait()
