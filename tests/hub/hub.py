"""A real JupyterHub on loopback: the shipped configuration, with logins that need no accounts."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..browser.lab import _KERNEL, Lab

CONFIG = Path(__file__).parents[2] / "hub" / "jupyterhub_config.py"

_OVERRIDES = """
load_subconfig({config!r})

c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allowed_users = c.Authenticator.allowed_users | {{"ada", "bob"}}
c.JupyterHub.spawner_class = "simple"  # The shipped one needs a Unix account for each user.
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}

c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.Spawner.args = c.Spawner.args + [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
"""


@dataclass
class Hub:
    url: str
    folder: Path
    process: psutil.Process

    def log_in(self, browser, name):
        """Returns once the password is sent, so that several servers can start together."""
        lab = Lab(browser.new_page(viewport={"width": 1300, "height": 1400}), None)
        lab.page.goto(self.url)
        lab.page.fill("#username_input", name)
        lab.page.fill("#password_input", "any")
        lab.page.click("#login_submit", no_wait_after=True)
        return lab


def wait_for_kernel(lab):
    lab.page.wait_for_function(f"{_KERNEL}?.status === 'idle'", timeout=120_000)


@contextmanager
def running_hub(folder):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [probe.getsockname()[1] for probe in probes]
    (folder / "class").mkdir()
    text = _OVERRIDES.format(*ports, config=str(CONFIG), homes=str(folder / "home" / "{username}"))
    (folder / "test_config.py").write_text(text, encoding="utf-8")
    env = {
        **os.environ,
        "MINESWEEPER_CLASS_DIR": str(folder / "class"),
        "MINESWEEPER_INSTRUCTORS": "teacher",
    }
    command = [sys.executable, "-m", "jupyterhub", "-f", "test_config.py"]
    with (folder / "log").open("wb") as log:
        process = psutil.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        hub = Hub(f"http://127.0.0.1:{ports[0]}", folder, process)
        _wait_for(hub)
        yield hub
    finally:
        _stop(process)


def _wait_for(hub):
    deadline = time.monotonic() + 90
    while hub.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return urllib.request.urlopen(f"{hub.url}/hub/health", timeout=5).close()
        time.sleep(0.2)
    raise AssertionError((hub.folder / "log").read_text(encoding="utf-8", errors="replace"))


def _stop(process):
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        process.terminate()
        psutil.wait_procs([process], timeout=15)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
