"""The reports folder. Each result is also kept as a record, so that later batches add to it."""

from pathlib import Path

from markupsafe import Markup

from ...render.message import Block, as_html, inline
from ...storage import back_up, write_atomic
from ..comparing.sheet import write_scores
from ..key import Key, digest
from ..levels import SKILLS
from ..rendering import render
from ..rows import RECORDS, SCORING, ScoreRow, read_rows, unmatched_stem, write_row
from .cautions import cautions_of
from .findings import evidence, findings_of, questions_of
from .marking import Marks
from .matching import Sent
from .program import Program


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
        self._all = read_rows(folder)

    def record(
        self, sent: Sent, key: Key | None, program: Program | None, marks: Marks | None
    ) -> ScoreRow:
        name = sent.path.resolve().name.encode(errors="replace").decode()
        record = ScoreRow(
            key.candidate if key else sent.stem or name, name, digest(sorted(sent.files.values()))
        )
        record.scoring = SCORING
        notes = [*sent.notes, *(marks.notes if marks else [sent.problem])]
        record.notes = [note.encode(errors="replace").decode() for note in notes]
        if key:
            record.level, record.out_of = key.level, sum(key.points.values())
            record.points = key.points
        if marks:
            record.score, record.scores = marks.score, marks.scores
        if sent.stem:
            self._add(sent.stem, record, key, marks, program.listing if program else [])
        else:
            self._store(unmatched_stem(sent.path), record)
        return record

    def forget_unmatched(self, path: Path) -> None:
        if self._all.pop(unmatched_stem(path), None):
            (self.folder / RECORDS / f"{unmatched_stem(path)}.json").unlink()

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
            if before.score is not None and (is_other or before.is_old):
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
        write_row(self.folder, name, record)

    def write_scores(self) -> None:
        write_scores(self.folder, list(self._all.values()))
