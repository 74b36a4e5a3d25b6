"""Taking out of a failed check all that is not the exercise's own.

A wrong answer can return anything, such as a path or a line of a file. This reads the failure as
text, so it serves for one that an earlier release stored too.
"""

import re
from dataclasses import replace

from ..checking.exercise import Exercise
from ..curriculum.course import Course
from .failure import STOPS, YOURS, Board, Failure
from .vocabulary import Vocabulary

_QUOTED = re.compile("`([^`]*)`")
_CUT = " ..."  # It ends a long value.
_LAST_WORD = re.compile(r"\\?\w*$")  # The cut may have left half of one.
_OTHER_VALUE = "(a value that is not shared)"
_OTHER_ERROR = "raises another error"


def screened(failure: Failure, course: Course) -> Failure:
    ours, label, theirs = failure.result.partition(YOURS)
    value = theirs.strip()
    cells = [text for board in failure.boards if not board.is_theirs for *_, text in board.cells]
    case = f"{failure.call}\n{ours}" if failure.call else ""
    vocabulary = Vocabulary.of(course, failure.exercise, case, cells)
    shown = _shown(value, vocabulary)
    # Whatever else the check made of a result may repeat it, also the part that was not shown.
    is_whole = shown == value and not value.endswith(_CUT)

    exercise, cause = course.exercises.get(failure.exercise), failure.cause
    if exercise is None or cause not in _own_sentences(exercise):
        cause = _sentence(cause, failure, course, vocabulary) if is_whole else ""
    if not failure.call:  # Then it is the check's summary, and not what was expected.
        ours = _sentence(ours, failure, course, vocabulary)

    boards = failure.boards
    is_seen = is_whole and not value.startswith("changes ")
    drawn = [board for board in boards if board.is_theirs]
    is_withheld = shown in (_OTHER_VALUE, _OTHER_ERROR)
    if is_withheld or not all(_is_plain_board(each, is_seen, vocabulary) for each in drawn):
        # The marks on the other board tell where theirs differs, so they go too.
        boards = tuple(replace(board, marked=()) for board in boards if not board.is_theirs)
    result = ours + label + theirs.replace(value, shown)
    return replace(failure, cause=cause, result=result, boards=boards)


def _own_sentences(exercise: Exercise) -> list[str]:
    return [each.message for each in exercise.mistakes] + [each.message for each in exercise.plans]


def _shown(value: str, vocabulary: Vocabulary) -> str:
    if value in STOPS.values():
        return value
    if value.startswith("raises "):
        return value if vocabulary.covers(value.removeprefix("raises ")) else _OTHER_ERROR
    if value.endswith(_CUT):
        value = _LAST_WORD.sub("", value.removesuffix(_CUT)) + _CUT
    return value if vocabulary.covers(value.removeprefix("changes ")) else _OTHER_VALUE


def _is_plain_board(board: Board, is_seen: bool, vocabulary: Vocabulary) -> bool:
    """If the whole result `is_seen` to be plain, a cell of one character is the lesson's sign."""
    places = [f"{row} {col}" for row, col, _ in board.cells]
    texts = [repr(text) for *_, text in board.cells if len(text) > 1 or not is_seen]
    return vocabulary.covers(" ".join([*places, *texts]))


def _sentence(text: str, failure: Failure, course: Course, vocabulary: Vocabulary) -> str:
    """An instructor's own scoring may put anything in its sentences, so each word is looked at."""
    lesson = course.lesson_of.get(failure.exercise)
    if lesson is None:
        is_scored = not failure.call
    else:
        is_scored = lesson.is_added and course.exercises[failure.exercise].score is not None
    if is_scored and not vocabulary.has_words(text):
        return ""
    return _without_their_code(text, vocabulary)


def _without_their_code(sentence: str, vocabulary: Vocabulary) -> str:
    """The checker puts whatever it takes from an answer in backticks. A name is only left out."""
    for code in _QUOTED.findall(sentence):
        if not vocabulary.has_words(code):
            if not code.isidentifier():
                return ""
            sentence = sentence.replace(f"`{code}`", "`…`")
    return sentence
