import pytest

from minesweeper_lesson.checking.judge import judge

from ..helpers import COURSE
from .answers import read_corpus

CORPUS = read_corpus()


@pytest.mark.parametrize("name", COURSE.exercises)
def test_right_answers_pass_and_wrong_ones_get_their_cause(name):
    answers = [answer for answer in CORPUS if answer.exercise == name]
    named = {answer.mistake for answer in answers} - {None}
    if not answers:  # The definition's own wrong functions stand in.
        exercise = COURSE.exercises[name]
        for mistake in exercise.mistakes:
            for wrong in mistake.like:
                assert judge(exercise, wrong, COURSE.library.values).mistake == mistake.name
                named.add(mistake.name)
    assert len(named) >= 2
    for answer in answers:
        verdict = answer.verdict()
        wanted = ("passed" if answer.right else "failed", answer.mistake)
        assert (verdict.status, verdict.mistake) == wanted, f"{answer.source}\n{verdict}"
