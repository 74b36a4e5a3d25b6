import pytest

from minesweeper_lesson import Game


@pytest.mark.parametrize(
    "text",
    [
        "..*\n*..",
        "..*\r\n*..\r\n",
        "..*\r*..",
        "\ufeff..*\n*..",
        "\n  \n..*\n*..\n\n \n",
        "    ..*  \n\t*..\t",
        ". . *\n*\t.\t.",
        "2 3\n..*\n*..",
        "\ufeff\r\n 2\t3 \r\n . . * \r\n * . . \r\n",
        ["..*", "*.."],
        ["..*\r\n", "*..\r\n"],
    ],
)
def test_ordinary_text_reads_like_the_clean_form(text):
    assert Game.from_layout(text).layout() == ["..*", "*.."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("..*\n..", "line 2 has 2 cells"),
        ("\n\n..*\n.x.", "line 4 has 'x'"),
        ("..*\n\n...", "line 2 has 0 cells"),
        ("3 3\n..*\n...", "line 1 says 3 x 3, but the rows make 2 x 3"),
        ("", "no rows"),
        ("2 3", "no rows"),
        ("**", "0 to 1"),
        pytest.param(("." * 1001 + "\n") * 1000, "1,000,000", id="too large"),
    ],
)
def test_a_bad_layout_names_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        Game.from_layout(text)


@pytest.mark.parametrize("layout", [None, b"..*", [[".", "*"]]])
def test_a_layout_must_be_text(layout):
    with pytest.raises(TypeError, match="must be text"):
        Game.from_layout(layout)
