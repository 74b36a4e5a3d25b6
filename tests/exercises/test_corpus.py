import pytest

from minesweeper_lesson.exercises import EXERCISES

from .answers import read_corpus

CORPUS = read_corpus()


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass_and_wrong_ones_get_their_cause(name, monkeypatch):
    # So that a busy machine gathers the same evidence as an idle one.
    monkeypatch.setattr("minesweeper_lesson.checking.bench._EVIDENCE_SECONDS", 30)
    answers = [answer for answer in CORPUS if answer.exercise == name]
    assert sum(answer.right for answer in answers) >= 2
    assert len({answer.mistake for answer in answers} - {None}) >= 2
    for answer in answers:
        verdict = answer.verdict()
        wanted = ("passed" if answer.right else "failed", answer.mistake)
        assert (verdict.status, verdict.mistake) == wanted, f"{answer.source}\n{verdict}"
