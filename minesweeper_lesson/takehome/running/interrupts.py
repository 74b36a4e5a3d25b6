"""Ending a batch in good order when the terminal closes, or the system asks."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = [s for s in signal.Signals if s.name in ("SIGHUP", "SIGTERM", "SIGBREAK")]


@contextmanager
def exit_deferred(cancel: Callable[[], None]) -> Iterator[None]:
    """A signal that would end this process calls `cancel`, and ends it only after the block."""
    received: list[int] = []

    def note(number: int, _: object) -> None:
        received.append(number)
        cancel()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for ending in _ENDINGS:
                if signal.getsignal(ending) == signal.SIG_DFL:  # Under nohup it is not.
                    stack.callback(signal.signal, ending, signal.signal(ending, note))
        try:
            yield
        finally:
            if received:
                raise SystemExit(128 + received[0])
