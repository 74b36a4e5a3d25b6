"""Showing a game that a learner wrote, and saying truly whose code it runs."""

import sys
from collections.abc import Callable
from typing import Any

from ..checking.judge import is_starter
from ..checking.source import is_ready_made, source_of
from ..checking.verdict import FAILED, Verdict
from ..curriculum.judging import judge_in_course
from ..engine.classic import Game
from ..render.message import Message
from ..render.verdict import message_of
from ..widgets.frame import Frame, Guarded
from ..workspace import module
from . import session

_BOARD = "Board"


def show_board(board_class: Any, make_game: Callable[[], Game]) -> Frame:
    """Make `board_class(make_game)` and show it, with what ipywidgets alone cannot give it."""
    frame, theirs = Frame(board_class, make_game), sys._getframe(1).f_globals.get(_BOARD)
    workspace = session.current()
    if workspace and getattr(board_class, "__module__", "") == module.NAME:
        saved = "".join(part.source for part in workspace.record(_BOARD).answer[-1:])
        failure = _failure_of(theirs, saved)
        if failure:
            frame.offer(lambda: Frame(theirs, make_game), message_of(failure))
        if failure or not saved:
            frame.put_above(_whose(bool(saved), bool(failure)))
    return frame


def show_game(name: str, *args: Any) -> Guarded | Message:
    """Call the function of this name, and show the widget that it gives, with its errors below."""
    function = sys._getframe(1).f_globals.get(name)
    if not callable(function):
        return Message("Nothing to play yet", [f"Write `{name}`, then run this again."]).show()
    guarded = Guarded()
    guarded.hold(lambda: function(*args))
    return guarded


def _failure_of(theirs: Any, saved: str) -> Verdict | None:
    """The verdict on the class that the notebook has now, if that is begun and fails."""
    course = session.course()
    exercise = course.exercises[_BOARD]
    if not isinstance(theirs, type) or is_ready_made(theirs) or is_starter(exercise, theirs):
        return None
    if saved and source_of(theirs) == saved:
        return None
    verdict = judge_in_course(course, exercise, theirs)[0]
    return verdict if verdict.status == FAILED else None


def _whose(is_saved: bool, fails: bool) -> Message:
    title = (
        "This is your last `Board` that passed, not the one above."
        if is_saved
        else "This is the kit's `Board`, not yours."
    )
    why = "Yours fails its check now." if fails else "Yours takes its place once it has passed."
    return Message(title, [why], "bad" if fails else "note")
