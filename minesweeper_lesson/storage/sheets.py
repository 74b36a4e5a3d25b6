"""CSV files that come from a spreadsheet, or go to one."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from .errors import StorageError, explained
from .files import write_atomic
from .text import UTF_16_MARKS, decoded

_LARGEST_ROSTER = 2_000_000  # bytes
_HEADINGS = {
    "name": "name|full name|display name|(student|learner|candidate|participant)( name)?",
    "first": "first name|firstname|given name|forename",
    "last": "last name|lastname|family name|surname",
    "email": "e ?mail( address)?",
}
_OTHER_NAMES = ("email", "username")

Row = list[str]


def read_roster(path: Path) -> list[dict[str, str]]:
    """One dict for each person, by lower-case heading. Each has a "name" that is not empty."""
    text = _text_of(path)
    try:
        tables = [_rows(text, delimiter) for delimiter in ",;\t"]
    except csv.Error as error:
        raise StorageError(f"{path.name} cannot be read as CSV: {error}.") from None
    headed = [rows for rows in map(_from_heading, tables) if rows]
    if headed:
        heading, *rows = max(headed, key=lambda rows: len(rows[0]))
    elif all(len(row) == 1 for table in tables for row in table):
        # A bare list of names, or of addresses under their heading.
        heading, rows = ["name"], [row for row in tables[0] if _key(row[0]) not in _OTHER_NAMES]
    else:
        raise StorageError(f"{path.name} has no column called name. Put a heading above the names.")
    people = [person for row in rows if (person := _person(heading, row))["name"]]
    if not people:
        raise StorageError(f"{path.name} has no names in it.")
    return people


def _text_of(path: Path) -> str:
    with explained(f"read {path}"), path.open("rb") as file:
        content = file.read(_LARGEST_ROSTER + 1)
    if len(content) > _LARGEST_ROSTER:
        raise StorageError(f"{path.name} is larger than {_LARGEST_ROSTER:,} bytes.")
    if b"\0" in content and not content.startswith(UTF_16_MARKS):
        raise StorageError(f"{path.name} is not a text file. In your spreadsheet, save it as CSV.")
    return decoded(content)


def _rows(text: str, delimiter: str) -> list[Row]:
    """Without blank rows, or the fence around a table that was pasted from a chat."""
    lines = io.StringIO(unicodedata.normalize("NFC", text), newline="")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    filled = [row for row in rows if not re.fullmatch(r"\s*(```\w*\s*)?", "".join(row))]
    return [[" ".join(cell.split()) for cell in row] for row in filled]


def _from_heading(rows: list[Row]) -> list[Row]:
    """The rows from the heading on, so that title rows above it are left out."""
    for index, row in enumerate(rows[:50]):
        heading = [_key(cell) for cell in row]
        if {"name", "first", "last"} & set(heading):
            return [heading, *rows[index + 1 :]]
    return []


def _key(heading: str) -> str:
    words = re.sub(r"[\s_-]+", " ", heading.lower()).strip(" :")
    return next((key for key, forms in _HEADINGS.items() if re.fullmatch(forms, words)), words)


def _person(heading: Row, row: Row) -> dict[str, str]:
    if len(heading) == 1:
        row = [", ".join(filter(None, row))]  # "Lovelace, Ada", typed without quotes.
    person = dict.fromkeys(heading, "") | dict(zip(heading, row, strict=False))
    name, first, last = (person.get(key, "") for key in ("name", "first", "last"))
    # Beside "Surname" alone, "Name" is the first name.
    parts = [first, last] if first and (last or not name) else [name, last * (last not in name)]
    return person | {"name": " ".join(parts).strip()}


def write_sheet(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """The byte-order mark makes Excel read UTF-8."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_as_text, row) for row in rows])
    write_atomic(path, "\ufeff" + text.getvalue())


def _as_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    value = value.replace("\r", " ")
    return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value
