"""One submission, loaded in a worker. A worker that had to be stopped is replaced."""

from typing import Any

from ..key import PRELUDE, TESTS, HiddenCase, Key, Section, edited
from .child import Child, Stopped, Workers
from .files import CannotGrade
from .program import Program, Statement

STOPS = {
    "time": "did not finish in time",
    "memory": "used more than 1 GB of memory",
    "output": "returned far too much data",
    "crash": "ended the Python process",
}
_START_SECONDS = 60
_WARY_AFTER = 3  # stops while loading. From then on, code that only tries things out is not run.
_MOST_STOPS = 8
_SLOWER = 3  # An import, or a whole run of pytest, gets this many times a case's time.

Reply = dict[str, Any]  # has "value", "raised" or "stopped"


class Session:
    def __init__(self, program: Program, key: Key, workers: Workers) -> None:
        self.skipped: dict[Statement, str] = {}
        self._fatal: set[Statement] = set()
        self._program, self._key, self._workers = program, key, workers
        self._child: Child | None = None
        self._lent: set[str] = set()
        self._is_used = self._has_threads = False

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child = None
        self._lent = set()
        self._is_used = self._has_threads = False

    def begin(self, part: Section) -> None:
        """A worker that has seen our version of a function is never asked to show its own."""
        if self._lent & set(part.subjects) or self._has_threads:
            self.close()

    def case(self, case: HiddenCase, lent: list[str], helpers: list[str]) -> Reply:
        names = [PRELUDE, *helpers] if lent else []  # What is lent may call any helper.
        source = "\n".join(self._key.reference[name] for name in names)
        return self._ask(1, names, "case", code=case.code, source=source, lent=lent)

    def tests(self, case: HiddenCase) -> Reply:
        names = [name for name in self._key.reference if name != TESTS]
        source = edited("\n\n".join(self._key.reference[name] for name in names), case.edits)
        return self._ask(_SLOWER, names, "tests", files=self._program.test_files, source=source)

    def _ask(self, times: int, shown: list[str], action: str, **arguments: object) -> Reply:
        while True:
            child, was_used = self._child or self._load(), self._is_used
            self._is_used = True
            self._lent |= set(shown)
            try:
                reply = child.ask(self._key.seconds * times, action, **arguments)
            except Stopped as stop:
                self.close()
                # An earlier case may have filled the memory, or left something to go off later.
                if was_used and str(stop) in ("memory", "crash"):
                    continue
                return {"stopped": str(stop)}
            self._has_threads = reply.pop("threads", 1) != 1
            return reply

    def _load(self) -> Child:
        while len(self._fatal) < _MOST_STOPS:
            child = self._start()
            if self._run_statements(child):
                return child
            self.close()
        raise CannotGrade(
            "Its top-level code hangs or crashes again and again. Remove that code from a copy, "
            "and grade the copy."
        )

    def _start(self) -> Child:
        program = self._program
        self._child = self._workers.start(program.files)
        arguments = {"units": program.units, "aliases": program.aliases, "names": self._key.names}
        try:
            self._child.ask(_START_SECONDS, "start", **arguments)
        except Stopped:
            raise CannotGrade(
                "The grader's own process did not start. Run `minesweeper-lesson doctor`."
            ) from None
        return self._child

    def _run_statements(self, child: Child) -> bool:
        """One that needs a name from a later cell is tried again after the others."""
        waiting = [s for s in self._program.statements if s not in self._fatal]
        if len(self._fatal) >= _WARY_AFTER:
            waiting = [statement for statement in waiting if not statement.is_trial]
        while waiting:
            early = []
            for statement in waiting:
                seconds = self._key.seconds * (_SLOWER if statement.is_import else 1)
                try:
                    reply = child.ask(seconds, "run", unit=statement.unit, index=statement.index)
                except Stopped as stop:
                    self.skipped[statement] = f"It {STOPS[str(stop)]}."
                    self._fatal.add(statement)
                    return False
                self.skipped.pop(statement, None)
                if reply.get("raised") not in (None, "NotImplementedError"):
                    self.skipped[statement] = str(reply.get("detail")).rpartition("\n")[2]
                if reply.get("raised") in ("NameError", "ImportError"):
                    early.append(statement)
            waiting = early if len(early) < len(waiting) else []
        return True
