"""From what was sent to the code that will run. No worker is started here."""

import zipfile
from pathlib import Path

import pytest

from minesweeper_lesson.takehome.boards import run
from minesweeper_lesson.takehome.key import read_keys
from minesweeper_lesson.takehome.reading import files
from minesweeper_lesson.takehome.reading.matching import merged, submissions
from minesweeper_lesson.takehome.reading.salvage import error_in, salvaged

from .helpers import archive, new, notebook, scores, swap, takehome, write


def link():
    entry = zipfile.ZipInfo("answers.py")
    entry.external_attr = 0o120777 << 16
    return archive({entry: "../elsewhere.py"})


def with_password():
    content = bytearray(archive({"a.py": "x = 1"}))
    content[content.index(b"PK\1\2") + 8] |= 1
    return bytes(content)


@pytest.mark.slow
def test_what_cannot_be_graded_has_a_reason_and_no_score(monkeypatch):
    monkeypatch.setattr(files, "LARGEST", 400_000)
    sent = {
        "up.zip": (archive({"../a.py": "", "b.py": ""}), "points outside"),
        "back.zip": (archive({"x\\..\\..\\a.txt": ""}), "points outside"),
        "root.zip": (archive({"/tmp/a.py": ""}), "points outside"),
        "drive.zip": (archive({"C:/a.py": ""}), "points outside"),
        "link.zip": (link(), "is a link"),
        "bomb.zip": (archive({"a.txt": " " * 400_001}), "when unpacked"),
        "many.zip": (archive({f"{n}.py": "" for n in range(101)}), "more than 100 code files"),
        "locked.zip": (with_password(), "password"),
        "cut.zip": (archive({"a.py": "x = 1"})[:40], "damaged"),
        "prose.zip": (archive({"cv.txt": "hello"}), "no notebook and no .py"),
        "huge.py": ("#" * 400_001, "more than 400,000 bytes"),
        "long.py": ("#" * 300_001, "characters of code"),
        "cv.pdf": (b"%PDF-1.7", "not a notebook"),
        "half.ipynb": (notebook("def neighbors(): return 1")[:50], "not a whole notebook"),
        "list.ipynb": ('{"cells": [1]}', "not a whole notebook"),
        "empty.py": ("", "defines none of"),
        "other.py": ("print('score: 100')", "defines none of"),
    }
    for name, (content, _) in sent.items():
        new(Path(name).stem)
        write(name, content)
    takehome("grade", *sent)
    for name, (_, reason) in sent.items():
        row = scores()[Path(name).stem]
        assert (row["status"], row["score"], row["algorithms"]) == ("could not grade", "", "")
        assert reason in row["notes"]
    assert not Path("../a.py").exists() and not list(Path().glob("takehomes/reports/feedback/*"))


def owners(*paths):
    root = Path("takehomes")
    keys = read_keys(root)
    found = merged([sent for path in paths for sent in submissions(Path(path), root, keys)], keys)
    return {sent.path.name: sent.problem or sent.stem for sent in found}


def test_the_task_code_decides_and_then_the_name():
    ann, lee, zoe = (new(name) for name in ["Ann", "Ann Lee", "Zoë O'Neil"])
    bare = ann.partition("\n")[2]
    for name, text, expected in [
        ("final (3).py", lee, "Ann Lee"),
        ("ann.py", lee, "Ann Lee"),
        ("ann_v2.py", bare, "Ann"),
        ("AnnLee-takehome.py", bare, "Ann Lee"),
        ("zoe_oneil.py", bare, "Zoë O'Neil"),
        ("from ann lee/minesweeper.py", bare, "Ann Lee"),
        ("planning.py", bare, "fits no candidate. Grade it by itself, with --candidate NAME."),
        ("ann.py", "# MS-00000-00000\n" + bare, "Give the --dir"),
        ("both.zip", archive({"a.py": ann, "b.py": zoe}), "unpack it and grade the folder"),
    ]:
        [found] = owners(write(name, text)).values()
        assert found == expected or " " in expected and expected in found and len(found) > 30


def test_an_inbox_is_divided_and_a_copy_does_not_replace_the_original():
    ann, bo, _ = (new(name) for name in ["Ann", "Bo", "Cy"])
    write("inbox/x/src/minesweeper.py", ann)
    write("inbox/x/test_more.py", "def test_more(): pass")
    write("inbox/y.zip", archive({"minesweeper.py": bo}))
    write("inbox/cy.py", ann)
    write("inbox/.DS_Store", "")
    found = owners("inbox", "inbox/y.zip")
    assert "carries the task code of Ann" in found.pop("cy.py")
    assert found == {"x": "Ann", "y.zip": "Bo"}


def test_one_persons_folder_stays_whole_and_our_own_files_are_no_submission():
    ann, _ = new("Ann"), new("test")
    logic, game = ann.split("class Game:")
    write("work/logic.py", logic)
    write("work/game.py", "class Game:" + game)
    write("work/test_public.py", "def test_more(): pass")
    assert owners("work") == owners(".") == {"work": "Ann"}
    assert "No submission" in takehome("grade", "takehomes", status=1)


def test_an_unknown_candidate_or_folder_is_an_error():
    write("a.py", "")
    assert "no keys in" in takehome("grade", "a.py", status=1)
    new("Ann")
    assert "There are: Ann" in takehome("grade", "a.py", "--candidate", "Bo", status=1)
    assert "no b.py" in takehome("grade", "a.py", "b.py", status=2)


SOUND = '''
TEXT = """
not code
"""
def one():
    """Its docstring."""
    return max(
1, 0)

class Two:
    """Its docstring."""

    @property
    def first(self):
        return 1

    def second(self):
        return 2

def three():
    return 3
'''


@pytest.mark.parametrize(
    ("old", "new_text", "broken"),
    [
        ("def one():", "def one()", "one"),
        ("1, 0)", "1, 0", "one"),
        ('"""Its docstring."""\n    return', '"""Its docstring.\n    return', "one"),
        ("        return 1", "        return 1 +", "first"),
        ("def second(self):", "def second(self:", "second"),
        ("        return 2", "\treturn 2\n          x", "second"),
        ("        return 2", "", "second"),
        ("    return 3", "    return “3”", "three"),
        ("    return 3", "    return 3?", "three"),
        ("    return 3", "    return 6\n    / 2", "three"),
        ("def three", "return 5\ndef three", ""),
        ("def three", "pip install ipywidgets\ndef three", ""),
    ],
)
def test_a_syntax_error_costs_one_function(old, new_text, broken):
    written = swap(SOUND, old, new_text)
    source, problems = salvaged(written)
    assert len(problems) == 1 and source.count("\n") == written.count("\n")
    names, failed = run(source), []
    calls = {"one": "one()", "first": "Two().first", "second": "Two().second()", "three": "three()"}
    for name, call in calls.items():
        try:
            assert eval(call, names) in (1, 2, 3)
        except SyntaxError:
            failed.append(name)
    assert failed == broken.split() and names["TEXT"] == "\nnot code\n"


def test_magics_go_and_operators_at_the_start_of_a_line_stay():
    cell = "%%time\n!ls\nfiles = !ls\nlen?\n%time a = (7\n    % 4\n    != 2)\nif a:\n    %pwd\n"
    source, problems = salvaged(cell)
    assert not problems and run(source)["a"] is True
    assert run(salvaged('%pwd\nview = """\n?#\n"""')[0])["view"] == "\n?#\n"
    assert len(salvaged("not python at all\n" * 10_000)[1]) == 50
    assert salvaged("%%bash\nrm x") == ("", [])


def test_any_cut_or_scrambled_file_comes_out_as_python():
    for at in range(0, len(SOUND), 3):
        for text in (SOUND[:at], SOUND[at:], SOUND[:at] + "\0(" + SOUND[at:]):
            assert not error_in(salvaged(text)[0].split("\n"))
