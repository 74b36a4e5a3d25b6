"""Running a learner's code so that nothing it does by accident can take the kernel down."""

import builtins
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, NoReturn, TextIO

from .fault import AskedForInput, Fault, TookTooLong
from .message import ipython_shell
from .patching import patched
from .watchdog import Watchdog

SECONDS = 1.0
PRINT_LIMIT = 2000  # characters
RECURSION_LIMIT = 3000  # what a notebook usually has; far more can crash Python 3.11

# The guard replaces things that all threads share, so guarded calls take turns.
_turn = threading.RLock()


@dataclass(frozen=True)
class Outcome:
    value: Any
    fault: Fault | None
    printed: str


def run_guarded(action: Callable[[], Any], seconds: float = SECONDS) -> Outcome:
    """Call the action, and report what happened instead of raising."""
    output, watchdog = io.StringIO(), Watchdog(seconds)
    value = fault = None
    with (
        _turn,
        redirect_stdout(_Tap(output, sys.stdout)),
        redirect_stderr(_Tap(output, sys.stderr)),
        _harmless_builtins(),
    ):
        try:
            value = watchdog.run(action)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            fault = Fault.of(error, list(traceback.walk_tb(error.__traceback__)))
    if watchdog.stopped_at is not None:
        error_text = f"still running after {seconds:.2g} s"
        fault = Fault.of(TookTooLong(error_text), watchdog.stopped_at)
    return Outcome(None if fault else value, fault, output.getvalue())


def run_trusted(action: Callable[[], Any]) -> Outcome:
    """For the kit's own code: an error is reported in the same way, and nothing is restrained."""
    try:
        return Outcome(action(), None, "")
    except Exception as error:
        return Outcome(None, Fault.of(error, []), "")


class _Tap(io.StringIO):
    """Keeps the start of what this thread prints. A cell that runs meanwhile prints as usual."""

    def __init__(self, kept: io.StringIO, usual: TextIO) -> None:
        super().__init__()
        self._kept, self._usual, self._thread = kept, usual, threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._usual.write(text)
        room = PRINT_LIMIT - self._kept.tell()
        if room >= 0:
            self._kept.write(text if len(text) <= room else text[:room] + "\n[the rest is cut]")
        return len(text)


def _refuse_input(*_: object) -> NoReturn:
    raise AskedForInput("the code called input(), and nobody can type an answer here")


def _refuse_exit(*_: object) -> NoReturn:
    raise SystemExit("the code called exit()")


def _print_display(data: dict[str, Any], *_: object, **__: object) -> None:
    """`display()` in a loop would flood the browser, so it counts as printing."""
    print(data.get("text/plain", ""))


@contextmanager
def _harmless_builtins() -> Iterator[None]:
    exits = {"exit": _refuse_exit, "quit": _refuse_exit}
    # IPython keeps an `exit` of its own among the user's names, and it ends the kernel.
    main = vars(sys.modules["__main__"])
    kernel_exits = {n: f for n, f in exits.items() if "Autocall" in type(main.get(n)).__name__}
    shell = ipython_shell()
    limit, set_limit = sys.getrecursionlimit(), sys.setrecursionlimit
    set_limit(min(limit, RECURSION_LIMIT))
    try:
        with (
            patched(vars(builtins), {"input": _refuse_input, **exits}),
            patched(main, kernel_exits),
            patched(vars(shell.display_pub) if shell else {}, {"publish": _print_display}),
            patched(vars(sys), {"setrecursionlimit": lambda _: None}),
        ):
            yield
    finally:
        set_limit(limit)
