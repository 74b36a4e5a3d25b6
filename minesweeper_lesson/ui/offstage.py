"""Widgets for a check: they never reach the browser, and their handlers' errors get out."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ipywidgets import CallbackDispatcher, Widget


@contextmanager
def offstage() -> Iterator[None]:
    """Other threads may be serving a real board meanwhile, so they are left as they were."""
    me = threading.get_ident()
    real_open, real_dispatch = Widget.open, CallbackDispatcher.__call__

    def open_comm(widget: Widget) -> None:
        if threading.get_ident() != me:
            real_open(widget)

    def dispatch(dispatcher: CallbackDispatcher, *args: Any, **kwargs: Any) -> None:
        if threading.get_ident() != me:
            real_dispatch(dispatcher, *args, **kwargs)
        else:
            for callback in dispatcher.callbacks:
                callback(*args, **kwargs)

    Widget.open, CallbackDispatcher.__call__ = open_comm, dispatch
    try:
        yield
    finally:
        Widget.open, CallbackDispatcher.__call__ = real_open, real_dispatch
