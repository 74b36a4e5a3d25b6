"""A learner's files that Python could take for its own modules, such as random.py."""

import sys
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path


def taken_names(root: Path) -> dict[str, str]:
    """Each such file or package in the folder, and what to tell the learner."""
    found = []
    with suppress(OSError):  # Whoever writes in the folder explains this.
        found = [*root.glob("*.py"), *[path.parent for path in root.glob("*/__init__.py")]]
    return {
        path.name: (
            f"Python already has a module called `{path.stem}`, and can load {path} in its place. "
            f"That can stop a notebook or your game. Rename it, for example to `my_{path.name}`."
        )
        for path in sorted(found)
        if _is_taken(path.stem)
    }


def _is_taken(name: str) -> bool:
    packages = [folder for folder in sys.path if folder.endswith("-packages")]
    return name in sys.stdlib_module_names or PathFinder.find_spec(name, packages) is not None
