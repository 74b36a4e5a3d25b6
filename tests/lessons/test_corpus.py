import os
from dataclasses import replace

import pytest

from minesweeper_lesson.checking.judge import judge
from minesweeper_lesson.classroom.failure import Failure

from ..helpers import COURSE
from .answers import read_corpus

CORPUS = read_corpus()
# What is found in an answer that reads the real clock can differ from run to run.
WRONG = [a for a in CORPUS if not a.right and "(time.monotonic())\n" not in a.source]
# A search for every cause takes many minutes, so usually a name is sought once at most.
ONE_OF_EACH_NAME = list({answer.mistake: answer for answer in reversed(WRONG)}.values())
# Even that takes minutes. One for each exercise is quick, and `-m thorough` has half of the rest.
QUICK = list({answer.exercise: answer for answer in reversed(ONE_OF_EACH_NAME)}.values())
SAMPLE = QUICK + [answer for answer in ONE_OF_EACH_NAME if answer not in QUICK][::2]
EXPLAINED = WRONG if os.environ.get("MINESWEEPER_WHOLE_CORPUS") else SAMPLE
SOUGHT = [pytest.param(a, marks=[] if a in QUICK else pytest.mark.slow) for a in EXPLAINED]


@pytest.mark.parametrize("name", COURSE.exercises)
def test_right_answers_pass_and_wrong_ones_fail(name):
    answers = [answer for answer in CORPUS if answer.exercise == name]
    for answer in answers:
        assert answer.status() == ("passed" if answer.right else "failed"), answer.source
    if not answers:  # The definition's own wrong functions stand in.
        exercise = COURSE.exercises[name]
        wrongs = [wrong for mistake in exercise.mistakes for wrong in mistake.like]
        assert {judge(exercise, w, COURSE.library.values).status for w in wrongs} == {"failed"}


@pytest.mark.parametrize("answer", SOUGHT, ids=lambda a: f"{a.exercise}-{a.mistake}")
def test_a_wrong_answer_gets_its_name_and_a_repair_passes(answer):
    verdict = answer.verdict()
    assert verdict.mistake == answer.mistake, f"{answer.source}\n{verdict}"
    if verdict.proven:
        assert replace(answer, source=f"{answer.source}\n{verdict.repaired}").status() == "passed"
    if verdict.mistake:
        assert_fit_to_project(answer, verdict)


def assert_fit_to_project(answer, verdict):
    """The class view gets the cause, the call and the boards, and none of the learner's lines."""
    failure = Failure.of(answer.exercise, verdict)
    assert failure.mistake == verdict.mistake and failure.cause
    own_lines = [line.strip() for line in answer.source.split("\n") if len(line.strip()) > 12]
    assert not [line for line in own_lines if line in failure.cause]
    assert bool(failure.call) == ("The check ran this code" in str(verdict))
    assert "Yours:" in failure.result or not (failure.call or verdict.fault)
    drawn = verdict._repr_html_().count("inline-grid")
    assert len(failure.boards) == (drawn if failure.call else 0)  # Their own boards stay private.
