"""A table's rows as people, and an account of what was read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import StorageError
from ..text import safe_line
from .headings import OTHERS, has_remark, is_label, roles_of
from .layout import (
    ADDRESS,
    NUMBER,
    UNSPACED,
    Layout,
    fitness,
    is_sentence,
    layout_of,
    most,
    part_columns,
    quoted,
    stray_quote,
    two_tables,
)
from .tables import WHICH_ENCODING, Row, Table, Unclear, tables_in

_SHOWN = 5  # names, and rows of each kind
_LONGEST_NAME = 10  # words
_JAPANESE = ("HIRAGANA", "KATAKANA", "HALFWIDTH", "FULLWIDTH", "IDEOGRAPHIC")
_BULLET = re.compile(r"^(\d+[.)、]|[-*•]) ")
_LOST_LETTERS = re.compile("[?\ufffd]|[ÃÐ][\x80-\xbf]")

Person = dict[str, str]


@dataclass(frozen=True)
class Hints:
    """What the user says where the file is not clear. A column is a heading or a number."""

    name_column: Sequence[str] = ()
    encoding: str | None = None
    sheet: str | None = None


@dataclass
class Roster:
    """Each person has a "name", those of OTHERS that were found, and the rest by their titles."""

    source: str
    guessed: bool  # whether its encoding was
    name_titles: list[str]
    titles: dict[str, str]  # of the columns of OTHERS
    people: list[Person] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # by row
    doubtful: dict[int, str] = field(default_factory=dict)

    def report(self, show_names: bool = True) -> list[str]:
        count = f"{len(self.people)} {'person' if len(self.people) == 1 else 'people'}"
        columns = [f"names from column {' + '.join(self.name_titles)}"]
        columns += [f"{role} from column {title}" for role, title in self.titles.items()]
        lines = [f"Read {count} in {self.source}: {', '.join(columns)}."]
        names = [person["name"] for person in self.people]
        if show_names:
            lines.append(f"First names read: {_some([*map(quoted, names)])}")
        if self.guessed and (foreign := [quoted(name) for name in names if not name.isascii()]):
            unseen = f" Check {_some(foreign)}" if foreign[0] not in lines[-1] else ""
            advice = "If letters are wrong, give --encoding."
            lines.append(f"The encoding is a guess. {advice}{unseen * show_names}")
        kinds = {"Left out": self.left_out, "Counted, but check": self.doubtful}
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
        table = _table(tables_in(path, hints.encoding), hints)
        layout = layout_of(table.rows, hints.name_column)
        others = _other_columns(layout)
        roster = Roster(
            f"{path.name} ({table.encoding or f'sheet {quoted(table.sheet)}'})",
            not (hints.encoding or table.sheet or table.encoding.startswith("utf")),
            [layout.title(column) for column in layout.names],
            {role: layout.title(column) for role, column in others.items()},
        )
        _Reader(table, layout, others, roster).read()
        if not roster.people:
            raise Unclear(f"has no names in column {' + '.join(roster.name_titles)}.")
        if roster.guessed and (odd := [p["name"] for p in roster.people if _is_garbled(p["name"])]):
            raise Unclear(
                f"seems not to be in the encoding {table.encoding}, which gives the name "
                f"{quoted(odd[0])}. {WHICH_ENCODING}"
            )
    except Unclear as problem:
        raise StorageError(f"{path.name} {problem}") from None
    return roster


def _is_garbled(name: str) -> bool:
    """A wrong encoding puts symbols in a word, or letters of two scripts."""
    for word in re.split(r"[\x00-@\[-`{-~’‘´“”«»–—·・（）、，．]", name):
        scripts = {unicodedata.name(char, "?").split()[0] for char in word}
        if UNSPACED.search(word):  # Japanese mixes scripts, and an English name may follow.
            scripts = {"CJK" if s.startswith(_JAPANESE) else s for s in scripts} - {"LATIN"}
        if len(scripts) > 1:
            return True
    return False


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


def _other_columns(layout: Layout) -> dict[str, int]:
    found: dict[str, int] = {}
    cells = layout.heading.cells if layout.heading else []
    for column, role in sorted(enumerate(roles_of(cells)), key=lambda c: has_remark(cells[c[0]])):
        if role in OTHERS and column not in layout.names:
            found.setdefault(role, column)
    columns = {column for row in layout.body for column in row.filled} - {*layout.names}
    addresses = [c for c in columns if most(ADDRESS.fullmatch(row[c]) for row in layout.body)]
    if len(addresses) == 1:  # That needs no heading, in any language.
        found.setdefault("email", addresses[0])
    return found


class _Reader:
    def __init__(
        self, table: Table, layout: Layout, others: dict[str, int], roster: Roster
    ) -> None:
        self._table, self._layout, self._others, self._roster = table, layout, others, roster
        body = layout.body
        fills = Counter(column for row in body for column in row.filled)
        self._usual = {column for column, count in fills.items() if 2 * count >= len(body)}
        self._gaps_are_usual = most(row.follows_gap for row in body)
        self._numbers_are_usual = most(row[layout.names[0]].isdecimal() for row in body)
        self._width = len(layout.heading.cells) if layout.heading else 0

    def read(self) -> None:
        roster, seen = self._roster, set()
        for at, row in enumerate(self._layout.body):
            if self._starts_table(row):
                return self._refuse_more_people(self._layout.body[at:])
            person = self._person(row)
            name, email = person["name"], person.get("email", "").casefold()
            shown = quoted(name or row[min(row.filled)])
            if email and (name, email) in seen:
                roster.left_out[row.number] = f"{shown} (a repeat)"
            elif self._is_person(row, name):
                seen.add((name, email))
                roster.people.append(person)
                if _LOST_LETTERS.search(name) or self._stands_apart(row):
                    roster.doubtful[row.number] = shown
            else:
                roster.left_out[row.number] = shown

    def _starts_table(self, row: Row) -> bool:
        """In the names' own column a heading is nobody's name. Elsewhere it may be a remark."""
        cells = row.cells if row.follows_gap else [row[column] for column in self._layout.names]
        is_data = any(ADDRESS.search(cell) or cell.isdecimal() for cell in row.cells)
        return bool(self._width and not is_data and part_columns(Row(row.number, cells)))

    def _refuse_more_people(self, rows: list[Row]) -> None:
        """A meeting's report lists the same people twice. Another list may be of teachers."""
        assert self._layout.heading
        known = {person["name"] for person in self._roster.people}
        for row in rows[1:]:
            name = " ".join(row[column] for column in part_columns(rows[0])).strip()
            if name and name not in known and len(row.filled) >= min(2, len(rows[0].filled)):
                raise two_tables(self._layout.heading, rows[0])
        self._roster.left_out[rows[0].number] = "and the rest (no new names)"

    def _person(self, row: Row) -> Person:
        person = {self._layout.title(column): row[column] for column in row.filled}
        person |= {role: row[column] for role, column in self._others.items()}
        name = _BULLET.sub("", self._name(row))
        if len(addresses := ADDRESS.findall(name)) > 1:
            raise Unclear(f"has several people in row {row.number}. Give each a row.")
        if addresses and (rest := name.replace(addresses[0], "").strip(" <>(),;:-\"'")):
            name, person["email"] = rest, person.get("email") or addresses[0]
        return person | {"name": safe_line(name, 1000)}

    def _name(self, row: Row) -> str:
        parts = [row[column] for column in self._layout.names]
        for cell in [row.cells[column] for column in row.filled & {*self._layout.names}]:
            if "\n" in cell and re.search("[ ,;\t]", cell):  # Only "Ada⏎Lovelace" is one name.
                raise stray_quote(row)
        if self._width and len(row.cells) > self._width and self._is_shifted(row):
            if self._width == 1 and self._table.delimiter == "," and _is_inverted(row):
                return f"{row[0]}, {row[1]}"
            raise Unclear(
                f"has more cells in row {row.number} than headings. Put quotes around a cell that "
                f"holds {self._table.delimiter!r}, or give each column a heading."
            )
        if all(map(UNSPACED.match, parts)) and self._has_given_name_first():
            parts.reverse()
        return " ".join(filter(None, parts))

    def _has_given_name_first(self) -> bool:
        heading = self._layout.heading
        return bool(heading and roles_of(heading.cells)[self._layout.names[-1]] == "last")

    def _is_shifted(self, row: Row) -> bool:
        email = row[self._others["email"]] if "email" in self._others else ""
        return max(row.filled) >= self._width or bool(email and "@" not in email)

    def _lacks(self, row: Row) -> int:
        return len(self._usual - row.filled)

    def _stands_apart(self, row: Row) -> bool:
        """A lone cell may be a title or a footnote, or somebody who was added late."""
        follows_gap = row.follows_gap and not self._gaps_are_usual
        return len(row.filled) == 1 and self._lacks(row) > (0 if follows_gap else 1)

    def _is_person(self, row: Row, name: str) -> bool:
        if not name or (NUMBER.fullmatch(name) and not self._numbers_are_usual):
            return False
        if any(map(ADDRESS.search, row.cells)):
            return True
        is_note = re.search("^#|[:：]( |$)|：", name) or len(name.split()) > _LONGEST_NAME
        if is_note or is_label(name):
            return False
        if len(row.filled) == 1:
            is_title = is_sentence(name) or re.search(r"\d", "".join(row.cells))
            return not (is_title and self._stands_apart(row))
        # A gradebook puts each task's date and points straight under the heading.
        figures = [row[column] for column in row.filled - {*self._layout.names}]
        is_on_top = not self._roster.people and self._lacks(row) > 1
        return not (is_on_top and most(re.search(r"\d", cell) for cell in figures))


def _is_inverted(row: Row) -> bool:
    """Such as "Lovelace, Ada", typed without quotes."""
    return row.filled == {0, 1} and not re.search(r"\d", ADDRESS.sub("", row[1]))
