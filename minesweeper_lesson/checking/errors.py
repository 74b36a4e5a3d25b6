"""Python's own error messages in a beginner's words."""

import re

from ..guard.fault import AskedForInput, Fault
from .exercise import Mistake

# (kind of error, pattern in its text, mistake, message). {0} is the pattern's first group.
Meanings = list[tuple[type[BaseException], str, str, str]]

# These leave no doubt about the cause.
SURE: Meanings = [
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
        r"'(true|false|none)'",
        "undefined-name",
        "Python does not know `{0}`. `True`, `False` and `None` start with a capital letter.",
    ),
    (
        NameError,
        r"'(row|col)'",
        "undefined-name",
        "`{0}` has no value in this function. Look at what its parameters and loop variables are "
        "called. If you have a pair, take it apart first: `row, col = pair`.",
    ),
    (
        NameError,
        r"'(rows|cols)'",
        "undefined-name",
        "`{0}` has no value in this function. Look at what its parameters are called. If you have "
        "a grid, `len(grid)` is its number of rows, and `len(grid[0])` its number of columns.",
    ),
    (
        NameError,
        r"'([A-Z_]{3,})'",
        "undefined-name",
        "Python does not know the name `{0}`. If it is a member of an enum, the enum's name and a "
        "dot go in front. Otherwise check its spelling, and run the code cell that defines it.",
    ),
    (
        NameError,
        r"'(\w+)'",
        "undefined-name",
        "Python does not know the name `{0}`. Compare its spelling with your parameters and "
        "variables. If it comes from another code cell or needs an `import`, run that first.",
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
        "A list cannot go into a set as one item, or be looked up in one. A cell is a tuple, with "
        "round brackets. For a set of a list's items, write `set(cells)`, and not `{{cells}}`. "
        "To add or look up several cells, use a loop.",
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

# These come last, because an exercise may know something more exact about the same error.
BROAD: Meanings = [
    (
        TypeError,
        r"([A-Z]\w+)\.([a-z]\w*)\(\) missing 1 required positional argument: '(\w+)'",
        "wrong-arguments",
        "`{1}` got no value for `{2}`. If you did pass one, then `{1}` was called on the class "
        "`{0}`, and not on an object. `{0}()`, with brackets, makes an object.",
    ),
    (
        TypeError,
        r"(\w+)\(\) (missing \d+ required|takes \d+ positional)",
        "wrong-arguments",
        "`{0}` is called with a different number of values than its `def` line takes. "
        "Compare the two. A (row, col) pair counts as one value until you take it apart.",
    ),
    (
        Exception,
        r"^'NoneType' object|of type 'NoneType'",
        "none-used-as-value",
        "A value on this line is `None`. A function with no `return` gives `None`, and so do "
        "`append` and `add`. Does your code store the result of one of those?",
    ),
    (
        TypeError,
        r"'(dict|list|str|tuple|set)' object is not callable",
        "not-a-function",
        "Round brackets call a function, but this value is a `{0}`. To look something up, "
        "use square brackets. Or does one of your variables have a function's name?",
    ),
    (
        TypeError,
        r"'(int|float|bool|State|Mark)' object is not callable",
        "not-a-function",
        "Brackets follow something that is a value, not a function. "
        "An attribute or a property is read with no brackets.",
    ),
    (
        Exception,
        r"('|non-iterable )(builtin_function_or_method|method|function)\b|to method\.__format__",
        "method-not-called",
        "A function or method is used where its result belongs. It needs round brackets to run.",
    ),
    (
        AttributeError,
        r"'([A-Z]\w+)'( object)? has no attribute '(\w+)'",
        "no-such-attribute",
        "`{0}` has nothing called `{2}`. Check the spelling, and any `_` in front. "
        "A plain function is called by its name alone, with no `self.` before it.",
    ),
    (
        Exception,
        r"indices must be integers|non-iterable int|values to unpack|'int' object is not (it|sub)",
        "wrong-kind-of-value",
        "A value on this line is of another kind than the code expects: a number, a pair or a "
        "list. `for x in things` gives the items, and `for i in range(n)` gives positions. "
        "Print the value to see which you have.",
    ),
    (
        IndexError,
        r"list assignment index",
        "index-not-there-yet",
        "`things[i] = ...` replaces an item that is already there. A list grows with `append`.",
    ),
]


def explain_error(fault: Fault | None, meanings: Meanings) -> Mistake | None:
    for kind, pattern, name, message in meanings:
        if fault and issubclass(fault.kind, kind) and (match := re.search(pattern, fault.text)):
            in_class = issubclass(kind, NameError) and any(
                "." in place.function for place in fault.places
            )
            more = " An object's own values and methods start with `self.`" if in_class else ""
            return Mistake(name, message.format(*match.groups()) + more)
    return None
