"""JupyterLite itself, with the extensions and settings that the course needs."""

import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ..storage import StorageError
from .output import Files, files_in

_EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
_KEY = "jupyter-config-data"
_SETTINGS = {
    "appName": "Minesweeper",
    "exposeAppInBrowser": True,
    "contentsStorageDrivers": ["asyncStorage"],  # IndexedDB, and nothing that holds less
    # The layout is forgotten, so that no notebook opens before the lessons are up to date.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "settingsOverrides": {
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,
            "kernelShutdown": True,  # Closing a notebook frees its Python's memory.
        },
        # documents.js saves, and settles what happens when two tabs hold one notebook.
        "@jupyterlab/docmanager-extension:plugin": {
            "autosave": False,
            "lastModifiedCheckMargin": 10**15,
        },
    },
}


def require_lite() -> None:
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel"])):
        raise StorageError(
            'This needs JupyterLite. Install it with: pip install "minesweeper-lesson[site]"'
        )


def extension(name: str) -> Path:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return Path(folder)
    raise StorageError(f"The JupyterLab extension {name} is missing. Install the kit again.")


def lite_files(places: dict[str, str]) -> Files:
    """`places` has the names of our folders, which lab.html reads from the settings."""
    files = plain_lite([extension(name) for name in _EXTENSIONS])
    settings, labs = (json.loads(files[f"{each}jupyter-lite.json"]) for each in ("", "lab/"))
    settings[_KEY] |= labs[_KEY] | _SETTINGS | {"minesweeperLesson": places}
    return files | {"jupyter-lite.json": json.dumps(settings, indent=1).encode()}


def plain_lite(extensions: list[Path]) -> Files:
    """With only these extensions, whatever else is installed."""
    options = {"apps": ["lab"], "no_sourcemaps": True, "no_unused_shared_packages": True}
    options |= {"ignore_sys_prefix": True, "federated_extensions": [*map(str, extensions)]}
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "jupyter_lite_config.json")
        config.write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
        run("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], Path(scratch))
        return files_in(Path(scratch, "_output"))


def run(tool: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip()[-1500:]
        raise StorageError(f"The site was not built. {tool} said:\n{said}")
