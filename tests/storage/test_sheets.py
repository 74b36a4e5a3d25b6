import csv

import pytest

from minesweeper_lesson.storage import StorageError
from minesweeper_lesson.storage.sheets import read_roster, write_sheet

NAMES = ["Zoë Example", "Test Two"]


def roster(tmp_path, content):
    (path := tmp_path / "roster.csv").write_bytes(content)
    return read_roster(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Example\nTest Two",
        "```csv\nname\nZoë Example\nTest Two\n```",
        "name\nZoë Example\n\nTest Two\n",
        "sep=;\r\nE-mail;NAME\r\na@example.org;Zoë Example\r\n;\r\n;Test  Two \r\n",
        "Class of May,\n\nFirst name,Last_Name\rZoë,Example\rTest,Two\r",
        "Name\tSurname\nZoë\tExample\nTest\tTwo\n",
        'Full name, Notes\n"Zoë Example", "a; b; c"\nTest Two\n',
    ],
)
def test_an_ordinary_roster_reads_like_a_clean_one(tmp_path, text, encoding):
    assert [person["name"] for person in roster(tmp_path, text.encode(encoding))] == NAMES


def test_a_lone_column_of_addresses_serves_as_names(tmp_path):
    assert roster(tmp_path, b"E-mail\na@example.org") == [{"name": "a@example.org"}]


def test_other_columns_come_along(tmp_path):
    people = roster(tmp_path, b'Candidate,Level,Email address\n"Two, Test",mid')
    assert people == [{"name": "Two, Test", "level": "mid", "email": ""}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no names"),
        (b"id,team\n1,red", "no column called name"),
        (b"PK\3\4\0", "save it as CSV"),
        (b"a\n" * 1_000_001, "larger than"),
    ],
    ids=["empty", "no-heading", "workbook", "huge"],
)
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(StorageError, match=cause):
        roster(tmp_path, content)


def test_text_stays_text_in_a_sheet(tmp_path):
    write_sheet(path := tmp_path / "out.csv", [["=1+1", " @x", "a\r=b", "Zoë, E", -1]])
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", "' @x", "a =b", "Zoë, E", "-1"]]
