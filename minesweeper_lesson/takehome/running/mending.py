"""The checker's repair search, aimed at failed checks. It runs in the worker, after the scoring."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from ...checking.case import Case
from ...checking.causes.analysis import Analysis
from ...checking.causes.experiments import Experiments
from ...checking.causes.program import Program
from ...checking.causes.search import Repair, Search
from ...checking.exercise import Exercise, Trial
from ...checking.runner import Runner
from ...checking.snapshot import Snapshot
from ...guard.files import own_files_only
from ..probes import observe

_FIRST_STEPS = 100_000  # Enough for any check that is worth a search, and a hang ends soon.


class _Counted(Experiments):
    """What is found changes a score, so no clock may end the search."""

    def __init__(self, runner: Runner, snapshot: Snapshot, trials: list[Trial], steps: int) -> None:
        super().__init__(runner, snapshot, trials)
        self.work, self._allowed = 0, steps

    def is_spent(self, share: float) -> bool:
        # The early stages get more: in a whole class, two changes are rarely found.
        return bool(self.work > share**0.3 * self._allowed)


def mend(
    name: str,
    answers: dict[str, Any],
    ours: dict[str, Any],
    home: Path,
    wanted: list[str],
    kept: list[str],
    steps: int,
) -> dict[str, Any]:
    """Look for a change with which the `wanted` checks pass, and the `kept` ones still do."""
    subject, snapshot = answers[name], Snapshot(answers[name])
    names = ", ".join(f"{each}={each}" for each in answers if each in ours)
    cases = [Case(f"observe({code!r}, dict({names}))", topic=name) for code in wanted + kept]
    exercise = Exercise(ours[name], cases, name=name, fresh=lambda _: [])
    runner = Runner(exercise, subject, {**ours, "observe": observe})
    program = Program.of(subject, name, given=answers.keys() - {name})
    if program is None:
        return {}
    with runner.running(), own_files_only():
        trials = []
        for case in cases:
            snapshot.restore()
            trials.append(runner.run(case, steps=_FIRST_STEPS))
        if trials[0].passed or not all(trial.passed for trial in trials[len(wanted) :]):
            return {}  # It does not behave here as it did in the checks.
        experiments = _Counted(runner, snapshot, trials, steps)
        if not (experiments.reach.allows([subject]) and experiments.reach.allows_program(program)):
            return {}
        shown = [trials[0].case, *experiments.sample(False)[1:], *experiments.sample(True, 2)]
        search = Search(
            experiments, Analysis(experiments.record(program, shown)), Program.of(ours[name], name)
        )
        repair = search.one_change() or search.two_changes()
        snapshot.restore()
    if not repair:
        return {"work": experiments.work}
    changes = _changes(program, repair, home)
    return {"work": experiments.work, "edits": len(repair.edits), "changes": changes}


def _changes(program: Program, repair: Repair, home: Path) -> list[list[Any]]:
    """Each run of changed lines: its file, its first line's number, and the old and new lines."""
    old, new = program.text.split("\n"), repair.programs[-1].text.split("\n")
    changes = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            is_added = a == b  # The line before it says where.
            place = program.places[a - is_added]
            path = Path(place.filename)
            file = path.relative_to(home).as_posix() if path.is_absolute() else place.filename
            changes.append([file, place.number + is_added, old[a:b], new[c:d]])
    return changes
