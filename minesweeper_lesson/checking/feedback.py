"""The evidence for a failure, as the learner reads it."""

from .exercise import Exercise, Raised, Trial
from .literal import brief
from .message import Block, Code, Pictures
from .picture import Cells, Picture

_LARGEST_PICTURE = 150  # cells


def evidence(exercise: Exercise, trial: Trial) -> list[Block]:
    blocks: list[Block] = ["The check ran this code. You can run it in a code cell of your own."]
    blocks.append(Code(trial.case.code))
    expected = trial.case.wanted or brief(trial.expected)
    if trial.fault:
        blocks += [Code(f"Expected: {expected}"), "Yours stopped here:", *trial.fault.blocks()]
    elif trial.changed and (trial.case.accepts or trial.actual == trial.expected):
        blocks.append(f"Afterwards, `{trial.changed[0]}` was no longer the same.")
    else:
        blocks.append(Code(f"Expected: {expected}\nYours:    {brief(trial.actual)}"))
    return [*blocks, *_pictures(exercise, trial), *printed_blocks(trial.printed)]


def printed_blocks(printed: str) -> list[Block]:
    return ["Your code printed:", Code(first_lines(printed))] if printed.strip() else []


def first_lines(text: str, most: int = 10) -> str:
    lines = text.splitlines()
    return "\n".join(lines[:most] + ["[the rest is cut]"] * (len(lines) > most))


def _pictures(exercise: Exercise, trial: Trial) -> list[Block]:
    if exercise.given_picture:
        board = Picture(exercise.given_picture(trial), "The board")
        return [Pictures([board]), *filter(None, [exercise.legend])]
    expected = _draw(exercise, trial, trial.expected)
    actual = None if trial.misshapen else _draw(exercise, trial, trial.actual)
    if expected and actual and expected != actual:
        differ = frozenset(c for c in {*expected, *actual} if expected.get(c) != actual.get(c))
        pair = [Picture(expected, "Expected", differ), Picture(actual, "Yours", differ)]
        return [Pictures(pair), f"[Brackets] mark the differences. {exercise.legend}".strip()]
    if expected or actual:
        picture = Picture(expected, "Expected") if expected else Picture(actual or {}, "Yours")
        return [Pictures([picture]), *filter(None, [exercise.legend])]
    return []


def _draw(exercise: Exercise, trial: Trial, result: object) -> Cells | None:
    if exercise.picture is None or result is None or isinstance(result, Raised):
        return None
    try:
        cells = exercise.picture(trial, result)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None  # This case, or this result, is not a board. The text above still shows it.
    fits = len(cells) <= _LARGEST_PICTURE and all(len(text) < 12 for text in cells.values())
    return cells if fits else None
