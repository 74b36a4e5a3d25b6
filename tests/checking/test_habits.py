"""A habit is named only where the error and its line both show it."""

import ast
import traceback

import pytest

from minesweeper_lesson.checking.habits import habit_behind, silent_habit
from minesweeper_lesson.guard.fault import Fault

from ..helpers import run_cells

_VALUES = """
import math
from collections import deque
grid, seen, counts, todo, text = [[0, 0], [0, 0]], set(), {(0, 0): 1}, deque(), "ab"
r, c, cell = 0, 1, (0, 0)
"""


def habit_in(code):
    with pytest.raises(Exception) as caught:
        run_cells(_VALUES, code)
    return habit_behind(Fault.of(caught.value, list(traceback.walk_tb(caught.tb))))


HABITS = {
    "a = true": ("true", "as `True`"),
    "a = r == false": ("false", "as `False`"),
    "a = nullptr": ("null", "`nullptr` as `None`"),
    "this.rows = 1": ("this", "`self`"),
    "Console.WriteLine(r)": ("print", "no `Console.WriteLine`"),
    "cout << r": ("print", "`print(...)`"),
    "Console.ReadLine()": ("input", "`input()`"),
    "foreach (r in grid)": ("foreach", "`for item in items:`"),
    "Math.Max(r, c)": ("math", "`max`"),
    "math.max(r, c)": ("math", "`max`"),
    "int.Parse(text)": ("parse", "`int(text)`"),
    "Integer.parseInt(text)": ("parse", "`int(text)`"),
    "int.MaxValue": ("limit", '`float("inf")`'),
    "HashSet()": ("collection", "`{}`"),
    "range(grid[0].Length)": ("length", "`len(grid[0])`"),
    "todo.Count > 0": ("length", "`deque` has no `.Count`. Write `len(todo)`"),
    "seen.size()": ("length", "`len(seen)`"),
    "sorted(grid)[0].length": ("length", "`len(value)`"),
    "grid.Length + text.Length": ("length", "`len(value)`"),
    "grid.push(1)": ("add", "`grid.append(...)`"),
    "seen.Add(1)": ("add", "`seen.add(...)`"),
    "counts.Add(1, 2)": ("add", "`counts[key] = value`"),
    "seen.Contains(cell)": ("contains", "`... in seen`"),
    "text.equals('a')": ("equals", "`text == ...`"),
    "counts.Keys": ("capitals", "`counts.keys()`"),
    "text.Split(',')": ("capitals", "`text.split(...)`"),
    "grid[r, c] = 1": ("index-pair", "`grid[row][col]`"),
    "grid[r + cell[0], c + cell[1]]": ("index-pair", "`grid[row][col]`"),
    "grid[len(grid) / 2]": ("division", "write `//`"),
    "range(c / 2)": ("division", "write `//`"),
    "'-' * (c / 2)": ("division", "write `//`"),
    "r, c = c / 2, c % 2\ngrid[r][c]": ("division", "write `//`"),
    "c /= 2\ngrid[c]": ("division", "write `//`"),
    "'mines: ' + r": ("joined-number", "`str(number)`"),
    "a = 0 // total": ("comment", "starts with `#`"),
    "a = r + c  // total": ("comment", "starts with `#`"),
    "a = r + c // 总数": ("comment", "starts with `#`"),
    "a = [] // grid": ("comment", "starts with `#`"),
}


@pytest.mark.parametrize(("code", "expected"), HABITS.items())
def test_a_habit_gets_the_python_for_it(code, expected):
    habit = habit_in(code)
    assert habit.name == f"csharp-{expected[0]}" and expected[1] in habit.text
    assert len(habit.text.split()) <= 30 and habit.place.number == 1


@pytest.mark.parametrize(
    "code",
    [
        "print(null)\nnull = 0",
        "def f():\n    a = true\n    true = 1\nf()",
        "eval('true')",
        "unknown  # true",
        "a = c // people",
        "a = grid // c",
        "class Stack: pass\nStack().Count",
        "a = None\na.Length",
        "getattr(grid, 'Length')",
        "grid.Count(0)",
        "grid.GetLength(1)",
        "r.Length",
        "grid[cell] + counts[r, c]",
        "grid[0.5] / 2",
        "a = 0.5\ngrid[int(c / 2)][a]",
        "a = c / 2\na = 0.5\ngrid[a]",
        "a = c / 2\ndef f(a):\n    return grid[a]\nf(0.5)",
        "a, b = c / 2, 0.5\ngrid[b]",
        "a = 1.0\na //= 2\ngrid[a]",
        "text + r",
    ],
)
def test_an_error_that_only_looks_like_a_habit_gets_nothing(code):
    assert habit_in(code) is None


def test_a_fault_with_no_line_of_theirs_gets_nothing():
    assert habit_behind(Fault(NameError, "name 'true' is not defined", ())) is None


SILENT = {
    "++i": "`++i` does not change `i` in Python. Write `i += 1`.",
    "while --self.left: pass": "Write `self.left -= 1`.",
    "a = b[++i]": "Write `i += 1`.",
    "count += 1 // mines": "starts with `#`",
    "on = get_ipython().getoutput('on')": "Write `not`",
    "files = get_ipython().getoutput('ls -l')": None,
    "a = -(-i)": None,
    "a = b - -i": None,
    "a = -+i": None,
    "a = 1 // count": None,
    "a = '++i'": None,
    "if a:\n    ++i": None,  # That is the inner statement's.
}


@pytest.mark.parametrize(("code", "words"), SILENT.items())
def test_a_habit_that_raises_nothing(code, words):
    said = silent_habit(ast.parse(code).body[0])
    assert words in said if words else said is None
