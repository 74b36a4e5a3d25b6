"""The one reader of stored records refuses what does not fit, and converts nothing."""

import json
import re
from dataclasses import dataclass, field

import pytest

from minesweeper_lesson.storage.records import ADDED_LATER, Count, Damaged, Newer, decode, encode


@dataclass(frozen=True)
class Inner:
    cell: tuple[int, int]


@dataclass(frozen=True)
class Outer:
    name: str
    inner: dict[str, Inner | None]
    rows: list[str]
    seconds: float
    count: Count = 0
    flag: bool = field(default=False, metadata=ADDED_LATER)


RECORD = Outer("Zoë \udc80", {"a": Inner((1, 2)), "b": None}, ["#"], 3, flag=True)


def read(without="", **changes):
    data = json.loads(encode(RECORD, 2)) | changes
    data.pop(without, None)
    return decode(json.dumps(data).encode(), Outer, 2)


def test_a_record_comes_back_equal_from_utf_8():
    assert "Zoë" in encode(RECORD, 2).decode("utf-8")
    assert read() == read(version=1) == read(unknown=1) == RECORD


def test_only_a_key_that_was_added_later_may_be_absent():
    assert read(without="flag").flag is False
    with pytest.raises(Damaged, match="it has no 'count'"):
        read(without="count")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": None}, "name: it is not text"),
        ({"flag": "no"}, "flag: it is not true or false"),
        ({"count": True}, "count: it is not a whole number"),
        ({"count": -1}, "count: it is not between 0 and"),
        ({"seconds": "3"}, "seconds: it is not a number"),
        ({"rows": "##"}, "rows: it is not a list"),
        ({"inner": {"a": []}}, "inner: it is not an object"),
        ({"inner": {"a": {"cell": [1]}}}, "inner: cell: it does not have 2 values"),
        ({"version": "2"}, "it has no version"),
    ],
)
def test_a_wrong_value_is_refused_by_its_key(changes, words):
    with pytest.raises(Damaged, match=re.escape(words)):
        read(**changes)


def test_a_newer_file_is_not_called_damaged_whatever_its_keys():
    with pytest.raises(Newer):
        read(without="name", version=3)
