import pytest

from minesweeper_lesson.checking.verdict import judge
from minesweeper_lesson.exercises import EXERCISES
from minesweeper_lesson.exercises.parts import STOCK

from .answers import read_corpus

CORPUS = read_corpus()


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass_and_wrong_ones_get_their_cause(name, monkeypatch):
    # So that a busy machine gathers the same evidence as an idle one.
    monkeypatch.setattr("minesweeper_lesson.checking.bench._EVIDENCE_SECONDS", 30)
    answers = [answer for answer in CORPUS if answer.exercise == name]
    named = {answer.mistake for answer in answers} - {None}
    if not answers:  # The definition's own wrong functions stand in.
        exercise = EXERCISES[name]
        for mistake in exercise.mistakes:
            for wrong in mistake.like:
                assert judge(exercise, wrong, STOCK).mistake == mistake.name
                named.add(mistake.name)
    assert len(named) >= 2
    for answer in answers:
        verdict = answer.verdict()
        wanted = ("passed" if answer.right else "failed", answer.mistake)
        assert (verdict.status, verdict.mistake) == wanted, f"{answer.source}\n{verdict}"
