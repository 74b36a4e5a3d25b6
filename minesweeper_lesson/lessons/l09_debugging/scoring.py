"""Scoring a learner's test: it must pass a right engine, and fail each one with a planted bug."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, script
from ...checking.causes.errors import explain_error
from ...checking.judge import replayer
from ...checking.literal import brief
from ...checking.runner import Runner
from ...checking.source import functions_of, globals_used, instructions
from ...checking.verdict import FAILED, PASSED, Cause, Raised, Verdict
from ...render.picture import cells_of
from . import rule_tests
from .planted_bugs import BUGS

_WRONG_TEST = Mistake(
    "fails-right-engine",
    "This engine has no bug, so the test expects something that the rules do not say.",
)
_BAD_CALL = Mistake(
    "engine-refuses",
    "The engine refused a call. A test needs a board that can exist, and cells that are on it.",
)
_OTHER_ENGINE = Mistake(
    "engine-not-used",
    "The test makes no game from the class passed in as `Game`, so it never meets a bug.",
)
_NO_ASSERT = Mistake(
    "reports-without-assert",
    "On a bug, your test prints or returns something else, but does not fail. "
    "Only an error counts.",
)
_NOTHING_ASSERTED = Mistake(
    "nothing-asserted",
    "The test has no `assert` of its own. Only an error counts as catching a bug.",
)


def _cases(name: str) -> Iterator[Case]:
    def run_on(bug: int | None) -> str:
        tools = "from minesweeper_lesson.lessons.l09_debugging.engines import engine"
        return f"{tools}\n{name}(engine({name!r}, {bug}, State))"

    yield script("right", run_on(None), accepts=lambda result: not isinstance(result, Raised))
    for bug in range(len(BUGS[name])):
        yield script("planted", run_on(bug), accepts=lambda result: isinstance(result, Raised))


def _run_watched(runner: Runner, case: Case) -> tuple[Trial, list[Any]]:
    """The trial, and the games that the test made from its engine, in order."""
    games: list[Any] = []

    def watched(engine: Any) -> Any:
        start = engine.__init__

        def note(game: Any, *args: Any, **options: Any) -> None:
            start(game, *args, **options)
            games[:] = [*games[-1:], game]

        engine.__init__ = note
        return runner.subject(engine)

    return runner.run(case, watched), games


def _score(runner: Runner) -> Verdict:
    name, (first, *planted) = runner.exercise.name, runner.exercise.cases
    right, games = _run_watched(runner, first)
    if not right.passed:
        return _fails_right_engine(runner, right, games)
    trials = [runner.run(case) for case in planted]
    results = list(zip(BUGS[name], trials, strict=True))
    missed = [bug for bug, trial in results if not trial.passed]
    rows = [
        [f"Rule {bug.rule}", *(["✓ caught", bug.story] if trial.passed else ["not caught", ""])]
        for bug, trial in results
    ]
    score = f"Score: {len(trials) - len(missed)} of {len(trials)} planted bugs caught."
    summary, status = f"{score} Your test passes the right engine.", FAILED if missed else PASSED
    verdict = Verdict(name, status, summary, rows, printed=right.printed)
    if not missed:
        return verdict
    verdict.replay = replayer(runner, [next(trial for trial in trials if not trial.passed)])
    gap = Mistake("bugs-escape", f"A bug in rule {missed[0].rule} gets past. {missed[0].nudge}")
    if len(missed) == len(trials):
        if any(_report(trial) != _report(right) for trial in trials):
            gap = _NO_ASSERT
        elif not _can_raise(runner):
            gap = _NOTHING_ASSERTED
    return _blamed(verdict, gap if games else _OTHER_ENGINE)


def _can_raise(runner: Runner) -> bool:
    called = [runner.namespace.get(name) for name in globals_used(runner.subject)]
    functions = [f for each in [runner.subject, *called] for f in functions_of(each)]
    return any("RAISE" in step.opname for f in functions for step in instructions(f.__code__))


def _report(trial: Trial) -> tuple[str, object]:
    return trial.printed, trial.actual if isinstance(trial.actual, bool | str) else None


def _fails_right_engine(runner: Runner, trial: Trial, games: list[Any]) -> Verdict:
    assert trial.fault
    summary = "No score yet. A test must first pass the right engine."
    verdict = Verdict(runner.exercise.name, FAILED, summary, fault=trial.fault)
    verdict.printed, verdict.replay = trial.printed, replayer(runner, [trial])
    if games and trial.raised(AssertionError):
        _show_game(verdict, games[-1])
    refusals = ["is off the board", "must be 0 to", "only '*' and '.'", "but the first row has"]
    cause = (_WRONG_TEST if trial.raised(AssertionError) else None) or (
        _BAD_CALL if any(words in trial.fault.text for words in refusals) else None
    )
    verdict.blame(explain_error(trial.fault))
    if cause:
        _blamed(verdict, cause).place = trial.fault.places[-1] if trial.fault.places else None
    return verdict


def _blamed(verdict: Verdict, mistake: Mistake) -> Verdict:
    return verdict.blame(Cause(mistake.name, mistake.message, mistake.message))


def _show_game(verdict: Verdict, game: Any) -> None:
    with suppress(Exception):  # The test may have assigned to the game's attributes.
        verdict.given_board = cells_of(game.view())
        verdict.legend = (
            f"That is the newest game at that moment. `view()` is `{brief(game.view())}`, `state` "
            f"is `State.{game.state.name}`, and `mines_left` is `{game.mines_left}`."
        )


TEST_MARKS = Exercise(
    rule_tests.test_marks,
    lambda: _cases("test_marks"),
    score=_score,
    hints=[
        "Which is the smallest game in which you could see each rule broken?",
        'Start with `game = Game.from_layout([".*."])`. Make one move, then `assert` what the '
        "view and the counter must be. Run the check after each rule that you add. For rules "
        "1 and 2, mark the same cell three times. After each mark, assert both `game.view()` "
        "and `game.mines_left`. For rule 3, flag a cell and reveal it. For rule 4, reveal (0, "
        "0), mark it once, and assert that `game.mines_left` is still 1.",
    ],
)

TEST_MOVES = Exercise(
    rule_tests.test_moves,
    lambda: _cases("test_moves"),
    score=_score,
    hints=[
        "Take the first rule. On which tiny board would a game that breaks it show another view?",
        "Take one rule at a time, with a new tiny game for each. Assert the whole view and "
        "the state after every move. The check says which rule to look at next. The board "
        '`["*.*."]` can test five rules. It has a 2, and after a click on that, one safe cell '
        'is left. For the flood, take a long row such as `["*....."]`, and flag a cell. For '
        "the first click, loop over ten seeds. `Game(3, 3, 8, seed=seed)` has one safe cell, "
        "so its first reveal must always win.",
    ],
)
