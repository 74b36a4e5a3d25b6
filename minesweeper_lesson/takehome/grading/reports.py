"""The reports folder. Each result is also kept as a record, so that later batches add to it."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from ...render.message import Block, as_html, inline
from ...storage import back_up, write_atomic
from ...storage.records import encode
from ...storage.sheets import write_sheet
from ..key import Key, digest, read_record
from ..levels import SKILLS
from ..names import folded
from ..rendering import render
from .cautions import cautions_of
from .findings import evidence, findings_of, questions_of
from .marking import Marks
from .matching import Sent
from .program import Program

VERSION = 1
GRADED, UNGRADED = "graded", "could not grade"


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

    @property
    def status(self) -> str:
        return UNGRADED if self.score is None else GRADED

    @property
    def result(self) -> str:
        return UNGRADED if self.score is None else f"{self.score:g} / {self.out_of}"


def _inline(text: str) -> Markup:
    return Markup(inline(text).replace("**", ""))


def _html(block: Block) -> Markup:
    return Markup(as_html([block]))


def _page(name: str, **values: object) -> bytes:
    text = render(name, inline=_inline, html=_html, evidence=evidence, skills=SKILLS, **values)
    return text.encode(errors="replace")


class Reports:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._records = folder / ".records"
        self._all = {path.stem: _read(path) for path in sorted(self._records.glob("*.json"))}

    def record(
        self, sent: Sent, key: Key | None, program: Program | None, marks: Marks | None
    ) -> ScoreRow:
        name = sent.path.resolve().name.encode(errors="replace").decode()
        record = ScoreRow(
            key.candidate if key else sent.stem or name, name, digest(sorted(sent.files.values()))
        )
        notes = [*sent.notes, *(marks.notes if marks else [sent.problem])]
        record.notes = [note.encode(errors="replace").decode() for note in notes]
        if key:
            record.level, record.out_of = key.level, sum(key.points.values())
        if marks:
            record.score, record.scores = marks.score, marks.scores
        if sent.stem:
            self._add(sent.stem, record, key, marks, program.listing if program else [])
        else:
            self._store(_unmatched(sent.path), record)
        return record

    def forget_unmatched(self, path: Path) -> None:
        if self._all.pop(_unmatched(path), None):
            (self._records / f"{_unmatched(path)}.json").unlink()

    def _add(
        self,
        stem: str,
        record: ScoreRow,
        key: Key | None,
        marks: Marks | None,
        listing: list[tuple[str, str]],
    ) -> None:
        report, feedback = self.folder / f"{stem}.html", self.folder / "feedback" / f"{stem}.html"
        if before := self._all.get(stem):
            record.earlier = before.earlier
            is_other = before.fingerprint != record.fingerprint or record.score is None
            if before.score is not None and is_other:
                record.earlier = [*before.earlier, f"{before.result} ({before.submission})"]
                if report.exists():
                    back_up(report, self.folder / "earlier")
        values: dict[str, object] = {"record": record, "key": key, "marks": marks}
        if key and marks:
            findings = findings_of(marks, key)
            record.notes = cautions_of(findings, marks) + record.notes
            values |= {"findings": findings, "questions": questions_of(findings, marks, key)}
            write_atomic(feedback, _page("feedback.html", **values))
        else:
            feedback.unlink(missing_ok=True)  # It was about another submission.
        write_atomic(report, _page("report.html", listing=listing, **values))
        self._store(stem, record)

    def _store(self, name: str, record: ScoreRow) -> None:
        self._all[name] = record
        write_atomic(self._records / f"{name}.json", encode(record, VERSION, indent=1))

    def write_scores(self) -> Path:
        path, seal = self.folder / "scores.csv", self._records / "scores.sha256"
        if path.exists() and not (seal.exists() and seal.read_bytes() == _checksum(path)):
            back_up(path, self.folder / "earlier")  # Somebody has typed in it.
        records = sorted(self._all.values(), key=lambda r: (folded(r.candidate), r.candidate))
        heading = ["candidate", "status", "score", "out_of", "level", *SKILLS]
        rows: list[list[object]] = [[*heading, "submission", "notes", "earlier"]]
        for r in records:
            points = [_number(r.scores.get(skill)) for skill in SKILLS]
            words = [r.submission, " ".join(r.notes), "; ".join(r.earlier)]
            rows.append(
                [r.candidate, r.status, _number(r.score), r.out_of, r.level, *points, *words]
            )
        write_sheet(path, rows)
        write_atomic(seal, _checksum(path))
        return path


def _number(score: float | None) -> float | None:
    return int(score) if score is not None and score == int(score) else score


def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()


def _unmatched(path: Path) -> str:
    return f"={digest(str(path.resolve()))}"  # No candidate's file name starts like this.


def _read(path: Path) -> ScoreRow:
    return read_record(path, ScoreRow, VERSION, "Delete it, and grade that submission again.")
