"""What a heading means, by the words in words.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

PARTS = ("first", "name", "last")
OTHERS = ("email", "username", "level", "deadline")
_LONGEST = 200  # characters
_REMARK = re.compile(r"[(（\[/|?？\n]| [-–] ")


def roles_of(cells: Sequence[str]) -> list[str]:
    """For each heading: one of PARTS or OTHERS, "person", or "" if it is not understood."""
    roles = [role_of(cell) for cell in cells]
    is_paired = len({role.removeprefix("maybe_") for role in roles} & {*PARTS}) > 1
    return [role.removeprefix("maybe_") * (is_paired or "maybe" not in role) for role in roles]


def role_of(heading: str) -> str:
    senses = _senses(heading) or _senses(_REMARK.split(heading)[0])
    if other := next((role for role in OTHERS if role in senses), ""):
        return other
    if "label" in senses:
        return ""
    sides = {sense.removeprefix("maybe_") for sense in senses} & {"first", "last"}
    if len(sides) == 1:
        side = sides.pop()
        return side if senses & {side, "name"} else f"maybe_{side}"
    return "name" if sides or "name" in senses else "person" * ("person" in senses)


def has_remark(heading: str) -> bool:
    """Whether only its start is understood, as in "Name (in kana)"."""
    return not _senses(heading)


def is_half(heading: str) -> bool:
    """True for "Surname", and not for "Name and surname"."""
    return role_of(heading) in ("first", "last") and "name" not in _senses(heading)


def is_label(text: str) -> bool:
    """Such as "Points Possible", "Group B" or "12 students"."""
    senses = _senses(text) or _senses(re.sub(r"\d+|\b[A-Z]\b", " ", text))
    return "label" in senses or ("person" in senses and text[:1].isdigit())


def speaks_of_people(text: str) -> bool:
    """Such as "Python workshop attendees". Some scripts put no space before the last word."""
    ends = [text[-2:]] if not text.isascii() else []
    return any(_senses(word) & {"name", "person"} for word in [*text.split(), *ends])


@lru_cache(maxsize=4096)
def _senses(text: str) -> frozenset[str]:
    """Empty unless every word is known."""
    if len(text) > _LONGEST:
        return frozenset()
    (phrase, meanings), senses = _vocabulary(), set()
    words, at = _words(re.sub(r"^\d+[.)] ", "", text)), 0  # A form numbers its questions.
    while found := phrase.match(words, at):
        senses.add(meanings[found[1].replace(" ", "")])
        at = found.end()
    return frozenset(senses if at == len(words) else ())


def _words(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("İ", "i").casefold()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    # Without its accent a short word may be a name: "họ" means surname, and Ho is one.
    return " ".join(_unaccented(word) if len(word) > 3 else word for word in words)


def _unaccented(word: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word.replace("ı", "i")))
    return unicodedata.normalize("NFC", bare)


@cache
def _vocabulary() -> tuple[re.Pattern[str], dict[str, str]]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    phrases = {_words(each): sense for sense, text in lists.items() for each in text.split(",")}
    either = "|".join(map(_pattern, sorted(phrases, key=len, reverse=True)))
    meanings = {phrase.replace(" ", ""): sense for phrase, sense in phrases.items()}
    return re.compile(rf"({either})(?:s\b)? ?"), meanings


def _pattern(phrase: str) -> str:
    """Words may run together, as in "StudentName". Short ones would spell people's names."""
    is_short = len(phrase) <= 3 and max(phrase) < "\u0e00"  # From Thai on, scripts need no spaces.
    return rf"(?<!\S){phrase}(?!\S)" if is_short else phrase.replace(" ", " ?")
