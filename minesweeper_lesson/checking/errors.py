"""Python's own error messages that leave no doubt about the cause, in a beginner's words."""

import re

from .exercise import Mistake
from .fault import AskedForInput, Fault

# (kind of error, pattern in its text, mistake, message). {0} is the pattern's first group.
_KNOWN: list[tuple[type[BaseException], str, str, str]] = [
    (
        AskedForInput,
        "",
        "asks-for-input",
        "The code calls `input()`. Everything that it needs arrives in its parameters.",
    ),
    (
        SystemExit,
        "",
        "calls-exit",
        "`exit()` ends the whole program. Which keyword leaves only the function?",
    ),
    (
        UnboundLocalError,
        r"'(\w+)'",
        "used-before-set",
        "`{0}` is read before the function has given it a value. Where should it get its first?",
    ),
    (
        NameError,
        r"'(\w+)'",
        "undefined-name",
        "Python does not know the name `{0}`. Compare its spelling with your parameters and "
        "variables. If it comes from another cell or needs an `import`, run that first. "
        "Inside a class, the object's own values and methods start with `self.`",
    ),
    (
        TypeError,
        r"(append|add|discard|remove)\(\) takes exactly one argument \(2",
        "pair-without-brackets",
        "`{0}` takes one value and got two. A cell is one value: a pair in its own brackets.",
    ),
    (
        TypeError,
        r"unhashable type: 'list'",
        "list-in-a-set",
        "A set or dictionary cannot look up a list. A cell is a tuple, with round brackets.",
    ),
    (
        TypeError,
        r"indices must be integers.*'?tuple",
        "tuple-as-index",
        "A list takes one index at a time. A grid needs two pairs of square brackets.",
    ),
    (
        TypeError,
        r"expected str instance, int|concatenate str \(not \"int\"\)|\+=?: 'int' and 'str'",
        "number-in-text",
        "A number is being joined to a string. What turns a number into a string?",
    ),
    (
        AttributeError,
        r"'(set' object has no attribute '(append|extend)|list' object has no attribute 'add)'",
        "list-or-set-method",
        "A list grows with `append`, and a set grows with `add`. Which of the two is this?",
    ),
    (
        AttributeError,
        r"'list' object has no attribute '(popleft|push)'",
        "no-such-list-method",
        "A list has no `{0}`. It has `append` and `pop`, and only a `deque` has `popleft`.",
    ),
    (
        RuntimeError,
        "changed size during iteration",
        "changed-while-looping",
        "The code changes a set or dictionary while a `for` loop is going through it.",
    ),
]


def explain_error(fault: Fault) -> Mistake | None:
    for kind, pattern, name, message in _KNOWN:
        if issubclass(fault.kind, kind) and (match := re.search(pattern, fault.text)):
            return Mistake(name, message.format(*match.groups()))
    return None
