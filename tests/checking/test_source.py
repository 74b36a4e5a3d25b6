"""Finding the learner's own code, under decorators and magics."""

import pytest

from minesweeper_lesson.checking.cells import as_python
from minesweeper_lesson.checking.source import functions_of, globals_used, source_of

from ..helpers import run_cells, run_in_kernel

DECORATORS = """
import functools
CALLS = []
def plain(f):
    def wrapper(*args):
        CALLS.append(args)
        return f(*args)
    return wrapper
def wrapping(f):
    return functools.wraps(f)(lambda *args: f(*args))
def then(after):
    return lambda f: lambda *args: after(f(*args))
def same(value):
    return value
class Counted:
    def __init__(self, inner):
        self.inner = inner
    def __call__(self, *args):
        return self.inner(*args)
"""
AREA = "def area(a):\n    return a * UNIT"


@pytest.mark.parametrize(
    "above",
    ["plain", "plain plain", "plain wrapping", "wrapping plain", "then(same)", "Counted"]
    + ["functools.cache plain", "plain functools.cache"],
)
def test_decorators_are_seen_through(above):
    source = "".join(f"@{name}\n" for name in above.split()) + AREA
    area = run_cells(DECORATORS, source)["area"]
    assert [function.__code__.co_name for function in functions_of(area)] == ["area"]
    assert source_of(area) == source
    assert globals_used(area) == {"UNIT", *["CALLS"] * ("plain" in above)}


def test_a_decorator_may_be_applied_by_hand_or_to_a_method():
    method = "class Box:\n    @plain\n    def size(self): return UNIT"
    cells = run_cells(DECORATORS, AREA, "area = plain(area)", method)
    assert source_of(cells["area"]) == AREA
    assert source_of(cells["Box"]) == method


def test_a_function_that_a_closure_only_calls_is_not_the_answer():
    cells = run_cells(DECORATORS, AREA, "twice = plain(area)")
    assert [function.__name__ for function in functions_of(cells["twice"])] == ["wrapper"]


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("\n%%capture out\n%%time\nx = 1", "\n\n\nx = 1"),
        ("!ls \\\n -l\nif x:\n    %pwd\nlen?\n", "pass\n\nif x:\n    pass\npass\n"),
        ("files = !ls\n%time a = 'b'\nc = %time f()", "pass\na = 'b'\nc = f()"),
        ("%pwd\na = (7\n% 4\n!= 2)\n'''\n%pwd\n'''", "pass\na = (7\n% 4\n!= 2)\n'''\n%pwd\n'''"),
        ("%time a = (7\n    % 4\n    != 2)\n%pwd", "a = (7\n    % 4\n    != 2)\npass"),
        ("%pwd\ndef f(:\n  x\n y", "pass\ndef f(:\n  x\n y"),
        ("%%bash\nrm x", ""),
    ],
)
def test_magics_go_and_every_line_stays_in_its_place(cell, python):
    assert as_python(cell) == python


def test_timed_code_has_its_own_cells_text_and_line_numbers(tmp_path):
    cells = [
        f"%%time\n\n%pwd\ndef f():\n    return [n / {k} for n in [1]]\nf{k} = f" for k in (0, 1)
    ]
    look = """
        from minesweeper_lesson.checking.source import functions_of, source_of, text_of
        for code in f0.__code__, functions_of(f0)[0].__code__:
            print(text_of(code).split("\\n")[code.co_firstlineno].strip())
        print(code.co_firstlineno, source_of(f1).split()[-5], source_of(g))
    """
    assert run_in_kernel(tmp_path, *cells, "%time def g(): return 2", look).splitlines() == [
        *["return [n / 0 for n in [1]]"] * 2,
        "4 1 def g(): return 2",
    ]
