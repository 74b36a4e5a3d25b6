"""Values from a file that anyone may have written. A bad one raises one of DAMAGE."""

import re
import unicodedata

DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)

# Control characters, halves of surrogate pairs, and the marks that reverse a line's direction.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_LARGEST_NUMBER = 10**9


def text(value: object, most: int) -> str:
    """Safe to encode and to print in a terminal, and cut to `most` characters."""
    if not isinstance(value, str):
        raise TypeError("not text")
    return _UNSAFE.sub("\ufffd", value if len(value) <= most else f"{value[: most - 1]}…")


def line(value: object, most: int) -> str:
    return " ".join(unicodedata.normalize("NFC", text(value, most)).split())


def whole(value: object, least: int = 0) -> int:
    if type(value) is not int or not least <= value <= _LARGEST_NUMBER:
        raise ValueError("not a whole number in range")
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError("neither true nor false")
    return value
