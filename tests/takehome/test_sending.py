"""Terms, a task for a whole roster, and the screening level."""

import json
import zipfile
from pathlib import Path

import mistune
import pytest
from markupsafe import Markup

from minesweeper_lesson.takehome.key import read_keys
from minesweeper_lesson.takehome.names import NAME_LINE
from minesweeper_lesson.takehome.reading.matching import submissions
from minesweeper_lesson.takehome.setting.issuing import make_key

from .helpers import archive, new, notebook, read, scores, takehome, write
from .test_new import ROOT, unzipped

ROSTER = "name,email\nAda Lovelace,ada@x.org\nAda Lovelace,other@x.org\nAnn,\nAnn Lee,\nZoë Li,\n"


def shared(roster=ROSTER, *more):
    write("roster.csv", roster)
    return takehome("new", "roster.csv", "--shared", "--level", "screening", *more)


def signed(line):
    starter = unzipped(ROOT / "send/everyone/screening.zip")["minesweeper.py"]
    solution = read(ROOT / "private/Ann/solution.py").partition("\n")[2]
    return starter.partition(NAME_LINE)[0] + f"{NAME_LINE} {line}\n" + solution


def matched(path):
    return [sent.stem or sent.problem for sent in submissions(Path(path), ROOT, read_keys(ROOT))]


@pytest.mark.parametrize(
    ("level", "seed", "code"),
    [
        ("junior", 7, "MS-2ABFD-0C329"),
        ("mid", 0, "MS-3517E-D66D3"),
        ("senior", 0, "MS-60B1F-63307"),
    ],
)
def test_a_released_seed_gives_the_released_task_code(level, seed, code):
    """The code is a hash of the released text, and so of every rule and name in it."""
    assert make_key("set-a", level, seed, {"deadline": "Monday"}).code == code


def test_the_terms_are_in_the_text_and_the_notebook_as_they_were_typed():
    contact = "Jo <b>x</b> *now* [a](b) $5 &amp; _y_ jo_x_@y.org\n## Errors\n- **N1** `z`"
    write("roster.csv", "name;Deadline\nAda;\nBo;9 Jan, 17:00\n")
    terms = ["--deadline", "8 Jan", "--ai-policy", "Forbidden", "--contact", contact]
    output = takehome("new", "roster.csv", "--level", "junior", "--seed", 6, *terms)
    assert "Note" not in output
    for name, deadline in [("Ada", "8 Jan"), ("Bo", "9 Jan, 17:00")]:
        files = unzipped(ROOT / f"send/{name}.zip")
        cell = "".join(json.loads(files["minesweeper.ipynb"])["cells"][1]["source"])
        assert cell in files["TASK.md"] and "We estimate 2 to 3 hours" in files["TASK.md"]
        shown = Markup(mistune.html(cell.replace("jo_x_@", "jo@"))).striptags()
        assert f"Deadline: {deadline} AI tools: Do not use AI tools" in shown
        assert shown.endswith(" ".join(contact.split()).replace("jo_x_@", "jo@"))
        assert "jo_x_@y.org" in cell
    assert read_keys(ROOT)["Bo"].rules == make_key("Bo", "junior", 7).rules
    assert "does not state these terms" in takehome("new", "Ada", "--deadline", "soon", status=1)
    assert "no policy" in takehome("new", "Cy", "--ai-policy", "forbiden", status=1)
    assert "1,001 characters" in takehome("new", "Cy", "--contact", "x" * 1001, status=1)
    assert "without --deadline, --ai-policy, --contact" in takehome(
        "new", "Cy", "--level", "junior", "--seed", 7
    )


def test_a_shared_task_has_one_set_of_rules_and_a_latecomer_joins_it():
    assert "to everyone" in shared()
    sent = (ROOT / "send/everyone/screening.zip").read_bytes()
    takehome("new", "Late", "--shared", "--level", "screening", "--deadline", "May")
    keys = read_keys(ROOT).values()
    assert len({key.seed for key in keys}) == 1 and len({key.code for key in keys}) == 6
    assert (ROOT / "send/everyone/screening.zip").read_bytes() == sent
    assert "May" in unzipped(ROOT / "send/everyone/screening-2.zip")["TASK.md"]
    assert "Lovelace" not in str(unzipped(ROOT / "send/everyone/screening.zip"))

    seed = min(key.seed for key in keys)
    takehome("new", "Other", "--shared", "--level", "screening", "--seed", seed + 1)
    assert "several shared" in takehome("new", "X", "--shared", "--level", "screening", status=1)
    shared(ROSTER + "New,\n")
    assert read_keys(ROOT)["New"].seed == seed


def test_work_on_the_zip_for_everyone_is_matched_and_never_guessed():
    shared(ROSTER, "--seed", 0)
    for file, line, expected in [
        ("a.py", "Ada Lovelace <OTHER@x.org>", "Ada Lovelace (2)"),
        ("a.py", "lee, ann (a@private.org)", "Ann Lee"),
        ("a.py", "Ann", "Ann"),
        ("a.py", "\n# ZOE LI", "Zoë Li"),
        ("zoe_li.py", "", "Zoë Li"),
        ("Ann Lee/minesweeper.py", "", "Ann Lee"),
    ]:
        assert matched(write(file, signed(line))) == [expected]
        book = write(Path(file).with_suffix(".ipynb"), notebook(signed(line)))
        assert matched(book) == [expected]
    for file, line, said in [
        ("a.py", "", "nothing says whose"),
        ("a.py", "A Stranger", "nothing says whose"),
        ("a.py", "Ada Lovelace", "Ada Lovelace or Ada Lovelace (2)"),
        ("Ada Lovelace.py", "", "Ada Lovelace or Ada Lovelace (2)"),
        ("zoe-li.py", "Ann Lee", "its name suggests Zoë Li"),
    ]:
        [problem] = matched(write(file, signed(line)))
        assert said in problem and "--candidate" in problem
    write("two.zip", archive({"a.py": signed("Ann Lee"), "b.py": signed("Zoe Li")}))
    assert "several people" in matched("two.zip")[0]


@pytest.mark.slow
def test_an_inbox_of_shared_screening_tasks_is_graded():
    shared(ROSTER, "--seed", 0)
    zipfile.ZipFile(ROOT / "send/everyone/screening.zip").extractall("in")
    write("in/minesweeper-task/minesweeper.py", signed("Ann Lee"))
    write("in/own zip.py", read(ROOT / "private/Zoë Li/solution.py"))
    write("in/starter.zip", (ROOT / "send/Ann.zip").read_bytes())
    takehome("grade", "in")
    found = {name: row["score"] for name, row in scores().items()}
    assert found == {"Ann Lee": "100", "Zoë Li": "100", "Ann": "0"}


def test_a_screening_starter_needs_four_answers_and_brings_its_board():
    new("Ada", "screening")
    key = read_keys(ROOT)["Ada"]
    assert key.names == ["neighbors", "number_grid", "flood", "Game"]
    assert key.reference["make_board"] in key.handout["minesweeper.py"]
    assert "We estimate 45 minutes" in key.handout["TASK.md"]
    assert "place_mines" not in str(key.handout) and "first click" not in key.summary
