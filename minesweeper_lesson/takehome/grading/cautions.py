"""What a total hides. A fault is counted once, so a game that cannot be played can score well."""

from .findings import Finding
from .marking import Marks

_USUAL_RULES = {
    "standard-neighbors": "neighbors",
    "standard-shape": "neighbors",
    "no-wrapping": "edges",
    "only-the-click-is-safe": "first click",
    "one-life": "lives",
    "starts-with-one-life": "lives",
    "standard-win-rule": "win",
}


def cautions_of(findings: list[Finding], marks: Marks) -> list[str]:
    """A few lines to show beside the score."""
    usual = [_USUAL_RULES[f.mistake] for f in findings if f.mistake in _USUAL_RULES]
    slow = [f.subject for f in findings if f.mistake == "too-slow-or-endless"]
    unwritten = {f.subject for f in findings if f.mistake == "not-written"}
    lent = [f"`{name}`" for check in marks.checks for name in check.lent]
    lent = [name for name in lent if name not in unwritten]
    said = [
        (usual, "It keeps the usual Minesweeper's rule, and not this task's, for: {}."),
        (slow, "It hangs or is far too slow in: {}."),
        (lent, "As submitted, its game relies on faulty code: {}. Callers were scored with ours."),
    ]
    return [text.format(", ".join(dict.fromkeys(names))) for names, text in said if names]
