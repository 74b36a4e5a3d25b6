"""One submission's result as it is stored, so that later batches add to earlier ones."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..storage import write_atomic
from ..storage.records import ADDED_LATER, encode
from .key import digest, read_record

VERSION = 2
SCORING = 3  # Raise it when scores stop being comparable with those from before.
RECORDS = ".records"  # inside the reports folder
BLIND = "blind"  # The same, for the pages that name nobody.
GRADED, GRADED_OLD, UNGRADED = "graded", "graded the old way", "could not grade"
OLD_WAY = "Scored the old way, so not comparable with newer scores. Grade it again."
_OLD_MARK = ", scored the old way"


@dataclass
class ScoreRow:
    candidate: str
    submission: str  # its file name
    fingerprint: str  # of its content
    level: str = ""
    score: float | None = None
    out_of: int | None = None
    scores: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # results of other submissions
    scoring: int = field(default=1, metadata=ADDED_LATER)
    playable: bool | None = field(default=None, metadata=ADDED_LATER)
    finding: str = field(default="", metadata=ADDED_LATER)  # the main one, in a line
    points: dict[str, int] = field(default_factory=dict, metadata=ADDED_LATER)  # by skill
    files: list[str] = field(default_factory=list, metadata=ADDED_LATER)  # their names, to hide
    phrases: str = field(default="", metadata=ADDED_LATER)  # of their code, to find near copies

    @property
    def is_old(self) -> bool:
        return self.score is not None and self.scoring < SCORING

    @property
    def status(self) -> str:
        return UNGRADED if self.score is None else GRADED_OLD if self.is_old else GRADED

    @property
    def result(self) -> str:
        if self.score is None:
            return UNGRADED
        return f"{self.score:g} / {self.out_of}{_OLD_MARK * self.is_old}"


def alias_of(stem: str) -> str:
    """What stands for a candidate where names are hidden. It says nothing of the name's order."""
    letters = digest(stem).upper()
    return f"{letters[:4]}-{letters[4:8]}"


def unmatched_stem(path: Path) -> str:
    return f"={digest(str(path.resolve()))}"  # No candidate's file name starts like this.


def is_matched(stem: str) -> bool:
    return not stem.startswith("=")


def read_rows(reports: Path) -> dict[str, ScoreRow]:
    """By the stem of the candidate's files."""
    return {path.stem: _read(path) for path in sorted((reports / RECORDS).glob("*.json"))}


def _read(path: Path) -> ScoreRow:
    row = read_record(path, ScoreRow, VERSION, "Delete it, and grade that submission again.")
    if row.scoring < SCORING:  # So were the results before it.
        earlier = [each if _OLD_MARK in each else each + _OLD_MARK for each in row.earlier]
        return replace(row, earlier=earlier)
    return row


def write_row(reports: Path, stem: str, row: ScoreRow) -> None:
    write_atomic(reports / RECORDS / f"{stem}.json", encode(row, VERSION, indent=1))
