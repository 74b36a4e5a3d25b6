"""question(): take the learner's answer, and only then show what the rest of the cell does."""

import ast
import linecache
import sys
from difflib import get_close_matches
from typing import Any

from IPython.display import display

from ..curriculum.course import Course
from ..curriculum.naming import NoExercise
from ..curriculum.question import Question, code_after
from ..guard.shell import ipython_shell
from ..render.message import Message
from ..storage import StorageError
from ..widgets.choices import Poll
from . import session

_CHANGED = (
    "This code differs from the lesson's, so the question is not asked. Here is what it does."
)


def question(id: str) -> None:
    """Ask one of a lesson's questions. It is the first line of the code cell that it is about."""
    course, shell = session.course(), ipython_shell()
    asked, posed = _known(course, id), course.posed(id)
    cell = "".join(linecache.getlines(sys._getframe(1).f_code.co_filename))
    if posed.code and cell and not _is_same(code_after(cell), posed.code):
        Message("", [_CHANGED]).show()
        return
    poll = _poll(asked, posed.prompt)
    display(poll)
    if shell is not None:
        _hold_back_output(shell, poll)


def _known(course: Course, id: str) -> Question:
    if id not in course.questions:
        near = [
            f" Did you mean {each!r}?" for each in get_close_matches(str(id), course.questions, 1)
        ]
        raise NoExercise(
            " ".join([f"There is no question {id!r}.{''.join(near)}", *course.problems])
        )
    return course.questions[id]


def _is_same(code: str, other: str) -> bool:
    """Comments and blank lines do not change what code does."""
    shell = ipython_shell()
    texts = (shell.transform_cell(text) if shell else text for text in (code, other))
    try:
        return len({ast.dump(ast.parse(text)) for text in texts}) == 1
    except SyntaxError:
        return False


def _poll(asked: Question, prompt: str) -> Poll:
    def answer(choice: str) -> None:
        if not poll.choices.outcome:  # A second view of the same cell can still send one.
            first, notes = _keep(asked.id, choice)
            first = first if first in asked.choices else choice
            poll.settle(first, asked.right, _reply(asked, first, notes))

    poll = Poll(prompt, asked.choices, answer)
    if (earlier := _earlier(asked.id)) in asked.choices:
        poll.settle(earlier, asked.right, _reply(asked, earlier, []))
    return poll


def _reply(asked: Question, choice: str, notes: list[str]) -> Message:
    if choice == asked.right:
        return Message("Right", [asked.why, *notes], "good")
    if choice in asked.wrong:
        return Message("Not this one", [asked.wrong[choice], asked.why, *notes], "bad")
    return Message("", [asked.why, *notes])


def _earlier(id: str) -> str:
    workspace = session.current()
    try:
        return workspace.first_answers().get(id, "") if workspace else ""
    except StorageError:  # Answering will say what is wrong.
        return ""


def _keep(id: str, choice: str) -> tuple[str, list[str]]:
    """The first answer, and anything to tell. The solved edition asks every room afresh."""
    workspace = session.current()
    if workspace is None or workspace.is_solved:
        return choice, []
    try:
        first = workspace.keep_first_answer(id, choice)
    except StorageError as error:
        return choice, [f"Your answer was not saved. {error}"]
    return first, [*workspace.notices, *session.share()]


def _hold_back_output(shell: Any, poll: Poll) -> None:
    """Until the cell ends. Where widgets do not work, the output shows as it always does."""

    def release(outcome: Any) -> None:
        shell.events.unregister("post_run_cell", release)
        poll.result.__exit__(None, None, None)
        if outcome is not None and not outcome.success:
            poll.show_result()  # An error is no prediction's answer, and must not be hidden.

    poll.result.__enter__()
    shell.events.register("post_run_cell", release)
