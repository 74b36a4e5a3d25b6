"""A Chromium page with no test tool attached, for the few calls that a benchmark makes.

Playwright copies every websocket frame and request out of the browser. On two cores that takes
time from the very work that is being measured.
"""

import json
import os
import subprocess
import time
import urllib.request
from contextlib import closing, contextmanager, suppress

import websocket  # comes with jupyter-server

_FLAGS = """--headless --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --disable-quic --disable-gpu --remote-debugging-port=0 --window-size=1400,1100"""


class BarePage:
    def __init__(self, socket):
        self._socket = socket
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)  # Or no notebook is current.

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        if "error" in answer or "exceptionDetails" in answer["result"]:
            raise RuntimeError(answer)
        return answer["result"]

    def set_default_timeout(self, milliseconds):
        self._socket.settimeout(milliseconds / 1000)

    def collect_garbage(self):
        self._call("HeapProfiler.collectGarbage")

    def goto(self, url):
        self._call("Page.navigate", url=url)

    def evaluate(self, function, argument=None):
        expression = f"({function})({json.dumps(argument)})"
        answer = self._call("Runtime.evaluate", expression=expression, awaitPromise=True)
        return answer["result"].get("value")

    def wait_for_function(self, condition):
        for _ in range(300):
            with suppress(RuntimeError):  # The page is still being replaced.
                if self.evaluate(f"() => {condition}"):
                    return
            time.sleep(0.2)
        raise TimeoutError(condition)


@contextmanager
def bare_page(chromium, profile):
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [chromium, *_FLAGS.split(), *as_root, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            address = _page_address(profile)
            with closing(websocket.create_connection(address, suppress_origin=True)) as socket:
                yield BarePage(socket)
        finally:
            browser.terminate()


def _page_address(profile):
    for _ in range(100):
        time.sleep(0.2)
        with suppress(OSError, IndexError):
            port = (profile / "DevToolsActivePort").read_text(encoding="ascii").split()[0]
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as answer:
                return [t for t in json.load(answer) if t["type"] == "page"][0][
                    "webSocketDebuggerUrl"
                ]
    raise TimeoutError("Chromium did not start")
