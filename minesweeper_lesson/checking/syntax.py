"""Plain words for a syntax error. They say only what the error and the code show."""

import re
import warnings
from collections.abc import Iterator

_TEXT = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|#.*""")
_HEAD = r"^\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b"
_TEST = r"^\s*(?:if|elif|while|return|assert)\b"
_TABS = (
    "Some lines of this cell are indented with tabs, and some with spaces. They can look the same. "
    "Use 4 spaces for each level."
)
_NO_IF = (
    "`{at}` must come straight after the block of its `if`, and start just as far right. "
    "Python finds no such `if` for this one."
)

# Python's message, and what it means. Python 3.11 to 3.14 word these alike.
_MEANINGS = {
    r"invalid character '([‘’“”])'": (
        "`{0}` is a curly quote. Python reads only straight quotes. Type them again: ' or \"."
    ),
    r"invalid character '(.)'": "Python does not use `{0}` in code. Type that part again.",
    r"invalid non-printable character": (
        "This line has a character that cannot be seen. Delete the line, and type it again."
    ),
    r"unterminated triple-quoted": (
        "Three quotes open a string here, and nothing closes it. Look also for an earlier string "
        "that lacks its three closing quotes."
    ),
    r"unterminated f?-?string": (
        "A quote on this line opens a string, and the line ends before the same quote closes it."
    ),
    r"^'(.)' was never closed": "The `{0}` that Python marks has no closing bracket.",
    r"^unmatched '(.)'": "This `{0}` closes a bracket, but no bracket is open there.",
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'": (
        "The last bracket that is still open is `{1}`, and `{0}` cannot close that one."
    ),
    r"'(return|yield)' outside function": (
        "This `{0}` is not inside a function. Every line of a function must start further right "
        "than its `def`."
    ),
    r"'(break|continue)' (?:outside|not properly in) loop": (
        "This `{0}` is not inside a loop. Every line of a loop must start further right than its "
        "`for` or `while`."
    ),
    r"^unexpected indent": (
        "This line starts further right than Python expects. A line goes further right only "
        "after a line that ends with a colon."
    ),
    r"^unindent does not match": (
        "This line goes back to the left, but it does not line up with any block that it was in. "
        "Lines of one block start with the same number of spaces."
    ),
}

# A piece of the line, what to try in its place, and what to say if Python can then read the line.
_SLIPS = [
    (r"^\s*(?P<at>else\s+if|elseif|elsif)\b", "elif", "Python writes `{at}` as `elif`."),
    (r"^\s*(?P<at>else)\s+[^\s:]", "elif", "`else` takes no test. `elif` takes one."),
    (rf"{_HEAD}.*(?P<at>;)\s*$", ":", "This line ends with `;`. It needs a colon, `:`."),
    (rf"{_HEAD}.*[^\s:](?P<at>)\s*$", ":", "This `{0}` line needs a colon, `:`, at its end."),
    (r"^\s*(else|try|except|finally)(?P<at>)\s*$", ":", "`{0}` needs a colon, `:`, after it."),
    (r"(?P<at>=<|< =|=>|> =)", "<=", "Python has no `{at}`. It has `<=` and `>=`."),
    (r"(?P<at><>|=!|!==|===)", "!=", "Python has no `{at}`. It has `==` and `!=`."),
    (r"(?P<at>(?<![=<>!])=(?!=))", "==", "One `=` stores a value. To compare two, use `==`."),
    (r"(?P<at>&&|\|\|)", " and ", "Python has no `{at}`. It has the words `and` and `or`."),
    (r"(?P<at>!(?!=))", " not ", "Python writes `!` as the word `not`."),
    (r"\w(?P<at>\+\+|--)\s*$", " += 1", "Python has no `{at}`. It has `+= 1` and `-= 1`."),
    (rf"{_HEAD}.*(?P<at>:)\s*$", "):", "A `(` on this line is still open at the colon."),
    (rf"{_HEAD}.*(?P<at>:)\s*$", "]:", "A `[` on this line is still open at the colon."),
    (r"^\s*def \w+(?P<at>)\s*:", "()", "A `def` needs round brackets after the function's name."),
    (r"^\s*(?P<at>else)\s*:", "if 1", _NO_IF),
    (r"^\s*(?P<at>elif)\b", "if", _NO_IF),
]


def error_in(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<kit>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("Python cannot read this")
    return None


def advice(error: SyntaxError, source: str) -> str | None:
    """For the error that compiling this source gave. None if Python's own words must do."""
    lines = source.split("\n")
    at = min(error.lineno or 1, len(lines)) - 1
    if isinstance(error, IndentationError) and {" ", "\t"} <= set("".join(_indents(lines))):
        return _TABS
    if block := re.search(r"expected an indented block after .* on line (\d+)", error.msg):
        return (
            f"`{lines[int(block[1]) - 1].strip()}` needs at least one line of code under it, which "
            "starts further right. A comment does not count."
        )
    for message, meaning in _MEANINGS.items():
        if found := re.search(message, error.msg):
            return meaning.format(*found.groups())
    for line, sentence in _attempts(lines[at]):
        after = error_in("\n".join([*lines[:at], line, *lines[at + 1 :]]))
        if after is None or (after.lineno or 0) > at + 1:
            return sentence
    if error.msg == "invalid syntax":
        return "Python cannot read the code at the mark. Look there first, then just before it."
    return None


def _indents(lines: list[str]) -> list[str]:
    return [line[: -len(line.lstrip())] for line in lines if line.strip()[:1] not in ("", "#")]


def _attempts(line: str) -> Iterator[tuple[str, str]]:
    """The line with one kind of slip mended, and the words for that slip."""
    code = _TEXT.sub(lambda text: ("_" if text[1] else " ") * len(text[0]), line)
    for pattern, new, sentence in _SLIPS:
        found = list(re.finditer(pattern, code))
        if found and (new != "==" or re.match(_TEST, code)):
            mended = line
            for each in reversed(found):
                mended = mended[: each.start("at")] + new + mended[each.end("at") :]
            yield mended, sentence.format(*found[0].groups(), at=found[0]["at"])
    if word := re.match(r"\s*(If|Elif|Else|For|While|Def|Class|Return)\b", code):
        small = word[1].lower()
        yield line.replace(word[1], small, 1), f"Python writes `{small}` with no capital letter."
