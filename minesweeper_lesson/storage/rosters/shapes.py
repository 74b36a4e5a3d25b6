"""What a cell's text looks like, in any language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ..text import EMAIL
from .headings import speaks_of_people

NUMBER = re.compile(r"[\d\s.,:/%?_=*|+–—-]*")  # Or a date, a dash, or nothing.
UNSPACED = re.compile("[\u2e80-\ud7af\uf900-\ufaff\uff66-\uff9f]")  # Chinese, Japanese and Korean
_JAPANESE = ("HIRAGANA", "KATAKANA", "HALFWIDTH", "FULLWIDTH", "IDEOGRAPHIC")


def most(facts: Iterable[object]) -> bool:
    counts = Counter(map(bool, facts))
    return counts[True] > counts[False]


def is_wordy(text: str) -> bool:
    """Words alone, as a name is."""
    return not (NUMBER.fullmatch(text) or re.search(r"[\d@:：]", text))


def is_one_word(text: str) -> bool:
    return not re.search(r"[ ,]", text) and not (UNSPACED.search(text) and len(text) > 1)


def is_sentence(text: str) -> bool:
    """A name's last word has a capital, unless it has none at all."""
    return text[:1].isupper() and text.split()[-1].islower() and text.split()[-1][0].isalpha()


def are_names(values: Sequence[str]) -> bool:
    """Names differ from row to row, and answers such as yes and no do not."""
    return most(map(is_wordy, values)) and len(set(values)) > 0.7 * len(values)


def unlike(names: Sequence[str]) -> Callable[[str], bool]:
    """A test for text that shows a sign of being no name, which most of these do not show."""
    signs: list[Callable[[str], object]] = [
        is_one_word,
        is_sentence,
        speaks_of_people,
        EMAIL.search,
    ]
    signs += [lambda text: not is_wordy(text), lambda text: len(text.split()) > 4]
    rare = [sign for sign in signs if not most(map(sign, names[:100]))]
    return lambda text: any(sign(text) for sign in rare)


def is_garbled(name: str) -> bool:
    """A wrong encoding puts symbols in a word, or letters of two scripts."""
    for word in re.split(r"[\x00-@\[-`{-~’‘´“”«»–—·・（）、，．]", name):
        scripts = {unicodedata.name(char, "?").split()[0] for char in word}
        if UNSPACED.search(word):  # Japanese mixes scripts, and an English name may follow.
            scripts = {"CJK" if s.startswith(_JAPANESE) else s for s in scripts} - {"LATIN"}
        if len(scripts) > 1:
            return True
    return False
