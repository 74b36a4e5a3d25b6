"""A file as rows of text: a workbook's sheets, or CSV under each delimiter that it may have."""

import codecs
import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import StorageError, explained
from ..text import encoding_of, safe_line

WHICH_ENCODING = 'Save it as "CSV UTF-8", or give --encoding, such as cp1252, cp1251 or gbk.'
_LARGEST = 2_000_000  # bytes, and cells in a sheet
_MOST_ROWS = 20_000
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;|,"  # In a tie the first counts, because names hold commas.
_UNSEEN = re.compile("[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_NO_ROW = re.compile(r"(```\w*|sep=.?)?")  # A chat's fence around a table, or Excel's hint.

_Raw = tuple[int, list[str], bool]  # a row's number, its cells, and whether it is torn


class Unclear(StorageError):
    """The text goes on from the file's name."""


@dataclass(frozen=True)
class Row:
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]
    follows_gap: bool = False
    is_torn: bool = False  # A stray quote has joined it with the next lines.

    def __getitem__(self, column: int) -> str:
        return " ".join(self.cells[column].split()) if column < len(self.cells) else ""

    @cached_property
    def filled(self) -> set[int]:
        return {column for column, cell in enumerate(self.cells) if cell}


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # None is blank.
    sheet: str = ""
    encoding: str = ""
    delimiter: str = ""


def quoted(text: str) -> str:
    return f'"{safe_line(text, 60)}"'


def tables_in(path: Path, encoding: str | None) -> list[Table]:
    with explained(f"read {path}"), path.open("rb") as file:
        content = file.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise Unclear(f"is larger than {_LARGEST:,} bytes. Save only the names and emails.")
    if content.startswith(_WORKBOOKS):
        return _sheets(content)
    text, encoding = _decoded(content, encoding or encoding_of(content))
    lines = re.split(r"\r*\n|\r", text)
    try:
        return [Table(_tidy(_csv_rows(lines, each)), "", encoding, each) for each in _DELIMITERS]
    except csv.Error as error:
        raise Unclear(f"cannot be read as CSV: {error}. Look for a stray quote.") from None


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        raise Unclear("is not text or a workbook. In your spreadsheet, save it as CSV or .xlsx.")
    try:
        return content.decode(encoding), codecs.lookup(encoding).name
    except LookupError:
        raise Unclear(f"cannot be read: {encoding!r} is no encoding. One is cp1252.") from None
    except UnicodeError:
        raise Unclear(f"is not all in the encoding {encoding}. {WHICH_ENCODING}") from None


def _csv_rows(lines: list[str], delimiter: str) -> Iterator[_Raw]:
    lines = [f"{line}\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    for cells in reader:
        is_torn = "\n" in "".join(cells) and _is_torn(lines[start : reader.line_num], delimiter)
        yield start + 1, cells, is_torn
        start = reader.line_num


def _is_torn(lines: list[str], delimiter: str) -> bool:
    """A cell may have several lines. Its quotes then pair up, and its lines are not like rows."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    widths = {line.count(delimiter) for line in lines if line.strip()}
    return len(widths) == 1 and widths != {0} and len(lines) > 1


def _sheets(content: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    tables = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]:
            sheet = book.get_sheet_by_name(name)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > _LARGEST:
                raise Unclear(f"has a sheet of over {_LARGEST:,} cells. Save only the names.")
            values = enumerate(sheet.to_python(skip_empty_area=False), 1)
            tables.append(Table(_tidy((n, [*map(_text, row)], False) for n, row in values), name))
    except CalamineError as error:
        raise Unclear(
            f"cannot be read as a workbook ({error}). In your spreadsheet, save it as CSV."
        ) from None
    return tables


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes")
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _tidy(rows: Iterable[_Raw]) -> list[Row]:
    kept, follows_gap = [], False
    for number, cells, is_torn in rows:
        cells = [unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).strip() for cell in cells]
        if not (is_blank := bool(_NO_ROW.fullmatch("".join(cells)))):
            kept.append(Row(number, cells, follows_gap, is_torn))
        if len(kept) > _MOST_ROWS:
            raise Unclear(f"has over {_MOST_ROWS:,} rows. Save only the people.")
        follows_gap = is_blank
    return kept
