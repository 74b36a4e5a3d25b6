"""Finding the usual set-up faults. Each probe returns what is wrong and how to fix it, or None."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager, NoSuchKernel
from jupyter_client.manager import KernelManager
from jupyter_core.paths import jupyter_path

from ..classroom import member, sharing
from ..storage import StorageError
from ..storage.files import check_writable
from ..workspace import Workspace
from .shadows import taken_names

DEEPEST = 80  # characters that the kit and Jupyter add to a workspace's path
_PYTHON = f'"{sys.executable}"'


def examine(root: Path) -> dict[str, str | None]:
    return {
        "JupyterLab": _jupyterlab(),
        "Kernel": _kernel(),
        "Widget extension": _extension("@jupyter-widgets/jupyterlab-manager", "jupyterlab_widgets"),
        "Board extension": _extension("anywidget", "anywidget"),
        f"Folder {root}": _folder(root),
        **{f"File {name}": problem for name, problem in taken_names(root).items()},
        **_lessons(Workspace(root)),
        **_class(Workspace(root)),
    }


def _jupyterlab() -> str | None:
    if find_spec("jupyterlab") is None:
        return f"It is not installed. Run: {_PYTHON} -m pip install jupyterlab"
    return None


def _kernel() -> str | None:
    mend = f"Run: {_PYTHON} -m ipykernel install --sys-prefix"
    try:
        spec = KernelSpecManager().get_kernel_spec("python3")
        python = KernelManager(kernel_name="python3").format_kernel_cmd()[0]
    except (NoSuchKernel, ValueError):
        return f"Jupyter has no usable kernel called python3. {mend}"
    try:
        # Away from a clone, whose own folder would make the import work in any Python.
        probe = [python, "-c", "import ipykernel, minesweeper_lesson.course"]
        with tempfile.TemporaryDirectory() as empty:
            subprocess.run(probe, cwd=empty, capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return (
            f"The python3 kernel runs {python}, which cannot load the kit. "
            f"Delete or rename {spec.resource_dir}. {mend}"
        )
    return None


def _extension(name: str, package: str) -> str | None:
    if not any(Path(folder, name).is_dir() for folder in jupyter_path("labextensions")):
        return (
            f"{name} is missing, so boards show as text. Run: {_PYTHON} -m pip install "
            f"--force-reinstall --no-deps {package}   Then restart JupyterLab."
        )
    if find_spec("jupyterlab_server") and name in _disabled_extensions():
        return f"{name} is turned off. Run: jupyter labextension enable {name}"
    return None


def _disabled_extensions() -> set[str]:
    from jupyterlab_server.config import get_static_page_config  # Absent if JupyterLab is.

    disabled = get_static_page_config(level="all").get("disabledExtensions", {})
    return {name for name in disabled if isinstance(disabled, list) or disabled[name]}


def _lessons(workspace: Workspace) -> dict[str, str | None]:
    left_out = workspace.course.left_out
    return {f"Lesson {each.folder}": left_out.get(each) for each in workspace.listings()}


def _class(workspace: Workspace) -> dict[str, str | None]:
    """Only a workspace that has joined a class has this finding."""
    try:
        known = workspace.peek(member.KEY, member.Member)
        return {"Class folder": sharing.trouble(workspace)} if known and known.sharing else {}
    except StorageError as error:
        return {"Class folder": str(error)}


def _folder(root: Path) -> str | None:
    try:
        check_writable(root, DEEPEST)
    except StorageError as error:
        return f"{error} Or choose another folder: minesweeper-lesson start DIR"
    return None
