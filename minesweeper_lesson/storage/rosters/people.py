"""Which rows under a heading are people. Every other row is noted, so that it can be shown."""

import re
from collections import Counter

from ..text import EMAIL, safe_line
from .headings import OTHERS, has_remark, is_label, role_of, roles_of
from .layout import Layout, part_columns, several_people, stray_quote, two_tables
from .shapes import NUMBER, UNSPACED, is_sentence, most, unlike
from .tables import Row, Unclear, quoted

_LONGEST_NAME = 10  # words
_BULLET = re.compile(r"^(\d+[.)、]|[-*•]) ")
_NOTE = re.compile("^#|:( |$)|：")
_DAMAGED = re.compile("^#|[?\ufffd]|[ÃÐ][\x80-\xbf]")  # by a formula, or when the file was saved


class People:
    def __init__(self, layout: Layout, delimiter: str) -> None:
        self.people: list[dict[str, str]] = []
        self.left_out: dict[int, str] = {}  # by row
        self.doubtful: dict[int, str] = {}
        self._layout, self._delimiter, body = layout, delimiter, layout.body
        self._heading = layout.heading.cells if layout.heading else []
        self._roles = roles_of(self._heading)
        fills = Counter(column for row in body for column in row.filled)
        self._titles = {column: layout.title(column) for column in fills}
        self._usual = {column for column, count in fills.items() if 2 * count >= len(body)}
        self._gaps_are_usual = most(row.follows_gap for row in body)
        self._numbers_are_usual = most(row[layout.names[0]].isdecimal() for row in body)
        self.others = self._other_columns()
        self._read()

    def _other_columns(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for column in sorted(range(len(self._roles)), key=lambda c: has_remark(self._heading[c])):
            if self._roles[column] in OTHERS and column not in self._layout.names:
                found.setdefault(self._roles[column], column)
        columns, body = self._usual - {*self._layout.names}, self._layout.body
        addresses = [c for c in columns if most(EMAIL.fullmatch(row[c]) for row in body)]
        if len(addresses) == 1:  # That needs no heading, in any language.
            found.setdefault("email", addresses[0])
        return found

    def _read(self) -> None:
        seen, counted = set(), []
        for at, row in enumerate(self._layout.body):
            if columns := self._new_heading(row):
                self._refuse_more_people(self._layout.body[at:], columns)
                break
            person = self._person(row)
            name, email = person["name"], person.get("email", "").casefold()
            if email and (name, email) in seen:
                self.left_out[row.number] = f"{quoted(name)} (a repeat)"
            elif self._is_person(row, name):
                seen.add((name, email))
                self.people.append(person)
                counted.append((row, name))
            else:
                self.left_out[row.number] = quoted(name or row[min(row.filled)])
        is_odd = unlike([name for _, name in counted])
        for row, name in counted:
            is_apart = self._is_lone(row) or self._is_wrapped(row) or self._is_foot(row)
            if is_odd(name) or _DAMAGED.search(name) or is_apart:
                self.doubtful[row.number] = quoted(name)

    def _new_heading(self, row: Row) -> list[int]:
        """The names' columns of a second table, if one starts here."""
        if not self._heading or any(EMAIL.search(c) or c.isdecimal() for c in row.cells):
            return []
        own = self._layout.names
        if not row.follows_gap:  # In another column, such a word may be a remark.
            return [c for c in own if role_of(row[c]) in ("first", "name", "last")]
        is_wide = len(row.filled) > 1
        return part_columns(row) or [c for c in own if is_wide and role_of(row[c]) == "person"]

    def _refuse_more_people(self, rows: list[Row], columns: list[int]) -> None:
        """A meeting's report lists the same people twice. Another list may be of teachers."""
        assert self._layout.heading
        known = {"", *[person["name"] for person in self.people]}
        for row in rows[1:]:
            name = " ".join(row[column] for column in columns).strip()
            if name not in known and len(row.filled) >= min(2, len(rows[0].filled)):
                raise two_tables(self._layout.heading, rows[0])
        self.left_out[rows[0].number] = "and the rest (no new names)"

    def _person(self, row: Row) -> dict[str, str]:
        name = _BULLET.sub("", self._name(row))
        person = {self._titles[column]: row[column] for column in row.filled}
        person |= {role: row[column] for role, column in self.others.items()}
        if len(addresses := EMAIL.findall(name)) > 1:
            raise several_people(row)
        if addresses and (rest := name.replace(addresses[0], "").strip(" <>(),;:-\"'")):
            name, person["email"] = rest, person.get("email") or addresses[0]
        return person | {"name": safe_line(name, 1000)}

    def _name(self, row: Row) -> str:
        parts, width = [row[column] for column in self._layout.names], len(self._heading)
        if self._is_wrapped(row) and len(row.filled) == 1 and len(parts[0].split()) > 2:
            raise stray_quote(row)
        if 0 < width < len(row.cells) and self._is_shifted(row):
            is_pair = width == 1 and self._delimiter == "," and row.filled == {0, 1}
            if is_pair and not re.search(r"\d", EMAIL.sub("", row[1])):
                return f"{row[0]}, {row[1]}"  # "Lovelace, Ada", typed without quotes
            raise Unclear(
                f"has more cells in row {row.number} than headings. Put quotes around a cell that "
                f"holds {self._delimiter!r}, or give each column a heading."
            )
        ends_in_surname = self._roles[self._layout.names[-1] :][:1] == ["last"]
        if ends_in_surname and all(map(UNSPACED.match, parts)):
            parts.reverse()
        return " ".join(filter(None, parts))

    def _is_shifted(self, row: Row) -> bool:
        email = row[self.others["email"]] if "email" in self.others else ""
        return max(row.filled) >= len(self._heading) or bool(email and "@" not in email)

    def _is_wrapped(self, row: Row) -> bool:
        """A name of several lines may be several names."""
        return any("\n" in row.cells[column] for column in row.filled & {*self._layout.names})

    def _is_lone(self, row: Row) -> bool:
        """One cell among full rows is a title or a footnote, or somebody who was added late."""
        follows_gap = row.follows_gap and not self._gaps_are_usual
        return len(row.filled) == 1 and len(self._usual - row.filled) > (0 if follows_gap else 1)

    def _is_foot(self, row: Row) -> bool:
        """A last row after a blank one may be a signature."""
        return row is self._layout.body[-1] and row.follows_gap and not self._gaps_are_usual

    def _is_person(self, row: Row, name: str) -> bool:
        if not name or (NUMBER.fullmatch(name) and not self._numbers_are_usual):
            return False
        if roles_of([name])[0] and not has_remark(name):  # such as "Students" above a group
            return False
        if any(map(EMAIL.search, row.cells)):
            return True
        if row[min(row.filled)].endswith((":", "：")):  # such as "Teacher:" under the list
            return False
        if _NOTE.search(name) or len(name.split()) > _LONGEST_NAME or is_label(name):
            return False
        has_figures = bool(re.search(r"\d", "".join(row.cells)))
        if len(row.filled) == 1:
            return not (self._is_lone(row) and (has_figures or is_sentence(name)))
        # A gradebook starts with each task's date and points, in rows with no ID beside the name.
        lacking, beside = self._usual - row.filled, max(self._layout.names) + 1
        return bool(self.people) or not (has_figures and len(lacking) > 1 and beside in lacking)
