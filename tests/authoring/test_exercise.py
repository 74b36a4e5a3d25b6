"""An Exercise by itself: no course, no workspace and no known mistakes."""

from minesweeper_lesson.authoring import Exercise

from ..helpers import run_cells


def position(x, items):
    return sum(item < x for item in items)


POSITION = Exercise(
    position,
    cases=[f"position({x}, {items})" for items in ([1, 5, 10], [], [2, 2]) for x in (0, 2, 5, 11)],
    hints=[],
)
EARLY_RETURN = """
def position(x, items):
    for at, item in enumerate(items):
        if x <= item:
            return at
        return len(items)
    return len(items)
"""


class Counter:
    def __init__(self):
        self.total = 0

    def add(self, amount):
        self.total += amount
        return self.total


def test_a_function_is_repaired_with_no_known_mistakes(tmp_path):
    verdict = POSITION.check(run_cells(EARLY_RETURN)["position"])
    assert (verdict.status, verdict.line, verdict.proven) == ("failed", 5, True)
    assert POSITION.check(run_cells(verdict.repaired)["position"]).status == "passed"
    assert list(tmp_path.iterdir()) == []


def test_a_class_is_repaired_with_no_known_mistakes():
    exercise = Exercise(Counter, cases=["c = Counter()\nc.add(2)\nc.add(3)"], hints=[])
    answer = """
        class Counter:
            def __init__(self):
                self.total = 0

            def add(self, amount):
                self.total + amount
                return self.total
    """
    verdict = exercise.check(run_cells(answer)["Counter"])
    assert (verdict.mistake, verdict.line, verdict.proven) == ("result-thrown-away", 6, True)


def test_a_change_that_fits_only_the_listed_cases_is_no_proof():
    def larger(a, b):
        return max(a, b)

    exercise = Exercise(larger, cases=["larger(1, 2)", "larger(4, 3)", "larger(7, 9)"], hints=[])
    verdict = exercise.check(
        run_cells("def larger(a, b):\n    return a if a == 3 else b")["larger"]
    )
    assert (verdict.status, verdict.proven) == ("failed", False)  # `a == 4` fits those three.


def test_the_search_writes_none_of_the_learners_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    answer = """
        def position(x, items):
            if x > 1000:
                open("notes.txt", "w").close()
            return len(items) * x % 7
    """
    assert POSITION.check(run_cells(answer)["position"]).status == "failed"
    assert (tmp_path / "notes.txt").read_text(encoding="utf-8") == "mine"


def test_an_answer_with_no_source_text_still_gets_a_verdict():
    verdict = POSITION.check(eval("lambda x, items: 0"))
    assert (verdict.status, verdict.case, verdict.line) == (
        "failed",
        "position(2, [1, 5, 10])",
        None,
    )
