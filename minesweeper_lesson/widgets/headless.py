"""Widgets for a check: nothing reaches the browser, and their handlers' errors get out."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ipywidgets import CallbackDispatcher, Widget

from ..guard.budget import uncounted
from ..guard.patching import for_this_thread


def _nothing(*_: object, **__: object) -> None:
    pass


def _dispatch(dispatcher: CallbackDispatcher, *args: Any, **kwargs: Any) -> None:
    for callback in dispatcher.callbacks:
        callback(*args, **kwargs)


_STAND_INS = [
    (Widget, "open", _nothing),
    (Widget, "_send", _nothing),
    (Widget, "__init__", uncounted(Widget.__init__)),
    (Widget, "setup_instance", uncounted(Widget.setup_instance)),
    (CallbackDispatcher, "__call__", _dispatch),
]


@contextmanager
def headless() -> Iterator[None]:
    """Other threads may be serving a real board meanwhile, so they are left as they were."""
    with ExitStack() as stack:
        for owner, name, stand_in in _STAND_INS:
            usual = getattr(owner, name)
            stack.callback(setattr, owner, name, usual)
            setattr(owner, name, for_this_thread(stand_in, usual))
        yield
