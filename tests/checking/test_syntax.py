"""The words for a syntax error fit the code, whichever Python words the error."""

import pytest

from minesweeper_lesson.checking.syntax import advice, error_in

# The body of a function, and a part of what must be said.
BODIES = {
    "if a < b\n        return 1": "This `if` line needs a colon",
    "for r in a[1:]  # note:\n        pass": "This `for` line needs a colon",
    "if a == '#'\n        pass": "This `if` line needs a colon",
    "if a:\n        pass\n    else\n        pass": "needs a colon",
    "while a;\n        pass": "ends with `;`",
    "if a = 1:\n        pass": "use `==`",
    "if a == 0 and b = '=':\n        pass": "use `==`",
    "return a[0] = b": "use `==`",
    "if a => b:\n        pass": "no `=>`",
    "if a <> b:\n        pass": "no `<>`",
    "if a && b:\n        pass": "no `&&`",
    "if !a:\n        pass": "the word `not`",
    "a++": "no `++`",
    "If a:\n        pass": "`if` with no capital",
    "Return a": "`return` with no capital",
    "if a:\n        pass\n    else if b:\n        pass": "writes `else if` as `elif`",
    "if a:\n        pass\n    else b > 0:\n        pass": "`else` takes no test",
    "if a:\n        pass\n        else:\n            pass": "`else` must come straight after",
    "if a:\n        pass\n    b = 1\n    elif b:\n        pass": "`elif` must come straight after",
    "c = [a, b\n    return c": "`[` that Python marks has no closing",
    "if len(a > 0:\n        pass": "`(`",
    "return len(a))": "no bracket is open",
    "return [len(a]": "still open is `(`, and `]` cannot",
    "return 'a": "before the same quote closes it",
    "return f'{a}": "before the same quote closes it",
    '"""Doc.\n    return a': "Three quotes",
    "return “a”": "`“` is a curly quote",
    "return a × b": "does not use `×`",
    "return\u00a0a": "cannot be seen",
    "a = 1\n\treturn a": "with tabs",
    "if a:\n    return 1": "`if a:` needs at least one line",
    "# Your code here.\ncheck(f)": "`def f(a, b):` needs at least one line",
    "a = 1\n      return a": "further right than Python expects",
    "if a:\n        a = 1\n      return a": "does not line up",
    "a = 1\nreturn a": "not inside a function",
    "break": "not inside a loop",
    "continue": "not inside a loop",
    # Where a slip only seems to be there, little is said.
    "if a b:\n        pass": "Look there first",
    "if a b\n        pass": "Look there first",
    "if g(a=1) b:\n        pass": "Look there first",
    "return 'a && b' b": "Look there first",
    "a + 1 = b": None,
    "return g(a b)": None,
}


@pytest.mark.parametrize(("body", "words"), BODIES.items())
def test_the_words_fit_the_code(body, words):
    source = f"def f(a, b):\n    {body}\n"
    said = advice(error_in(source), source)
    assert words in said if words else said is None
