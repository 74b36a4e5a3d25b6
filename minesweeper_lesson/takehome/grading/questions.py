"""What to ask in the talk: first about the largest faults, and then about lines that work."""

from ..key import TESTS, Key
from ..talk.lines import Definitions, Question, about_lines, quoted
from .findings import Finding

_ABOUT_FAULTS, _MOST = 3, 6


def questions_of(findings: list[Finding], definitions: Definitions, key: Key) -> list[Question]:
    written_first = sorted(findings, key=lambda finding: finding.mistake == "not-written")
    faults = [_about(finding, definitions, key) for finding in written_first[:_ABOUT_FAULTS]]
    return [*faults, *about_lines(definitions)][:_MOST]


def _about(finding: Finding, definitions: Definitions, key: Key) -> Question:
    check, why = finding.checks[0], f"{', '.join(finding.rules[:6])} failed"
    rule = f"Rule {check.case.rule} says: {key.rules[check.case.rule].text}"
    if finding.slip:
        change = finding.slip.changes[0]
        new = " ".join(line.strip() for line in change.new)
        mend = f"a change such as `{new}`" if new else "taking it out"
        if change.old:
            text = f"Our check “{check.case.title}” fails. What does this line do in that case?"
        else:
            text = f"Our check “{check.case.title}” fails. What is missing at this place?"
        more = " The finding shows the rest of the change." * (len(finding.slip.changes) > 1)
        answer = f"They trace it to the wrong result, and arrive at {mend}.{more} {rule}"
        return Question(text, answer, change.place, "".join(change.old[:1]).strip(), why)
    if check.part.name == TESTS:
        answer = "A small board, one rule, and a value that a game which breaks it would not give."
        return Question(finding.question, answer, why=why)
    found = definitions.get(check.part.subjects[0])
    if finding.mistake == "not-written":
        answer = f"A plan in steps, with a small case to try first. {rule}"
    else:
        answer = f"They find the fault by tracing a small case. {finding.message} {rule}"
    place, line = quoted(*found) if found else ("", "")
    return Question(finding.question, answer, place, line, why)
