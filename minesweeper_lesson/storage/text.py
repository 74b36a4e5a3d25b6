"""Text that anyone may have saved, in whatever encoding their program chose."""

import re
import unicodedata

# What spreadsheets and editors write. Rarer encodings would only win wrongly on short texts.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253
cp1254 iso8859-9 cp1255 cp1256 cp1257 cp1258 cp874 cp932 cp949 gb18030 big5hkscs euc_jis_2004 koi8-r
mac-roman cp850 iso8859-2"""

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
# Control characters, halves of surrogate pairs, and the marks that reverse a line's direction.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def encoding_of(content: bytes) -> str | None:
    """None if it is not text. Anything but Unicode is a guess."""
    import chardet  # A lesson imports this module, and must not need it.

    among = _ENCODINGS.split()
    return chardet.detect(content, max_bytes=len(content) + 1, include_encodings=among)["encoding"]


def unaccented(text: str) -> str:
    """Latin letters as on an English keyboard, Ł and ı too. Other scripts keep their letters."""
    if text.isascii():
        return text
    from anyascii import anyascii

    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.sub("[\xc0-\u02af]", lambda letter: anyascii(letter[0]), bare)


def safe_text(text: str, most: int) -> str:
    """Safe to encode and to print in a terminal, and cut to `most` characters."""
    return _UNSAFE.sub("\ufffd", text if len(text) <= most else f"{text[: most - 1]}…")


def safe_line(text: str, most: int) -> str:
    return " ".join(unicodedata.normalize("NFC", safe_text(text, most)).split())
