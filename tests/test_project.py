"""The shape of the project: which way imports point, and that its two dependency lists agree."""

import ast
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "minesweeper_lesson"
LAYERS = [
    "engine",
    "storage",
    "solver",
    "playing",
    "checking",
    "ui",
    "exercises",
    "workspace",
    "classroom",
    "course",
    "takehome",
    "cli",
]


def imports_of(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from [alias.name.partition(".")[0] for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                yield from [name.partition(".")[0] for name in names]


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    used = set(imports_of(layer)) - sys.stdlib_module_names - set(LAYERS[: LAYERS.index(layer)])
    assert not used & {*LAYERS, "minesweeper_lesson"}
    assert layer == "ui" or not used & {"ipywidgets", "anywidget"}
    assert layer not in ("engine", "solver", "checking") or not used


def test_the_conda_environment_has_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "").split()
    assert set(project["dependencies"]) <= set(conda)
