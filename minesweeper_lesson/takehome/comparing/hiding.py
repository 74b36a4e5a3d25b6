"""Taking out of a text whatever says who a candidate is."""

import builtins
import html
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...storage.names import words
from ...storage.text import EMAIL
from ..names import NAME_LINE

_NAME = "[name]"
_OUR_FILES = r"(minesweeper|conftest|test_(public|yours|change))\.\w+"
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_TELLING = [
    (re.compile(rf"(?i)({NAME_LINE}|\bauthor *:|__author__ *=) *\S.*"), rf"\1 {_NAME}"),
    (EMAIL, "[email]"),
    (re.compile(r"(?i)\b(https?://|www\.|github\.com/|linkedin\.com/)\S+"), "[link]"),
    (re.compile(r"(?i)(?<=[/\\]home[/\\])[\w.-]+|(?<=[/\\]users[/\\])[\w.-]+"), _NAME),
    (re.compile(rf"(?i)(?<![\w.-])(?!{_OUR_FILES})[\w.-]+\.(py|ipynb|zip)\b"), "[file]"),
]


@cache
def _common() -> frozenset[str]:
    """Words of the task and its code. Somebody may be called Mark, or Max."""
    templates = (Path(__file__).parents[1] / "templates").glob("*.jinja")
    text = " ".join(path.read_text(encoding="utf-8") for path in templates)
    return frozenset([*_LETTERS.findall(text.lower()), *dir(builtins)])


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(sorted(set(patterns), key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?i)(?<![^\W_])(?:{either})(?![^\W_])")


class Hider:
    """It hides everybody's name everywhere, so that a gap does not tell whose page this is."""

    def __init__(self, names: Iterable[str]) -> None:
        parts = [[word for word in words(name) if not word.isdigit()] for name in names]
        self._whole = _any_of(r"[ ._-]?".join(name) for name in parts if len(name) > 1)
        self._words = {w for name in parts for w in name if len(w) > 1 or not w.isascii()}
        # "alovelace" holds a name. So may a sentence in a script that has no spaces.
        inner = [w for w in self._words if len(w) > 4 or min(w) >= "\u1100"]
        self._inner = re.compile("|".join(inner) or "(?!)")
        self._is_name = cache(self._names_somebody)

    def _names_somebody(self, letters: str) -> bool:
        if letters.lower() in _common():
            return letters.lower() in self._words and letters.istitle()
        pieces = words(letters)
        return bool(self._words.intersection(pieces) or self._inner.search("".join(pieces)))

    def text(self, text: str, files: Iterable[str] = ()) -> str:
        return self._hidden(text, _file_names(files))

    def page(self, page: str, label: str, files: Iterable[str]) -> str:
        """One of our reports, with the label for its title."""
        known = _file_names(files)
        pieces = re.split(r"(?s)(<style>.*?</style>|<[^>]*>)", page)
        texts = {text: html.unescape(text) for text in pieces[::2]}
        hidden = {text: html.escape(self._hidden(plain, known)) for text, plain in texts.items()}
        pieces[::2] = map(hidden.__getitem__, pieces[::2])
        return re.sub(r"(?s)(<(title|h1)\b[^>]*>).*?(?=</\2>)", rf"\1{label}", "".join(pieces))

    def _hidden(self, text: str, files: re.Pattern[str]) -> str:
        text = files.sub("[file]", text)
        for pattern, cover in _TELLING:
            text = pattern.sub(cover, text)
        text = self._whole.sub(_NAME, text)
        text = _LETTERS.sub(lambda run: _NAME if self._is_name(run[0]) else run[0], text)
        return re.sub(r"\[name\](?:[ ._-]\[name\])+", _NAME, text)


def _file_names(files: Iterable[str]) -> re.Pattern[str]:
    telling = [f for f in files if f and f.lower() not in _common()]
    return _any_of(re.escape(f) for f in telling if not re.fullmatch(_OUR_FILES, f))
