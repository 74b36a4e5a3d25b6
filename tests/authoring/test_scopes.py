import pytest

from minesweeper_lesson.curriculum.scopes import renamed


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("def a(n):  # why\n    return a(n).a", "def b(n):  # why\n    return b(n).a"),
        ("@cache\nasync def a(): ...", "@cache\nasync def b(): ..."),
        ("def f(a=a):\n    return g(a=a)", "def f(a=b):\n    return g(a=a)"),
        ("def f():\n    global a\n    a = 1", "def f():\n    global b\n    b = 1"),
        ("x = [a for a in a]", "x = [a for a in b]"),
        ("class C:\n    a = 1\n    c = a", "class C:\n    a = 1\n    c = a"),
        ("import a", "import a as b"),
        ("import a.c", "import a.c, a as b"),
        ("import c.d as a", "import c.d as b"),
        ("from a import c", "from a import c"),
        ("if x:\n    from c import a, d", "if x:\n    from c import a as b, d"),
        ("def f():\n    import a\n    a.g()", "def f():\n    import a\n    a.g()"),
    ],
)
def test_only_the_global_is_renamed(source, wanted):
    assert renamed(source, "a", "b") == wanted
