"""The shape of the project: which way imports point, and that its two dependency lists agree."""

import ast
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "minesweeper_lesson"
LAYERS = [
    *["engine", "solver", "storage", "guard", "checking", "render", "playing", "widgets"],
    *["curriculum", "authoring", "lessons", "workspace", "classroom", "course", "takehome", "cli"],
]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or not path.stem.startswith("_")
}


def imports_of(module):
    """The kit's modules and the outside packages that it imports, anywhere in its text."""
    inside, outside = set(), set()
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            outside |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            outside.add(node.module.partition(".")[0])
        elif isinstance(node, ast.ImportFrom):
            home = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            for alias in node.names:
                ways = [[*home, alias.name], [*home, alias.name, "__init__"], home]
                names = [".".join(way) for way in [*ways, [*home, "__init__"]]]
                inside.add(next(name for name in names if name in MODULES))
    return inside, outside - sys.stdlib_module_names


def layer_of(module):
    return module.partition(".")[0]


def test_every_folder_is_a_layer():
    assert set(map(layer_of, MODULES)) == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    for module in [module for module in MODULES if layer_of(module) == layer]:
        inside, outside = imports_of(module)
        assert set(map(layer_of, inside)) <= set(LAYERS[: LAYERS.index(layer) + 1]), module
        assert "minesweeper_lesson" not in outside, module
        if layer not in ("widgets", "lessons"):
            assert not outside & {"ipywidgets", "anywidget"}, module
        if layer in ("engine", "solver", "guard"):
            assert not outside, module


def test_no_imports_run_in_a_circle():
    TopologicalSorter({module: imports_of(module)[0] for module in MODULES}).prepare()


def test_a_lesson_takes_nothing_from_another_but_its_references():
    for module in [module for module in MODULES if module.startswith("lessons.")]:
        for used in [used for used in imports_of(module)[0] if used.startswith("lessons.l")]:
            assert used.split(".")[1] == module.split(".")[1] or used.endswith(".answers"), module


def test_the_conda_environment_has_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "").split()
    assert set(project["dependencies"]) <= set(conda)
