"""Text that anyone may have saved, in whatever encoding their program chose."""

import codecs
import re
import unicodedata

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# Control characters, halves of surrogate pairs, and the marks that reverse a line's direction.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def decoded(content: bytes) -> str:
    if content.startswith(UTF_16_MARKS):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")  # What Excel and old editors write on Windows.


def safe_text(text: str, most: int) -> str:
    """Safe to encode and to print in a terminal, and cut to `most` characters."""
    return _UNSAFE.sub("\ufffd", text if len(text) <= most else f"{text[: most - 1]}…")


def safe_line(text: str, most: int) -> str:
    return " ".join(unicodedata.normalize("NFC", safe_text(text, most)).split())
