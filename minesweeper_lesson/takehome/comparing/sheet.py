"""scores.csv. Columns are only ever added at its end."""

import hashlib
from pathlib import Path

from ...storage import back_up, write_atomic
from ...storage.sheets import write_sheet
from ..levels import SKILLS
from ..rows import OLD_WAY, RECORDS
from .entries import Entry

PLAYABLE = {True: "yes", False: "no", None: ""}


def write_scores(reports: Path, entries: list[Entry]) -> None:
    path, seal = reports / "scores.csv", reports / RECORDS / "scores.sha256"
    if path.exists() and not (seal.exists() and seal.read_bytes() == _checksum(path)):
        back_up(path, reports / "earlier")  # Somebody has typed in it.
    heading = ["candidate", "status", "score", "out_of", "level", *SKILLS]
    heading += ["submission", "notes", "earlier", "playable", "main_finding", "near_copy_of"]
    heading += ["rubric", "rubric_marks", "interviewer_notes"]
    entries = sorted(entries, key=lambda entry: entry.row.is_old)
    write_sheet(path, [heading, *map(_cells, entries)])
    write_atomic(seal, _checksum(path))


def _cells(entry: Entry) -> list[object]:
    row, review = entry.row, entry.review
    return [
        *[row.candidate, row.status, _number(row.score), row.out_of, row.level],
        *[_number(row.scores.get(skill)) for skill in SKILLS],
        *[row.submission, " ".join([OLD_WAY] * row.is_old + row.notes), "; ".join(row.earlier)],
        *[PLAYABLE[row.playable], row.finding, "; ".join(entry.copies), _number(review.mean)],
        "; ".join(f"{name} {mark}" for name, mark in sorted(review.marks.items())),
        entry.problem or "\n\n".join(filter(None, review.notes)),
    ]


def _number(score: float | None) -> float | None:
    return int(score) if score is not None and score == int(score) else score


def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()
