"""Python's own error messages in a beginner's words. Each says only what its message shows."""

import re

from ...guard.fault import AskedForInput, Fault, TookTooLong
from ..verdict import Cause

# (kind of error, pattern in its text, mistake, meaning). {0} is the pattern's first group.
_MEANINGS: list[tuple[type[BaseException], str, str, str]] = [
    (AskedForInput, "", "asks-for-input", "All that the function needs arrives in its parameters."),
    (SystemExit, "", "calls-exit", "That ends the whole program, and not only this function."),
    (TookTooLong, "", "never-ends", "The code was still running there at the limit."),
    (RecursionError, "", "runaway-recursion", "The calls go deeper than Python allows."),
    (UnboundLocalError, r"'(\w+)'", "used-before-set", "`{0}` is read before it has a value."),
    (NameError, r"'(\w+)'", "undefined-name", "Python knows nothing called `{0}` here."),
    (
        TypeError,
        r"(append|add|discard|remove)\(\) takes exactly one argument \(2",
        "pair-without-brackets",
        "`{0}` takes one value, and got two.",
    ),
    (
        TypeError,
        r"unhashable type: 'list'",
        "list-in-a-set",
        "A list cannot be in a set, or be a key.",
    ),
    (
        TypeError,
        r"unhashable type: 'set'",
        "set-in-a-set",
        "A set cannot be in a set, or be a key.",
    ),
    (
        TypeError,
        r"indices must be integers.*'?tuple",
        "tuple-as-index",
        "An index cannot be a pair.",
    ),
    (
        TypeError,
        r"expected str instance, int|concatenate str \(not \"int\"\)|\+=?: 'int' and 'str'",
        "number-in-text",
        "A number and a string cannot be joined as they are.",
    ),
    (
        AttributeError,
        r"'(set' object has no attribute '(append|extend)|list' object has no attribute 'add)'",
        "list-or-set-method",
        "Lists and sets have different methods.",
    ),
    (
        AttributeError,
        r"'list' object has no attribute '(popleft|push)'",
        "no-such-list-method",
        "A list has no `{0}`.",
    ),
    (
        RuntimeError,
        "(changed size|mutated) during iteration",
        "changed-while-looping",
        "What this loop goes through was changed while the loop ran.",
    ),
    (
        TypeError,
        r"(\w+|<lambda>)\(\) (missing \d+ required|takes .*(positional|argument))",
        "wrong-arguments",
        "`{0}` is called with another number of values than it takes.",
    ),
    (Exception, r"'NoneType'|NoneType\b", "none-used-as-value", "A value that it uses is `None`."),
    (
        TypeError,
        r"'(\w+)' object is not callable",
        "not-a-function",
        "Round brackets call a function, and this value is of type `{0}`.",
    ),
    (
        Exception,
        r"('|non-iterable )(builtin_function_or_method|method|function)\b|to method\.__format__",
        "method-not-called",
        "A function is used there as if it were its result.",
    ),
    (
        AttributeError,
        r"'(\w+)'( object)? has no attribute '(\w+)'",
        "no-such-attribute",
        "`{0}` has nothing called `{2}`.",
    ),
    (
        IndexError,
        r"assignment index",
        "index-not-there-yet",
        "An index can only replace an item that is already there.",
    ),
    (IndexError, "pop from", "pops-when-empty", "There was nothing left to take."),
    (IndexError, "index out of range", "index-out-of-range", "There is no item at that index."),
    (KeyError, "", "missing-key", "What it looks for is not there."),
    (ValueError, "not in list", "missing-item", "What it looks for is not in the list."),
    (ValueError, "empty", "empty-value", "It needs at least one item, and got none."),
    (
        ValueError,
        "values to unpack",
        "wrong-kind-of-value",
        "The names and the values differ in number.",
    ),
    (ZeroDivisionError, "", "divides-by-zero", "It divides by 0."),
    (TypeError, "", "wrong-kind-of-value", "A value is of a type that cannot be used in this way."),
]


def explain_error(fault: Fault) -> Cause | None:
    """The text gives the meaning alone, and leaves the line to the caller."""
    for kind, pattern, name, meaning in _MEANINGS:
        if issubclass(fault.kind, kind) and (match := re.search(pattern, fault.text)):
            text = meaning.format(*match.groups())
            return Cause(name, text, text, fault.places[-1] if fault.places else None)
    return None
