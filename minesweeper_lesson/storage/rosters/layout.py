"""Where a table's heading is, and which of its columns hold the names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..text import EMAIL
from .headings import OTHERS, PARTS, has_remark, is_half, is_label, roles_of
from .shapes import NUMBER, UNSPACED, are_names, is_one_word, is_wordy, most, unlike
from .tables import Row, Table, Unclear, quoted

_TITLE_ROWS = 50
_WEIGHTS = {**dict.fromkeys(PARTS, 3), "person": 2, **dict.fromkeys(OTHERS, 1)}
_CHOOSE = "Name the column with --name-column, once for each part of the name."


@dataclass(frozen=True)
class Layout:
    heading: Row | None
    body: list[Row]
    names: list[int]  # the columns, first names first

    def title(self, column: int) -> str:
        text = self.heading[column] if self.heading else ""
        return quoted(text) if text else str(column + 1)


def fitness(table: Table, wanted: Sequence[str]) -> tuple[int, int]:
    """The right delimiter gives the best heading, or else splits the most rows alike."""
    widths = Counter(len(row.cells) for row in table.rows if len(row.cells) > 1)
    best = max((_weight(row, wanted) for row in table.rows[:_TITLE_ROWS]), default=0)
    return best, max(widths.values(), default=0)


def _weight(row: Row, wanted: Sequence[str] = ()) -> int:
    """How much it is like a heading. A cell that ends in a colon may only label the next one."""
    if any(map(EMAIL.search, row.cells)):
        return 0
    roles = zip(roles_of(row.cells), row.cells, strict=True)
    known = {role: 2 * _WEIGHTS[role] - cell.endswith((":", "：")) for role, cell in roles if role}
    asked = sum(_is_called(cell, text) for cell in row.cells for text in wanted)
    return 100 * asked + sum(known.values())


def _is_called(cell: str, text: str) -> bool:
    return not text.isdecimal() and cell.casefold().split() == text.casefold().split()


def layout_of(rows: list[Row], wanted: Sequence[str] = ()) -> Layout:
    if not rows:
        raise Unclear("has no names in it.")
    heading = _heading(rows, wanted)
    body = rows[rows.index(heading) + 1 :] if heading else rows
    if heading:  # It may stand again on each page.
        body = [row for row in body if row.cells != heading.cells]
    if torn := next((row for row in rows if row.is_torn and row is not heading), None):
        raise stray_quote(torn)
    if not body:
        raise Unclear("has no names in it.")
    if wanted:
        return Layout(heading, body, [_asked_for(text, heading, rows) for text in wanted])
    if heading:
        return Layout(heading, body, _name_columns(Layout(heading, body, [])))
    return Layout(None, body, [_only_column(body)])


def stray_quote(row: Row) -> Unclear:
    return Unclear(
        f'has a quote (") or a line break in row {row.number} that joins it with the next. '
        "Remove it, or close the quote."
    )


def _heading(rows: list[Row], wanted: Sequence[str]) -> Row | None:
    """The row that is most like one. Those above it are titles."""
    best = max(rows[:_TITLE_ROWS], key=lambda row: (_weight(row, wanted), len(row.filled) > 1))
    if not _weight(best, wanted):
        return None
    at = rows.index(best)
    is_lone_person = len(best.filled) == 1 and "person" in roles_of(best.cells)
    if is_lone_person and at > 2 and not (wanted or best.follows_gap):
        return None  # Far down a list of names, "Guest" is one of them.
    if wanted and all(map(str.isdecimal, wanted)):
        known = {at + 1: role for at, role in enumerate(roles_of(best.cells)) if role}
        if {*known.values()} == {"person"} and not known.keys() & map(int, wanted):
            return None  # In another column, "Student" is that person's role.
    for row, below in zip(rows[:at], rows[1:at], strict=False):
        if not wanted and any(is_wordy(below[column]) for column in part_columns(row)):
            raise two_tables(row, best)
    return best


def part_columns(row: Row) -> list[int]:
    return [column for column, role in enumerate(roles_of(row.cells)) if role in PARTS]


def two_tables(one: Row, other: Row) -> Unclear:
    return Unclear(
        f"has two lists of people, with headings in rows {one.number} and {other.number}. "
        "Keep one, or put all the people under one heading."
    )


def several_people(row: Row) -> Unclear:
    return Unclear(f"has several people in row {row.number}. Give each a row.")


def _asked_for(text: str, heading: Row | None, rows: list[Row]) -> int:
    if text.isdecimal() and 0 < int(text) <= max(len(row.cells) for row in rows):
        return int(text) - 1
    found = [
        at for at, cell in enumerate(heading.cells if heading else []) if _is_called(cell, text)
    ]
    if len(found) != 1:
        raise Unclear(
            f"has {'several columns' if found else 'no column'} called {quoted(text)}. "
            f"{_shown(heading or rows[0])} Give a heading, or a column's number."
        )
    return found[0]


def _shown(row: Row) -> str:
    cells = [quoted(row[column]) for column in sorted(row.filled)]
    return f"Row {row.number} has {', '.join(cells[:12])}{', …' * (len(cells) > 12)}."


def _no_names(row: Row) -> Unclear:
    return Unclear(
        f"has no column that clearly holds the names. {_shown(row)} {_CHOOSE} Give its heading, "
        "or its number if it has none. If those letters are wrong, give --encoding."
    )


def _only_column(rows: list[Row]) -> int:
    """With no heading, only a plain list is clear, and only if it starts as it goes on."""
    columns = {column for row in rows for column in row.filled}
    if len(EMAIL.findall(" ".join(rows[0].cells))) > 2:
        raise several_people(rows[0])
    if len(columns) > 1 or rows[0][min(columns)].startswith(("<", "{", "[")):
        raise _no_names(next((row for row in rows if len(row.filled) > 1), rows[0]))
    column = columns.pop()
    first, *rest = [row[column] for row in rows]
    if most(map(NUMBER.fullmatch, [first, *rest])):
        raise _no_names(rows[0])
    stands_apart = len(rows) > 2 and rows[1].follows_gap and not rows[2].follows_gap
    is_shouted = first.isupper() and not most(map(str.isupper, rest))
    if rest and (stands_apart or is_shouted or unlike(rest)(first)):
        raise Unclear(
            f"starts with {quoted(first)}, which may be a heading or a person. For a heading, give "
            f"--name-column {quoted(first)}. For a person, give --name-column {column + 1}."
        )
    return column


def _values(layout: Layout, column: int) -> list[str]:
    return [row[column] for row in layout.body if row[column] and not is_label(row[column])]


def _name_columns(layout: Layout) -> list[int]:
    assert layout.heading
    roles = roles_of(layout.heading.cells)
    first, name, last = (_columns_for(part, layout, roles) for part in PARTS)
    if len(last) > 1 and _are_alike(layout, last):  # Else they are two surnames, as in Spain.
        last = last[:1]
    if first and last:
        return [_one_of(first, layout), *last]
    for column in _columns_for("person", layout, roles):
        values = _values(layout, column)
        is_whole = are_names(values) and not most(map(is_one_word, values))
        if is_whole or (are_names(values) and not (first or name or last)):
            name.append(column)
    if not (first or name or last):
        if len(layout.heading.filled) == 1 and {"email", "username"} & {*roles}:
            return [*layout.heading.filled]
        raise _no_names(layout.heading)
    chosen = [_one_of(columns, layout) for columns in (first, name) if columns] + last
    for part in chosen[::-1]:  # "Name" may hold the surname already.
        if any(_is_within(layout, part, whole) for whole in chosen if whole != part):
            chosen.remove(part)
    _refuse_patchy(layout, chosen, roles)
    if len(chosen) == 1 or chosen == last:
        _refuse_half(layout, chosen, roles)
    return chosen


def _columns_for(role: str, layout: Layout, roles: list[str]) -> list[int]:
    """Not those that are empty, or hold numbers. "Name" comes before "Name (in kana)"."""
    assert layout.heading
    columns = [column for column, each in enumerate(roles) if each == role]
    columns = [
        c for c in columns if (v := _values(layout, c)) and not most(map(NUMBER.fullmatch, v))
    ]
    return [c for c in columns if not has_remark(layout.heading.cells[c])] or columns


def _one_of(columns: list[int], layout: Layout) -> int:
    """Several columns that say the same are no puzzle. The fullest is taken."""
    if not _are_alike(layout, columns):
        titles = " and ".join(f"{layout.title(c)} (column {c + 1})" for c in columns)
        raise Unclear(f"has different names under {titles}. {_CHOOSE}")
    return max(columns, key=lambda column: sum(len(v.split()) for v in _values(layout, column)))


def _are_alike(layout: Layout, columns: list[int]) -> bool:
    pairs = pairwise(columns)
    return all(_is_within(layout, a, b) or _is_within(layout, b, a) for a, b in pairs)


def _is_within(layout: Layout, part: int, whole: int) -> bool:
    def pieces(text: str) -> set[str]:
        return set(re.findall(rf"{UNSPACED.pattern}|[^\s,]+", text.casefold()))

    return most(pieces(row[part]) <= pieces(row[whole]) for row in layout.body if row[part])


def _refuse_half(layout: Layout, chosen: list[int], roles: list[str]) -> None:
    """The other half of each name may stand beside it, under a heading that is not understood."""
    assert layout.heading
    own = _values(layout, chosen[0])
    if not (is_half(layout.heading.cells[chosen[0]]) or most(map(is_one_word, own))):
        return
    for column in {min(chosen) - 1, max(chosen) + 1} & {*range(len(roles))}:
        values = _values(layout, column)
        is_known = roles[column] or is_label(layout.heading[column])
        is_capital = most(not value.islower() for value in values) or most(map(str.islower, own))
        if not is_known and 2 * len(values) > len(own) and is_capital and are_names(values):
            raise Unclear(
                f"may have half of each name in column {layout.title(chosen[0])}, and half in "
                f"column {layout.title(column)}. {_CHOOSE}"
            )


def _refuse_patchy(layout: Layout, chosen: list[int], roles: list[str]) -> None:
    """A profile's name is often empty, while a column with an odd heading has everyone."""
    nameless = [row for row in layout.body if not row.filled & {*chosen}]
    if len(nameless) < max(2, len(layout.body) / 5):
        return
    for column in [column for column, role in enumerate(roles) if role not in OTHERS]:
        values = _values(layout, column)
        is_full = most(row[column] for row in nameless) and len(values) > 0.8 * len(layout.body)
        if is_full and are_names(values) and not most(map(is_one_word, values)):
            raise Unclear(
                f"has {len(nameless)} rows with nothing in column {layout.title(chosen[0])}, and "
                f"what may be names in column {layout.title(column)}. {_CHOOSE}"
            )
