"""The words, symbols and numbers that an exercise itself uses. Only these may reach a class."""

import ast
import builtins
import keyword
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Self

from ..curriculum.course import Course

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_STRING = re.compile(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\"""")
_WHITE_SPACE_ESCAPE = re.compile(r"\\[nrt]")

_PUNCTUATION = " \n[](){},:.-_'\""  # with which Python writes any value
_PYTHON = " ".join([*keyword.kwlist, *vars(builtins), "deque", "NoneType"])
_FEW_DIGITS = 2  # Any string may have so many, as when a count is returned as text.
_MARGIN = 10  # A wrong number is believable up to this many times the case's largest.


@dataclass(frozen=True)
class Vocabulary:
    words: frozenset[str]  # in lower case
    symbols: frozenset[str]  # characters that may stand anywhere, such as a board's # and F
    given: frozenset[str]  # the words in the case's strings, which an answer may rework
    most_digits: int  # in one string, such as the row 001##
    largest: float  # of the numbers outside strings

    @classmethod
    def of(cls, course: Course, exercise: str, case: str, cells: Iterable[str]) -> Self:
        """`case` is the call and its expected result, and `cells` are on the kit's boards."""
        case = _WHITE_SPACE_ESCAPE.sub(" ", case)
        given = [*[string[1:-1] for string in _STRING.findall(case)], *cells]
        names, constants = _written_in(course, exercise)
        strings = [*given, *constants]
        words = _WORD.findall(" ".join([_PYTHON, case, *names, *strings]).lower())
        symbols = {char for char in "".join(strings) if not char.isalnum()}
        letters = [*given, *filter(str.isupper, constants)]
        symbols |= {string for string in letters if len(string) == 1 and string.isalpha()}
        return cls(
            frozenset(words),
            frozenset({*symbols, *_PUNCTUATION}),
            frozenset(_WORD.findall(" ".join(given).lower())),
            max([_FEW_DIGITS, *map(_room_for_digits, given)]),
            _MARGIN * max([1.0, *_numbers_in(case)]),
        )

    def covers(self, text: str) -> bool:
        """Whether a value, as Python writes it, has nothing in it from anywhere else."""
        text = _WHITE_SPACE_ESCAPE.sub(" ", text)
        return (
            all(map(self._has_word, _WORD.findall(text)))
            and all(number <= self.largest for number in _numbers_in(text))
            and all(_digits_in(string) <= self.most_digits for string in _STRING.findall(text))
            and self.symbols.issuperset(_NUMBER.sub("", _WORD.sub("", text)))
        )

    def has_words(self, text: str) -> bool:
        """The same for the kit's code or prose, where any punctuation may stand."""
        return self.covers(re.sub(r"[^\w.]", " ", text))

    def _has_word(self, word: str) -> bool:
        if word.lower() in self.words or self.symbols.issuperset(word):
            return True
        return any(_is_reworked(word.lower(), given) for given in self.given)


def _is_reworked(word: str, given: str) -> bool:
    """Whether it is the given word cut, repeated or with its letters in another order."""
    repeated = given * len(word)
    return repeated.startswith(word) or repeated.endswith(word) or sorted(word) == sorted(given)


def _numbers_in(code: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(_STRING.sub("", code))]


def _digits_in(text: str) -> int:
    return sum(map(str.isdecimal, text))


def _room_for_digits(given: str) -> int:
    """In a row of a board, any cell may be a digit. Other text has as many as it has."""
    rows = given.split() if given == given.upper() else []
    return max([_digits_in(given), *map(len, rows)])


@lru_cache(maxsize=128)
def _written_in(course: Course, name: str) -> tuple[set[str], set[str]]:
    """The names and the strings in the exercise's cases, solution, pictures and scoring."""
    if name not in course.exercises:
        return set(), set()
    exercise, library = course.exercises[name], course.lesson_of[name].library or course.library
    names, strings = _terms_in(case.code for case in exercise.cases if not case.heavy)
    parts = library.needed_for([name, *names])
    more_names, more_strings = _terms_in(part.source for part in parts)
    for function in (exercise.picture, exercise.score):
        strings.update(_strings_in(getattr(function, "__code__", None)))
    return {name, *names, *more_names}, strings | more_strings


def _terms_in(sources: Iterable[str]) -> tuple[set[str], set[str]]:
    """The names, and the strings but for docstrings."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    constants = [node for node in nodes if isinstance(node, ast.Constant)]
    strings = {c.value for c in constants if isinstance(c.value, str) and c not in docstrings}
    return names, strings


def _strings_in(constant: object) -> Iterator[str]:
    if isinstance(constant, str):
        yield constant
    elif isinstance(constant, CodeType):
        yield from _strings_in(constant.co_consts)
    elif isinstance(constant, tuple):
        for each in constant:
            yield from _strings_in(each)
