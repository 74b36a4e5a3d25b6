"""Hints about one failed check. They use only what its verdict has observed."""

from ..checking.literal import brief
from ..checking.verdict import Verdict
from ..guard.fault import Place, TookTooLong
from .message import Block, Code


def nudges(verdict: Verdict, count: int) -> list[Block]:
    """A question first. With a `count` above 1, also how near a repair is, if one was found."""
    if not verdict.case:  # The verdict's own words are all that is known.
        return [text for text in [verdict.cause or verdict.summary] if text]
    blocks: list[Block] = ["Your last check failed on this case:", Code(verdict.case)]
    blocks.append(" ".join(filter(None, [_about_result(verdict), _about_line(verdict)])))
    if count > 1 and verdict.proven:
        where = f" The change {verdict.change}." * bool(verdict.change)
        blocks.append(f"Your plan works, so keep it. The check found a small repair.{where}")
    elif count > 1 and verdict.change:
        blocks.append(f"One change makes this case pass, but not all. It {verdict.change}.")
    elif count > 1 and verdict.replay:
        blocks.append(f"To follow that case, run `check({verdict.exercise}).step_through()`.")
    return blocks


def _about_result(verdict: Verdict) -> str:
    fault = verdict.fault
    if fault and issubclass(fault.kind, TookTooLong | RecursionError):
        return "Your code was stopped before it ended. What is meant to bring it to an end?"
    if fault and fault.places:
        return f"It stopped at {_line(fault.places[-1])}. What does each name there hold by then?"
    if fault:
        return "It stopped with an error. What does this case need from your code?"
    if verdict.changed:
        return f"Your code changed `{verdict.changed}`. Which line writes to it?"
    if verdict.actual is None and verdict.expected is not None:
        return "The result was `None`. Where should it have come from?"
    expected, actual = _items(verdict.expected), _items(verdict.actual)
    if expected is not None and actual is not None and expected != actual:
        if missing := [item for item in expected if item not in actual]:
            return f"`{brief(missing[0])}` is missing. What was meant to put it in?"
        if extra := [item for item in actual if item not in expected]:
            return f"`{brief(extra[0])}` does not belong. What was meant to keep it out?"
    return "Work it out on paper, then follow your code. Where do you first differ?"


def _about_line(verdict: Verdict) -> str:
    stop = verdict.fault.places[-1] if verdict.fault and verdict.fault.places else None
    if not verdict.place or (stop and stop.text == verdict.place.text):
        return ""
    return f"What should happen at {_line(verdict.place)}?"


def _line(place: Place) -> str:
    return f"line {place.number}" + f", `{place.text.replace('`', chr(39))}`" * bool(place.text)


def _items(result: object) -> list[object] | None:
    """Of a set, or of a list of cells. In other lists, an item's place is what matters."""
    if isinstance(result, list) and all(isinstance(item, tuple) for item in result):
        return result
    return sorted(result, key=repr) if isinstance(result, set | frozenset) else None
