"""The reports folder. Each result is also kept as a record, so that later batches add to it."""

from pathlib import Path

from markupsafe import Markup

from ...render.message import Block, as_html
from ...storage import back_up, write_atomic
from ...storage.files import remove_file
from ...storage.foreign import OUR_PAGE, refuse_foreign
from ..comparing.copies import phrases_of
from ..comparing.sheet import OTHER_DIR
from ..key import Key, digest
from ..levels import SKILLS
from ..reading.matching import Sent
from ..reading.program import Program
from ..rendering import render
from ..rows import (
    BLIND,
    GRADED,
    RECORDS,
    SCORING,
    ScoreRow,
    alias_of,
    read_rows,
    unmatched_stem,
    write_row,
)
from ..rubric import rubric_for
from ..talk.change import TEST_FILE, change_for
from .evidence import evidence, seen_in_play
from .findings import findings_of, main_finding
from .marking import Marks
from .questions import questions_of


def _html(block: Block) -> Markup:
    return Markup(as_html([block]))


def _page(name: str, **values: object) -> bytes:
    drawing = {"html": _html, "evidence": evidence, "seen_in_play": seen_in_play}
    text = render(name, skills=SKILLS, rubric_for=rubric_for, **drawing, **values)
    return text.encode(errors="replace")


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _fingerprint(sent: Sent) -> str:
    return digest(sorted(sent.files.values()))


def _row(sent: Sent, key: Key | None, program: Program | None, marks: Marks | None) -> ScoreRow:
    name = _storable(sent.path.resolve().name)
    candidate = key.candidate if key else sent.stem or name
    row = ScoreRow(candidate, name, _fingerprint(sent), scoring=SCORING)
    row.notes = [*map(_storable, [*sent.notes, *(marks.notes if marks else [sent.problem])])]
    row.files = [_storable(file.rpartition("/")[2]) for file in sent.files]
    if key:
        row.level, row.out_of, row.points = key.level, sum(key.points.values()), key.points
    if marks and program:
        row.score, row.scores, row.playable = marks.score, marks.scores, marks.play.playable
        row.finding = _storable(main_finding(marks))
        row.phrases = phrases_of([node for _, node in program.definitions.values()], program.given)
    return row


def stem_of(sent: Sent) -> str:
    return sent.stem or unmatched_stem(sent.path)


class Reports:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._all = read_rows(folder)

    def keep_other_files(self, stem: str) -> None:
        for name in (f"{stem}.html", f"feedback/{stem}.html", f"{BLIND}/{alias_of(stem)}.html"):
            refuse_foreign(self.folder / name, OUR_PAGE, OTHER_DIR)
        refuse_foreign(self.folder / "talk" / stem / TEST_FILE, b"pytest test_change.py", OTHER_DIR)

    def record(
        self, sent: Sent, key: Key | None, program: Program | None, marks: Marks | None
    ) -> ScoreRow:
        row = _row(sent, key, program, marks)
        if sent.stem:
            self._keep_earlier(sent.stem, row)
            self._write_pages(sent.stem, row, key, program, marks)
        stem = stem_of(sent)
        self._all[stem] = row
        write_row(self.folder, stem, row)
        return row

    def score_of(self, sent: Sent) -> ScoreRow | None:
        """The row of this very submission, if it has a score that still counts."""
        row = self._all.get(sent.stem)
        if row and row.status == GRADED and row.fingerprint == _fingerprint(sent):
            return row
        return None

    def forget_unmatched(self, path: Path) -> None:
        if self._all.pop(unmatched_stem(path), None):
            remove_file(self.folder / RECORDS / f"{unmatched_stem(path)}.json")

    def _keep_earlier(self, stem: str, row: ScoreRow) -> None:
        if before := self._all.get(stem):
            row.earlier = before.earlier
            is_other = before.fingerprint != row.fingerprint or row.score is None
            if before.score is not None and (is_other or before.is_old):
                row.earlier = [*before.earlier, f"{before.result} ({before.submission})"]
                if (report := self.folder / f"{stem}.html").exists():
                    back_up(report, self.folder / "earlier")

    def _write_pages(
        self,
        stem: str,
        row: ScoreRow,
        key: Key | None,
        program: Program | None,
        marks: Marks | None,
    ) -> None:
        feedback = self.folder / "feedback" / f"{stem}.html"
        tests = self.folder / "talk" / stem / TEST_FILE
        values: dict[str, object] = {"record": row, "key": key, "marks": marks}
        if key and marks and program:
            findings, change = findings_of(marks), change_for(key, marks.play.playable)
            values |= {"findings": findings}
            write_atomic(feedback, _page("feedback.html", **values))
            write_atomic(tests, change.tests.encode())
            values |= {"questions": questions_of(findings, program.definitions, key)}
            values |= {"change": change, "tests": tests.relative_to(self.folder).as_posix()}
        else:
            remove_file(feedback)  # It was about another submission.
        write_atomic(self.folder / f"{stem}.html", _page("report.html", program=program, **values))
        remove_file(self.folder / BLIND / f"{alias_of(stem)}.html")  # It is made anew.
