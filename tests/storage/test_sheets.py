import csv

from minesweeper_lesson.storage.sheets import write_sheet


def test_text_stays_text_in_a_sheet(tmp_path):
    write_sheet(path := tmp_path / "out.csv", [["=1+1", " @x", "a\r=b", "Zoë, E", -1]])
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", "' @x", "a =b", "Zoë, E", "-1"]]
