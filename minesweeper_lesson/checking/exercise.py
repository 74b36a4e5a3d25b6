"""What defines an exercise, and what one run of one case leaves as evidence."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .case import Case
from .fault import Fault
from .picture import Cells

if TYPE_CHECKING:
    from .bench import Bench
    from .verdict import Verdict


class WrongShape(Exception):
    """Raised by a `tidy` function, with a mistake's name and message."""


@dataclass(frozen=True, eq=False)
class Raised:
    """An exception as a result. It equals an expected one if it is of that kind, or a subclass."""

    kind: type[BaseException]
    text: str = ""

    def __eq__(self, expected: object) -> bool:
        return isinstance(expected, Raised) and issubclass(self.kind, expected.kind)

    def __repr__(self) -> str:
        return f"raises {self.kind.__name__}"


@dataclass(frozen=True)
class Trial:
    """One case, run. The case's facts read as attributes: `trial.rows`."""

    case: Case
    expected: Any
    actual: Any  # tidied if that was possible; a Raised if there was a fault
    passed: bool
    fault: Fault | None = None
    printed: str = ""
    changed: tuple[str, ...] = ()
    misshapen: WrongShape | None = None

    def __getattr__(self, name: str) -> Any:
        if name not in self.case.facts:
            raise AttributeError(name)
        return self.case.facts[name]

    def raised(self, kind: type[BaseException], words: str = "") -> bool:
        fault = self.fault
        return fault is not None and issubclass(fault.kind, kind) and words in fault.text

    @property
    def extra(self) -> Any:
        return set(self.actual) - set(self.expected)

    @property
    def missing(self) -> Any:
        return set(self.expected) - set(self.actual)


@dataclass(frozen=True)
class Mistake:
    """A known mistake, recognised by behaviour in any of three ways.

    like: wrong functions. It fits if the answer does what one of them does, on every plain call.
    shows: a symptom. It fits if it holds for a failed trial.
    always: a symptom that must hold for every failed trial, of which there are `at_least`.
    errors: whether the symptoms look at trials that ended in an error, too.
    """

    name: str
    message: str
    like: Sequence[Callable[..., Any]] = ()
    shows: Callable[[Trial], object] | None = None
    always: Callable[[Trial], object] | None = None
    at_least: int = 1
    errors: bool = False


@dataclass(frozen=True, eq=False)
class Exercise:
    """One step of the course.

    reference: the function or class that the kit itself runs. It gives the exercise its name.
    make_cases: the cases, smallest first.
    tidy: turns a result into the form that is compared, or raises WrongShape.
    picture: draws a tidied result, given the trial.
    given_picture: draws the board that was passed in, where the result is no board.
    to_write: for a class, the methods that the starter leaves empty.
    stage: a context for running the cases.
    bug: for a bug hunt, a piece of the reference's text and what the starter has in its place.
    score: gives the verdict, where every case counts and not only the first that fails.
    """

    reference: Any
    make_cases: Callable[[], Iterable[Case]]
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    tidy: Callable[[Any], Any] = lambda value: value
    picture: Callable[[Trial, Any], Cells] | None = None
    given_picture: Callable[[Trial], Cells] | None = None
    legend: str = ""
    to_write: Sequence[str] = ()
    stage: Callable[[], AbstractContextManager[object]] = nullcontext
    bug: tuple[str, str] | None = None
    score: Callable[["Bench"], "Verdict"] | None = None

    @property
    def name(self) -> str:
        return str(self.reference.__name__)

    @cached_property
    def cases(self) -> list[Case]:
        return list(self.make_cases())
