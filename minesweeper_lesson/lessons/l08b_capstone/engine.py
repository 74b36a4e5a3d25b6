"""The capstone's first part: the rules of Flood It."""

import random
from collections.abc import Iterator

from ...authoring import Case, Exercise, script
from ..shared import shapes
from ..shared.contracts import NO_INIT, despite_refusal, refusal
from ..shared.symptoms import when
from .answers import FloodIt
from .plans import GAME_PLANS

_RULES = {
    "start": "1. A new game",
    "patch": "2. The patch",
    "paint": "3. A move",
    "same": "4. The patch's own color",
    "state": "5. Winning and losing",
    "over": "6. After the end",
    "refuse": "7. Bad input",
    "apart": "8. Games are separate",
    "large": "9. A large picture",
}
_ALL = "game.view(), game.moves_left, game.state"
_ROOMY_PICTURE = "RGBYRG BRGGYB YYBRGR GBRYBY RGYBRG"
_WINNING = "GBYRGBYRGBYRGB"
# (moves, moves made): under way, lost by one move, won on the last move, and won before it.
_WHOLE_GAMES = [(20, 5), (13, 13), (14, 14), (18, 14)]
_LARGE = """
    picture = ["R" * 60] * 59 + ["R" * 59 + "G"]  # 60 rows of 60
    game = FloodIt(picture, 1)
    size = len(game.patch())
    game.paint("G")
    size, game.state
"""


def _lines(picture: str, moves: int, colors: str = "") -> list[str]:
    return [f"game = FloodIt({picture.split()}, {moves})", *[f"game.paint({c!r})" for c in colors]]


def _played(topic: str, picture: str, moves: int, colors: str, *seen: str) -> Case:
    return script(topic, "\n".join([*_lines(picture, moves, colors), *(seen or [_ALL])]))


def _patch(picture: str, topic: str = "patch", colors: str = "") -> Case:
    code = "\n".join([*_lines(picture, 5, colors), "game.patch()"])
    return script(topic, code, tidy=shapes.cell_set)


def _cases() -> Iterator[Case]:
    for seen in ["game.view()", "game.moves_left", "game.state"]:
        yield _played("start", "RG", 3, "", seen)
    yield _played("start", "BY YY GR", 1, "")
    yield from map(_patch, ["RG", "RRG", "R R G", "RG GR", "RGR", "R G R", "GG GB", "RRR GGG"])
    yield from map(_patch, ["BYB BBB", "BB YB BB", "YYYY BBBY YYBY YBBY YYYY"])
    yield _played("patch", "RRG", 3, "", "game.patch()", _ALL)
    for picture, colors in [("RGB", "G"), ("RRG", "B"), ("RG GR", "Y"), ("RGR RRB", "G")]:
        yield _played("paint", picture, 5, colors, "game.view()")
    yield _played("paint", "RGB", 5, "G", "game.moves_left")
    yield _played("paint", "RGBY", 5, "GBR", "game.view(), game.moves_left")
    yield _patch("RGG BBG", "paint", "G")
    yield _played("same", "RGB", 3, "R")
    yield _played("same", "RGB", 3, "GG", "game.view(), game.moves_left")
    for picture, moves, colors in [
        *[("RGB", 3, "G"), ("RG", 3, "G"), ("RGB", 1, "G"), ("RGB", 2, "GB"), ("RG", 1, "G")],
        *[("RGB", 2, "GY"), ("RGB", 2, "G"), ("RG BB", 3, "G"), ("RB GB", 3, "G")],
        *[("RGB GBY", 9, "GBY"), ("YG GG", 2, "RG")],
    ]:
        yield _played("state", picture, moves, colors)
    for moves, made in _WHOLE_GAMES:
        yield _played("state", _ROOMY_PICTURE, moves, _WINNING[:made])
    yield _played("over", "RG", 3, "GB")
    yield _played("over", "RGB", 1, "GB")
    for bad in ["X", "g", "RG", ""]:
        yield refusal("refuse", *_lines("RG", 3), f"game.paint({bad!r})")
    yield refusal("refuse", *_lines("RG", 3, "G"), "game.paint('X')")
    yield _played("refuse", "RG", 3, "", despite_refusal("game.paint('X')"), _ALL)
    yield _played("apart", "RGB", 3, "", "FloodIt(['BY'], 1).paint('Y')", _ALL)
    yield script("apart", "picture = ['RG']\nFloodIt(picture, 3).paint('G')\npicture")
    yield _played("apart", "RG", 3, "", "game.view().append('BB')", "game.view()")
    yield script("large", _LARGE, heavy=True)


def _games(rng: random.Random) -> Iterator[Case]:
    for _ in range(15):
        rows, cols = rng.randint(2, 4), rng.randint(2, 4)
        lines = ["".join(rng.choices("RRGB", k=cols)) for _ in range(rows)]
        picture = " ".join(lines)[:-1] + "Y"
        yield _played("any", picture, rng.randint(2, 6), "".join(rng.choices("RGBY", k=5)))


FLOOD_IT = Exercise(
    FloodIt,
    _cases,
    rules=_RULES,
    fresh=_games,
    hints=[
        "Take the first rule that does not pass yet. What must the game remember for it, and "
        "which earlier lesson had a problem of that kind?",
        "Keep the colors in a grid of your own, because a string cannot be changed. `patch` is a "
        "flood with a stack, from `(0, 0)`. `paint` refuses bad input, returns if there is nothing "
        "to do, paints the cells of `self.patch()`, and then tests for a win before a loss.",
    ],
    mistakes=[
        NO_INIT,
        when("patch", "wrong-patch", "The patch has one color, and is joined side to side."),
        when("paint", "wrong-paint", "A move paints the whole patch, and costs one move."),
        when("same", "same-color-counts", "The patch's own color is no move, and costs nothing."),
        when(
            "state",
            "wrong-state",
            "One color everywhere wins, even on the last move. Otherwise the game is lost "
            "when no move is left.",
        ),
        when("over", "plays-after-the-end", "After the end, `paint` changes nothing."),
        when(
            "refuse",
            "does-not-raise",
            "Anything but one of the four colors must raise a `ValueError`, even after the "
            "end, and change nothing.",
        ),
        when("apart", "keeps-state", "A game shares no list with its caller or another game."),
        when(
            "large",
            "still-recursive",
            "This patch has thousands of cells, which is too deep for recursion. It needs "
            "another plan.",
            lambda t: t.raised(RecursionError),
            errors=True,
        ),
    ],
    plans=GAME_PLANS,
)
