"""The live change's tests tell a changed game from an unchanged one, under every variant."""

import re
from html import unescape

import pytest

from minesweeper_lesson.takehome.boards import run
from minesweeper_lesson.takehome.talk.change import change_for

from .helpers import failing_tests, key_of, new, read, swap, takehome, write

OPEN = "        self._open(row, col)\n"
BLAST = """        if self._numbers[row][col] == -1 and {alive}:
            for r, c in neighbors(row, col, self._rows, self._cols):
                if self._numbers[r][c] != -1:
                    self._open(r, c)
"""
FLAT = """
def neighbors(row, col, rows, cols):
    cells = [(row + down, col + right) for down, right in OFFSETS]
    return [(r, c) for r, c in cells if 0 <= r < rows and 0 <= c < cols]
"""


def failures(change, source):
    return failing_tests(re.sub("from minesweeper import .*", "", change.tests), run(source))


@pytest.mark.parametrize("seed", range(0, 48, 5))
def test_the_tests_pass_only_once_the_rule_is_changed(seed):
    solution = new("Ada", ["screening", "junior", "mid", "senior"][seed % 4], seed)
    blast, flat = (change_for(key_of("Ada"), is_playable) for is_playable in (True, False))
    assert failures(blast, solution) and failures(flat, solution)
    assert not failures(blast, swap(solution, OPEN, OPEN + BLAST.format(alive="self.lives_left")))
    careless = swap(solution, OPEN, OPEN + BLAST.format(alive="True"))
    assert failures(blast, careless) == ["test_the_last_life_opens_only_the_mine"]
    assert not failures(flat, solution + FLAT)


@pytest.mark.slow
def test_each_question_quotes_a_line_that_they_wrote_and_the_fault_comes_first():
    source = swap(new("Ada"), "lambda _, cell=cell:", "lambda _:")
    takehome("grade", write("ada.py", source))
    talk = read("takehomes/reports/Ada.html").split("For the talk")[1]
    quoted = re.findall(r'ada.py, line (\d+)</span> <code class="line">(.*?)</code>', talk)
    assert len(quoted) == talk.count("A good answer") == 6 and "lambda _:" in quoted[0][1]
    for number, line in quoted:
        assert source.split("\n")[int(number) - 1].strip() == unescape(line)
    assert "def test_a_blast_can_win" in read("takehomes/reports/talk/Ada/test_change.py")
