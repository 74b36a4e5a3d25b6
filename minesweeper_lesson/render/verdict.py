"""The one way to draw a verdict: in a notebook, in the class view and in a take-home report."""

from ..checking.literal import brief
from ..checking.verdict import FAILED, NOT_ATTEMPTED, PASSED, Cells, Verdict
from .message import Block, Code, Message, Pictures, Table
from .picture import Picture

_LARGEST_BOARD = 300  # rows times columns
_TONES = {PASSED: "good", FAILED: "bad", NOT_ATTEMPTED: "note"}


def message_of(verdict: Verdict) -> Message:
    blocks: list[Block] = [verdict.summary] if verdict.summary else []
    blocks += [Table(verdict.table)] if verdict.table else []
    blocks += ["The check ran this code:"] if verdict.case else []
    blocks += [*evidence(verdict), *explanation(verdict), *verdict.notes]
    return Message(f"{verdict.exercise}: {verdict.status}", blocks, _TONES[verdict.status])


def evidence(verdict: Verdict, theirs: str = "Yours") -> list[Block]:
    """What happened: the case, both results, the boards and what was printed."""
    blocks: list[Block] = [Code(verdict.case)] if verdict.case else []
    if verdict.changed and not verdict.fault:
        blocks.append(f"Afterwards, `{verdict.changed}` was no longer the same.")
    elif results := results_of(verdict, theirs):
        blocks.append(Code(results))
    if verdict.fault:
        blocks += ["Yours stopped here:", Code(str(verdict.fault))]
    if pictures := pictures_of(verdict, theirs):
        differ = "[Brackets] mark the differences." if pictures[-1].marked else ""
        blocks += [Pictures(pictures), *filter(None, [f"{differ} {verdict.legend}".strip()])]
    return [*blocks, *printed_blocks(verdict.printed)]


def explanation(verdict: Verdict) -> list[Block]:
    cause = verdict.cause and f"{'Cause' if verdict.proven else 'Likely cause'}: {verdict.cause}"
    return [text for text in (verdict.symptom, cause) if text]


def results_of(verdict: Verdict, theirs: str = "Yours") -> str:
    if verdict.expected is None and verdict.actual is None:
        return ""
    expected = f"Expected: {brief(verdict.expected)}"
    return expected if verdict.fault else f"{expected}\n{theirs + ':':10}{brief(verdict.actual)}"


def pictures_of(verdict: Verdict, theirs: str = "Yours") -> list[Picture]:
    """The given board, then the expected one beside the answer's, with the differences marked."""
    boards = verdict.given_board, verdict.expected_board, verdict.actual_board
    given, expected, actual = (board if board and _fits(board) else None for board in boards)
    pictures = [Picture(given, "The board")] if given else []
    if expected and actual and expected != actual:
        differ = frozenset(c for c in {*expected, *actual} if expected.get(c) != actual.get(c))
        return [*pictures, Picture(expected, "Expected", differ), Picture(actual, theirs, differ)]
    if expected or actual:
        pictures.append(
            Picture(expected, "Expected") if expected else Picture(actual or {}, theirs)
        )
    return pictures


def _fits(board: Cells) -> bool:
    if not all(type(cell) is tuple and [*map(type, cell)] == [int, int] for cell in board):
        return False  # A wrong answer can have cells that are on no board.
    size = len({row for row, _ in board}) * len({col for _, col in board})
    return size <= _LARGEST_BOARD and all(len(text) < 12 for text in board.values())


def printed_blocks(printed: str) -> list[Block]:
    return ["Your code printed:", Code(first_lines(printed))] if printed.strip() else []


def first_lines(text: str, most: int = 10) -> str:
    lines = text.splitlines()
    return "\n".join(lines[:most] + ["[the rest is cut]"] * (len(lines) > most))
