"""The page that compares all candidates, with and without their names."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from ...storage import explained, write_atomic
from ...storage.files import check_writable
from ...storage.foreign import OUR_PAGE, refuse_foreign
from ...storage.locks import locked
from ..levels import POINTS, SKILLS
from ..names import free_stem
from ..rendering import render
from ..rows import BLIND, RECORDS, SCORING
from ..rubric import MARKS, rubric_for
from .entries import Entry, entries_in, hider_for, nameless
from .sheet import OTHER_DIR, PLAYABLE, Scores

BLIND_PAGE = f"{BLIND}/compare.html"
_SCRIPT = Path(__file__).parents[1] / "templates" / "compare.js"


@dataclass(frozen=True)
class _Table:
    """Only those whose scores can be compared share one."""

    level: str  # empty for those with no score
    scoring: int
    entries: list[Entry]

    @property
    def is_old(self) -> bool:
        return self.scoring < SCORING

    @property
    def skills(self) -> list[str]:
        return [skill for skill in SKILLS if any(skill in e.row.scores for e in self.entries)]


def page_name(entries: list[Entry]) -> str:
    return _page_name([entry.stem for entry in entries])


def _page_name(stems: list[str]) -> str:
    return free_stem("compare", stems) + ".html"


def keep_other_files(root: Path, stems: list[str]) -> None:
    """`reports` is a common name, so with --dir . it may be a folder of the user's own."""
    for name in (_page_name(stems), BLIND_PAGE):
        refuse_foreign(root / "reports" / name, OUR_PAGE, OTHER_DIR)
    Scores(root).keep_other_file()


def publish(root: Path) -> None:
    """Write everything that is made from the records and the marks."""
    reports = root / "reports"
    check_writable(reports / RECORDS)
    with locked(reports / RECORDS / ".lock", for_ever=True):
        entries = entries_in(root)
        keep_other_files(root, [entry.stem for entry in entries])
        _write_blind_reports(root, entries)
        write_atomic(reports / page_name(entries), page(root, entries))
        write_atomic(reports / BLIND_PAGE, page(root, entries, is_blind=True))
        Scores(root).write(entries)  # Last, because a spreadsheet may be holding it.


def _write_blind_reports(root: Path, entries: list[Entry]) -> None:
    hider = hider_for(root, entries)
    for entry in entries:
        report = root / "reports" / f"{entry.stem}.html"
        copy = root / "reports" / BLIND / f"{entry.alias}.html"
        with explained(f"read {report} and its blind copy"):
            is_current = copy.exists() and copy.read_bytes().endswith(hider.stamp.encode())
            if is_current or not report.exists():
                continue
            text = report.read_text(encoding="utf-8", errors="replace")
        write_atomic(copy, hider.page(text, entry.label, entry.files).encode())


def page(root: Path, entries: list[Entry], is_blind: bool = False, is_live: bool = False) -> bytes:
    """Only a page that `takehome compare` serves can save, so only that one takes entries."""
    script = _SCRIPT.read_text(encoding="utf-8")
    text = render(
        "compare.html",
        tables=_tables(nameless(entries, hider_for(root, entries)) if is_blind else entries),
        other_page=f"../{page_name(entries)}" if is_blind else BLIND_PAGE,
        is_blind=is_blind,
        is_live=is_live,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        skills=SKILLS,
        playable=PLAYABLE,
        rubric_for=rubric_for,
        scale=MARKS,
    )
    return text.encode(errors="replace")


def _tables(entries: list[Entry]) -> list[_Table]:
    groups: dict[tuple[str, int], list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: -(entry.row.score or 0)):
        row = entry.row
        kind = ("", SCORING) if row.score is None else (row.level, row.scoring)
        groups.setdefault(kind, []).append(entry)
    order = {level: place for place, level in enumerate(POINTS)}
    tables = [_Table(*kind, members) for kind, members in groups.items()]
    return sorted(tables, key=lambda t: (not t.level, -t.scoring, order.get(t.level, len(order))))
