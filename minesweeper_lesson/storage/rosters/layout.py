"""Which row is the heading, and which columns under it hold the names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..names import UNSPACED, words
from ..text import EMAIL
from .headings import OTHERS, PARTS, meaning, roles_in
from .tables import Row, Unclear, quoted

NO_HEADING = Row(0, (), False)


def most(facts: Iterable[object]) -> bool:
    counts = Counter(map(bool, facts))
    return counts[True] > counts[False]


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_wordy(text: str) -> bool:
    """Words alone, as a name is, apart from an address or a remark in brackets."""
    text = re.sub(r"\([^()]*\)", "", EMAIL.sub("", text)).strip(" <>")
    return has_letter(text) and not re.search(r"[\d:：<>{}=`#]", text)


def is_full_name(text: str) -> bool:
    return " " in text or bool(UNSPACED.match(text))


def heading_in(rows: list[Row], wanted: Sequence[str]) -> Row:
    """The first row with the headings asked for, or else the first with a heading of names."""
    if asked := {text.casefold() for text in wanted if not text.isdecimal()}:
        for row in rows:
            if asked <= {row[column].casefold() for column in row.filled}:
                return row
    counts = Counter(cell for cells in {row.cells for row in rows} for cell in enumerate(cells))
    is_wide = most(len(row.filled) > 1 for row in rows[1:])

    def rank(row: Row) -> tuple[bool, bool, bool, int]:
        roles = roles_in(row.cells)
        if roles == {"person"}:  # "Class list" may be a title, and "Student" somebody's role.
            column = next(each for each in row.filled if meaning(row[each]).role == "person")
            is_title = is_wide and len(row.filled) == 1
            is_elsewhere = wanted and str(column + 1) not in wanted
            if is_title or is_elsewhere or counts[column, row.cells[column]] > 1:
                roles = set()
        # A title such as "Name, Spring term" has two cells at most.
        return bool(roles), bool(roles & {*PARTS}), bool(roles - {*OTHERS}), min(len(row.filled), 3)

    best = max(rows, key=rank, default=NO_HEADING)
    return best if rank(best)[0] else NO_HEADING


@dataclass(frozen=True)
class Table:
    heading: Row
    body: list[Row]

    @property
    def columns(self) -> list[int]:
        return sorted({column for row in self.body for column in row.filled})

    def values(self, column: int) -> list[str]:
        return [row[column] for row in self.body if row[column]]

    def title(self, column: int) -> str:
        return quoted(self.heading[column]) if self.heading[column] else str(column + 1)

    def question(self, problem: str) -> Unclear:
        row = self.heading if self.heading.cells else max(self.body, key=lambda r: len(r.filled))
        cells = ", ".join(f"{column + 1} {quoted(row[column])}" for column in row.filled[:30])
        return Unclear(
            f"{problem} Row {row.number} has the columns {cells}. Give --name-column with the "
            "heading of the names, or with the column's number if it has no heading of its own. "
            "Repeat it for each part of the name."
        )

    def column_called(self, text: str) -> int:
        found = [c for c in self.heading.filled if self.heading[c].casefold() == text.casefold()]
        if text.isdecimal():
            found = [column for column in self.columns if column + 1 == int(text)]
        if len(found) != 1:
            how_many = "several columns" if found else "no column"
            raise self.question(f"has {how_many} {quoted(text)}.")
        return found[0]

    def name_columns(self) -> list[int]:
        """First names come first."""
        lettered = [column for column in self.columns if most(map(has_letter, self.values(column)))]
        wordy = [column for column in lettered if most(map(is_wordy, self.values(column)))]
        if len(self.heading.filled) > 1:
            columns = self._headed(lettered, wordy)
        else:
            columns = self.heading.filled or wordy or lettered
            top = self.body[0]  # Under "ID, Team", the only column with words holds no people.
            is_label = len(top.filled) > 1 and any(meaning(top[c]).is_sure for c in columns)
            is_markup = self.heading is NO_HEADING and top[0].startswith(("<", "{", "["))
            has_text = {*columns} <= {*(lettered or self.columns)}
            if len(columns) > 1 or not has_text or is_label or is_markup:
                columns = []
        if not columns:
            raise self.question("has no column that clearly holds the names.")
        return columns

    def _headed(self, lettered: list[int], wordy: list[int]) -> list[int]:
        # Names differ from row to row, and answers such as yes and no do not.
        varied = [c for c in wordy if 2 * len(set(self.values(c))) > len(self.values(c))]
        first, name, last = (self._under(role, lettered) for role in PARTS)
        person = self._under("person", varied)
        if first or name or last:
            person = [column for column in person if most(map(is_full_name, self.values(column)))]
        whole = [] if first and last else name + person
        columns = self._distinct(first + whole + last)
        if any(len({*columns} & {*rivals}) > 1 for rivals in (first, whole)):
            raise self.question("has different names in several columns.")
        is_half = len(columns) == 1 and not (
            whole or most(map(is_full_name, self.values(*columns)))
        )
        if is_half and self._under("", varied):
            raise self.question(f"may have half of each name under {self.title(columns[0])}.")
        return columns

    def _under(self, role: str, among: list[int]) -> list[int]:
        """A plain "Name" comes before "Name (in kana)"."""
        columns = [column for column in among if meaning(self.heading[column]).role == role]
        return [c for c in columns if not meaning(self.heading[c]).has_remark] or columns

    def _distinct(self, columns: list[int]) -> list[int]:
        """Without those that only repeat another, as "Surname" does beside a full name."""

        def is_within(part: str, whole: str) -> bool:
            return part in whole if UNSPACED.match(part) else {*words(part)} <= {*words(whole)}

        kept: list[int] = []
        for column in sorted(columns, key=lambda c: -len(words(" ".join(self.values(c))))):
            rows = [row for row in self.body if row[column]]
            if not any(most(is_within(row[column], row[other]) for row in rows) for other in kept):
                kept.append(column)
        return [column for column in columns if column in kept]

    def other_columns(self) -> dict[str, int]:
        found = {role: c[0] for role in OTHERS if (c := self._under(role, self.heading.filled))}
        emails = [c for c in self.columns if most(EMAIL.fullmatch(row[c]) for row in self.body)]
        if len(emails) == 1:  # That needs no heading, in any language.
            found.setdefault("email", emails[0])
        return found
