"""CSV files that go to a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from .files import write_atomic


def write_sheet(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_atomic(path, sheet_of(map(line_of, rows)))


def sheet_of(lines: Iterable[str]) -> bytes:
    """The byte-order mark makes Excel read UTF-8."""
    return "".join(lines).encode("utf-8-sig")


def line_of(row: Sequence[object]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(map(_as_text, row))
    return text.getvalue()


def _as_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    value = value.replace("\r", " ")
    return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value
