"""The search for one or two small changes that make an answer pass.

The method is that of Singh, Gulwani and Solar-Lezama (PLDI 2013).
"""

import ast
import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..case import Case
from ..exercise import Trial
from ..literal import brief
from .catalog import edits_of
from .edit import Edit, Sites
from .experiments import Experiments, progress
from .fresh import fresh_cases
from .program import Program

# The shares of the work by which each stage must end.
_ONE_CHANGE, _RANKING, _TWO_CHANGES = 0.42, 0.55, 0.92
_STEPS_PER_EDIT = 100
_MOST_UNSEEN, _MOST_RANKED, _MOST_FOLLOWED, _SAMPLE = 100, 50, 8, 10


@dataclass(frozen=True)
class Repair:
    """`edits` are in order, each on the result of the one before. Only a whole repair passes."""

    edits: tuple[Edit, ...]
    programs: tuple[Program, ...]  # after each edit
    is_whole: bool = True


class _Lead(NamedTuple):
    """A first change that may be half of a repair."""

    score: float
    edit: Edit
    program: Program
    failing: Any = None  # a case that it still fails
    surely_helps: bool = False


class Search:
    def __init__(self, experiments: Experiments, theirs: Sites, ours: Sites | None) -> None:
        self._lab, self._theirs, self._ours = experiments, theirs, ours
        self._refuters = [experiments.failure.case]  # The latest comes first.
        self._tried = {theirs.text}

    def repair(self) -> Repair | None:
        failure, leads, unseen = self._lab.failure, [], []
        for edit in self._edits(self._theirs):
            if self._lab.is_spent(_ONE_CHANGE):
                break
            changed = self._theirs.program.changed(edit.splices)
            trial = self._try(changed, failure.case)
            if trial and trial.passed and self._passes(changed):
                return Repair((edit,), (changed,))
            if trial and (trial.passed or _result(trial) != _result(failure)):
                leads.append(_Lead(progress(trial, failure) - edit.cost / 1.5, edit, changed))
            elif trial and edit.cost < 1.7:
                unseen.append(_Lead(0, edit, changed))
        repair = self._repair_twice(self._ranked([*leads, *self._seen_elsewhere(unseen)]))
        return repair and self._shown_first(repair, leads)

    def _shown_first(self, repair: Repair, leads: list[_Lead]) -> Repair:
        """Of two mistakes, the one to start with is the one that the learner's case shows."""
        first, whole = repair.edits[0], repair.programs[-1]
        if repair.is_whole and not any(lead.edit is first for lead in leads):
            for lead in leads:
                both = self._theirs.program.changed(lead.edit.splices + first.splices)
                if both.text == whole.text:
                    return Repair((lead.edit, first), (lead.program, whole))
        return repair

    def _seen_elsewhere(self, leads: list[_Lead]) -> Iterator[_Lead]:
        """In a small case, one mistake can hide that another is mended."""
        for other in self._lab.sample(False)[1:][-1:]:
            before = next(self._lab.run(self._theirs.program, [other]))
            for lead in leads[:_MOST_UNSEEN]:
                if self._lab.is_spent(_ONE_CHANGE + 0.05):
                    return
                if (gain := progress(next(self._lab.run(lead.program, [other])), before)) > 0:
                    yield lead._replace(score=gain + 0.3 - lead.edit.cost / 1.5)

    def _repair_twice(self, leads: list[_Lead]) -> Repair | None:
        def follow(rank: int) -> Iterator[tuple[float, int, Edit | None]]:
            handicap = 0.3 * rank**0.8
            yield handicap + 0.9, rank, None  # Its edits are made only when their turn comes.
            cases = [leads[rank].failing, *self._lab.sample(True, 2)]
            edits = self._edits(Sites(self._lab.record(leads[rank].program, cases)))
            yield from ((handicap + max(0.9, edit.cost), rank, edit) for edit in edits)

        for _, rank, edit in heapq.merge(*map(follow, range(len(leads))), key=lambda x: x[:2]):
            if self._lab.is_spent(_TWO_CHANGES):
                break
            lead = leads[rank]
            changed = lead.program.changed(edit.splices if edit else ())
            trial = self._try(changed, lead.failing)
            if edit and trial and trial.passed and self._passes(changed):
                return Repair((lead.edit, edit), (lead.program, changed))
        helpful = [lead for lead in leads[:2] if lead.surely_helps]
        return Repair((helpful[0].edit,), (helpful[0].program,), False) if helpful else None

    def _ranked(self, leads: list[_Lead]) -> list[_Lead]:
        """Those that come nearest on a sample of the cases."""
        lab = self._lab
        sample = [lab.failure.case, *self._refuters[:3], *lab.sample(True), *lab.sample(False)]
        sample += lab.cases[:: max(1, len(lab.cases) // 4)]
        sample = list({case.code: case for case in sample}.values())[:_SAMPLE]
        before, scored = list(lab.run(self._theirs.program, sample)), []
        for lead in sorted(leads, key=lambda lead: -lead.score)[:_MOST_RANKED]:
            if not lab.is_spent(_RANKING):
                scored.append(self._scored(lead, before))
        # Several changes to one line often do the same, and would crowd out the others.
        taken: Counter[int] = Counter()
        chosen = []
        for lead in sorted(scored, key=lambda lead: -lead.score):
            taken[lead.edit.node.lineno] += 1
            if lead.failing and taken[lead.edit.node.lineno] <= 2:
                chosen.append(lead)
        return chosen[:_MOST_FOLLOWED]

    def _scored(self, lead: _Lead, before: list[Trial]) -> _Lead:
        after = list(self._lab.run(lead.program, [trial.case for trial in before]))
        failed = [(old, new) for old, new in zip(before, after, strict=True) if not old.passed]
        lost = sum(old.passed and not new.passed for old, new in zip(before, after, strict=True))
        nearer = sum(progress(new, old) for old, new in failed) / max(1, len(failed))
        failing = next((trial.case for trial in after if not trial.passed), None)
        return lead._replace(
            score=nearer - 0.3 * lost - lead.edit.cost / 2.5,
            failing=failing or self._lab.first_failure(lead.program, self._lab.cases),
            surely_helps=after[0].passed and not lost and nearer > 0.2 and lead.edit.cost < 1.6,
        )

    def _edits(self, sites: Sites) -> Iterator[Edit]:
        def charge(edits: int) -> None:
            self._lab.work += _STEPS_PER_EDIT * edits

        return edits_of(sites, self._ours, self._lab.runner, charge)

    def _try(self, program: Program, case: Case) -> Trial | None:
        if program.text in self._tried:
            return None
        self._tried.add(program.text)
        return next(self._lab.run(program, [case]), None)

    def _passes(self, program: Program) -> bool:
        lab = self._lab
        for cases in (self._refuters, lab.cases):
            if refuter := lab.first_failure(program, cases):
                self._refuters = [refuter, *[c for c in self._refuters if c is not refuter]]
                return False
        heavy = [case for case in lab.runner.exercise.cases if case.heavy]
        return not (
            lab.first_failure(program, fresh_cases(lab.runner))
            or self._bypasses_their_code(program)
            or lab.first_failure(program, heavy)
        )

    def _bypasses_their_code(self, program: Program) -> bool:
        """A change that passes by skipping what the learner wrote shows nothing about it."""
        lines, cases = program.lines_in(self._theirs.program), self._lab.cases
        starts = {lines.get(statement.lineno) for statement in statements_of(program)}
        unused = {statement.lineno for statement in self._theirs.recording.ran} & starts
        known = [case for case in self._theirs.recording.cases if not case.heavy]
        for batch in (known, cases[:: max(1, len(cases) // 25)]):
            if unused:
                ran = self._lab.record(program, batch).ran
                unused -= {lines.get(statement.lineno) for statement in ran}
        return bool(unused)


def statements_of(program: Program) -> list[Any]:
    return [node for node in ast.walk(program.tree) if isinstance(node, ast.stmt)]


def _result(trial: Trial) -> tuple[Any, ...]:
    fault = trial.fault and (trial.fault.text, [place.number for place in trial.fault.places])
    return brief(trial.actual), trial.changed, fault
