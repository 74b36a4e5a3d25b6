"""Scoring a learner's test: it must pass a right engine, and fail each one with a planted bug."""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..checking.bench import Bench
from ..checking.case import Case, script
from ..checking.errors import BROAD, SURE, explain_error
from ..checking.exercise import Exercise, Mistake, Raised, Trial
from ..checking.feedback import first_lines
from ..checking.general import runs_away
from ..checking.message import Block, Code, Pictures, Table
from ..checking.picture import Picture, cells_of
from ..checking.source import functions_of, globals_used, instructions
from ..checking.verdict import FAILED, PASSED, Verdict
from ..engine import rule_tests
from ._bugs import BUGS

_LARGEST_PICTURE = 150  # cells

_WRONG_TEST = Mistake(
    "fails-right-engine",
    "This engine has no bug, so the test expects something that the rules do not say. Compare the "
    "line above with the game as it was. A view is a list of strings, one for each row.",
)
_BAD_CALL = Mistake(
    "engine-refuses",
    "The engine refused this line, and its message says why. A test needs a board that can exist, "
    "and cells that are on it.",
)
_OTHER_ENGINE = Mistake(
    "engine-not-used",
    "The test makes no game from the class that is passed in, so it never meets a bug. Use the "
    "parameter `Game`, not `my.Game`. A helper function needs it passed on.",
)
_NO_ASSERT = Mistake(
    "reports-without-assert",
    "On an engine with a bug your test prints or returns something else, but it does not fail. "
    "Only an error counts. Which keyword raises one when a comparison is false?",
)


_NOTHING_ASSERTED = Mistake(
    "nothing-asserted",
    "No line of this test can fail. A comparison alone gives `True` or `False`, and Python goes "
    "on either way. Which keyword belongs in front of it?",
)


@contextmanager
def _same_luck() -> Iterator[None]:
    """A test that clicks at random must get the same score each time."""
    before = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(before)


def _cases(name: str) -> Iterator[Case]:
    def run_on(bug: int | None) -> str:
        tools = "from minesweeper_lesson.exercises.engines import engine"
        return f"{tools}\n{name}(engine({name!r}, {bug}, State))"

    yield script("right", run_on(None), accepts=lambda result: not isinstance(result, Raised))
    for bug in range(len(BUGS[name])):
        yield script("planted", run_on(bug), accepts=lambda result: isinstance(result, Raised))


def _run_watched(bench: Bench, case: Case) -> tuple[Trial, list[Any]]:
    """The trial, and the games that the test made from its engine, in order."""
    games: list[Any] = []

    def watched(engine: Any) -> Any:
        start = engine.__init__

        def note(game: Any, *args: Any, **options: Any) -> None:
            start(game, *args, **options)
            games[:] = [*games[-1:], game]

        engine.__init__ = note
        return bench.subject(engine)

    return bench.run(case, watched), games


def _score(bench: Bench) -> Verdict:
    name, (first, *planted) = bench.exercise.name, bench.exercise.cases
    right, games = _run_watched(bench, first)
    if not right.passed:
        return _fails_right_engine(bench, right, games)
    trials = [bench.run(case) for case in planted]
    results = list(zip(BUGS[name], trials, strict=True))
    missed = [bug for bug, trial in results if not trial.passed]
    rows = [
        [f"Rule {bug.rule}", *(["✓ caught", bug.story] if trial.passed else ["not caught", ""])]
        for bug, trial in results
    ]
    score = f"Score: {len(trials) - len(missed)} of {len(trials)} planted bugs caught."
    blocks: list[Block] = [f"{score} Your test passes the right engine.", Table(rows)]
    if right.printed.strip():
        blocks += ["On the right engine, your code printed:", Code(first_lines(right.printed))]
    if not missed:
        return Verdict(name, PASSED, blocks)
    gap = Mistake("bugs-escape", f"A bug in rule {missed[0].rule} gets past. {missed[0].nudge}")
    if len(missed) == len(trials):
        if any(_report(trial) != _report(right) for trial in trials):
            gap = _NO_ASSERT
        elif not _can_raise(bench):
            gap = _NOTHING_ASSERTED
    return Verdict(name, FAILED, blocks, gap if games else _OTHER_ENGINE)


def _can_raise(bench: Bench) -> bool:
    called = [bench.namespace.get(name) for name in globals_used(bench.subject)]
    functions = [f for each in [bench.subject, *called] for f in functions_of(each)]
    return any("RAISE" in step.opname for f in functions for step in instructions(f.__code__))


def _report(trial: Trial) -> tuple[str, object]:
    return trial.printed, trial.actual if isinstance(trial.actual, bool | str) else None


def _fails_right_engine(bench: Bench, trial: Trial, games: list[Any]) -> Verdict:
    assert trial.fault
    blocks: list[Block] = [
        "No score yet. A test must first pass the right engine, and yours stopped here:",
        *trial.fault.blocks(),
        *(_last_game(games[-1]) if games and trial.raised(AssertionError) else []),
    ]
    if trial.printed.strip():
        blocks += ["Your code printed:", Code(first_lines(trial.printed))]
    refusals = ["is off the board", "must be 0 to", "only '*' and '.'", "but the first row has"]
    cause = (
        (_WRONG_TEST if trial.raised(AssertionError) else None)
        or (_BAD_CALL if any(words in trial.fault.text for words in refusals) else None)
        or explain_error(trial.fault, SURE + BROAD)
        or runs_away(bench, [trial])
    )
    return Verdict(bench.exercise.name, FAILED, blocks, cause)


def _last_game(game: Any) -> list[Block]:
    with suppress(Exception):  # The test may have assigned to the game's attributes.
        if game.rows * game.cols <= _LARGEST_PICTURE:
            facts = [f"view() is {game.view()}", f"state is State.{game.state.name}"]
            return [
                "At that moment, the newest game was like this:",
                Pictures([Picture(cells_of(game.view()))]),
                Code("\n".join([*facts, f"mines_left is {game.mines_left}"])),
            ]
    return []


TEST_MARKS = Exercise(
    rule_tests.test_marks,
    lambda: _cases("test_marks"),
    stage=_same_luck,
    score=_score,
    mistakes=[],
    hints=[
        'Start with `game = Game.from_layout([".*."])`. Make one move, then `assert` what the '
        "view and the counter must be. Run the check after each rule that you add.",
        "For rules 1 and 2, mark the same cell three times. After each mark, assert both "
        "`game.view()` and `game.mines_left`.",
        "For rule 3, flag a cell and reveal it. For rule 4, reveal (0, 0), mark it once, and "
        "assert that `game.mines_left` is still 1.",
    ],
)

TEST_MOVES = Exercise(
    rule_tests.test_moves,
    lambda: _cases("test_moves"),
    stage=_same_luck,
    score=_score,
    mistakes=[],
    hints=[
        "Take one rule at a time, with a new tiny game for each. Assert the whole view and the "
        "state after every move. The check says which rule to look at next.",
        'The board `["*.*."]` can test five rules. It has a 2, and after a click on that, one '
        'safe cell is left. For the flood, take a long row such as `["*....."]`, and flag a cell.',
        "For the first click, loop over ten seeds. `Game(3, 3, 8, seed=seed)` has one safe cell, "
        "so its first reveal must always win.",
    ],
)
