"""From a file to its people, with an account of what was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import StorageError
from .layout import Layout, fitness, layout_of, part_columns
from .people import People
from .shapes import is_garbled
from .tables import WHICH_ENCODING, Table, Unclear, quoted, tables_in

_SHOWN = 5  # names, and rows of each kind


@dataclass(frozen=True)
class Hints:
    """What the user says where the file is not clear. A column is a heading or a number."""

    name_column: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None


class Roster:
    """A person has a "name", and perhaps an "email", a "username", a "level" and a "deadline".

    Every cell of their row is there too, under its column's quoted heading.
    """

    def __init__(self, file: str, table: Table, hints: Hints) -> None:
        self._source = f"{file} ({table.encoding or f'sheet {quoted(table.sheet)}'})"
        is_sure = hints.encoding or table.sheet or table.encoding.startswith(("utf", "ascii"))
        self._is_guessed = not is_sure
        self._layout: Layout = layout_of(table.rows, hints.name_column)
        self._found = People(self._layout, table.delimiter)
        self.people = self._found.people
        self._names = [person["name"] for person in self.people]
        self._columns = " + ".join(map(self._layout.title, self._layout.names))
        if not self.people:
            raise Unclear(f"has no names in column {self._columns}.")
        if self._is_guessed and (odd := next(filter(is_garbled, self._names), "")):
            raise Unclear(
                f"seems not to be in the encoding {table.encoding}, which gives the name "
                f"{quoted(odd)}. {WHICH_ENCODING}"
            )

    def report(self, show_names: bool = True) -> list[str]:
        count = f"{len(self.people)} {'person' if len(self.people) == 1 else 'people'}"
        columns = [f"names from column {self._columns}"]
        columns += [
            f"{k} from column {self._layout.title(c)}" for k, c in self._found.others.items()
        ]
        lines = [f"Read {count} in {self._source}: {', '.join(columns)}."]
        if show_names:
            lines.append(f"It starts with {_some([*map(quoted, self._names)])}")
        if not self._layout.heading:
            lines.append("No heading was found. If the first row is one, give it to --name-column.")
        foreign = [quoted(name) for name in self._names if not name.isascii()]
        if self._is_guessed and foreign:
            check = f" Check {_some(foreign)}" * (show_names and len(self.people) > _SHOWN)
            lines.append(f"The encoding is a guess. If letters are wrong, give --encoding.{check}")
        kinds = {"Left out": self._found.left_out, "Counted, but check": self._found.doubtful}
        for words, rows in kinds.items():
            if found := [f"row {n}{f' {text}' * show_names}" for n, text in rows.items()]:
                lines.append(f"{words}: {_some(found)}")
        return lines


def _some(items: list[str]) -> str:
    more = len(items) - _SHOWN
    return ", ".join(items[:_SHOWN]) + (f" and {more} more." if more > 0 else ".")


def read_roster(path: Path, hints: Hints | None = None) -> Roster:
    hints = hints or Hints()
    try:
        return Roster(path.name, _table(tables_in(path, hints.encoding), hints), hints)
    except Unclear as problem:
        raise StorageError(f"{path.name} {problem}") from None


def _table(tables: list[Table], hints: Hints) -> Table:
    if tables and not tables[0].sheet:
        return max(tables, key=lambda table: fitness(table, hints.name_column))
    sheets = ", ".join(quoted(table.sheet) for table in tables)
    if hints.sheet:
        tables = [table for table in tables if table.sheet.casefold() == hints.sheet.casefold()]
    elif len(tables := [table for table in tables if table.rows]) > 1:
        tables = [table for table in tables if _has_people(table, hints)] or tables
    if not tables and not hints.sheet:
        raise Unclear("has no names in it.")
    if len(tables) != 1:
        raise Unclear(f"has the sheets {sheets}. Say which has the names, with --sheet.")
    return tables[0]


def _has_people(table: Table, hints: Hints) -> bool:
    """A sheet that is not clear may still be the one that is meant."""
    try:
        return layout_of(table.rows, hints.name_column).heading is not None
    except Unclear:
        return any(map(part_columns, table.rows[:-1])) and not hints.name_column
