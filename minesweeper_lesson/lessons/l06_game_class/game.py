"""Cases and mistakes for the Game class. Each script probes one rule, the most basic first."""

from collections.abc import Iterator

from ...authoring import Case, Mistake, Trial, script
from ...checking.verdict import Raised
from ...engine.states import State
from ..shared.boards import all_cells, layout_of, on, seeded_boards
from ..shared.games import SEEN, played


def _fresh(topic: str, *lines: str) -> Case:
    return script(topic, "\n".join(["game = Game(5, 6, 8, seed=1)", *lines]))


def game_cases() -> Iterator[Case]:
    yield played("open", ".*. ...", "reveal(0, 2)")
    yield played("flood", "...*.", "reveal(0, 0)")
    yield played("end", "..*", "reveal(0, 0)")
    yield played("end", ".*.", "reveal(0, 0); reveal(0, 1)")
    yield played("after end", ".*.", "reveal(0, 1); reveal(0, 0)")
    yield played("after end", "..*", "reveal(0, 0); reveal(0, 2)")
    yield from _first_click_cases()
    yield played("mark", ".*. ...", "mark(0, 2)")
    yield played("counter", ".*.", "mark(0, 0); mark(0, 0)")
    yield played("counter", ".*.", "mark(0, 0); mark(0, 2)")
    yield played("mark", ".*.", "mark(0, 0); mark(0, 0); mark(0, 0)")
    yield played("mark open", ".*.", "reveal(0, 0); mark(0, 0)")
    yield played("flags win", ".*.", "reveal(0, 0); mark(0, 1)")
    yield played("flag", ".*.", "mark(0, 1); reveal(0, 1)")
    yield _fresh("flag", "game.mark(0, 0)", "game.reveal(0, 0)", "game.state")
    flagged = "game = Game(1, 4, 2, seed=1)\ngame.mark(0, 0)\ngame.reveal(0, 0)\ngame.reveal(0, 3)"
    yield script("flag", f"{flagged}\n{SEEN}")
    yield played("question", ".*.", "mark(0, 0); mark(0, 0); reveal(0, 0)")
    yield played("open twice", "...*", "mark(0, 1); reveal(0, 0); mark(0, 1); reveal(0, 0)")
    yield played("open twice", "..*.", "reveal(0, 0); reveal(0, 1)")
    yield played("after end", ".*.", "reveal(0, 1); mark(0, 0)")
    yield played("after end", "..*", "reveal(0, 0); mark(0, 2); mark(0, 2)")
    yield from _chord_cases()
    for move in ("reveal", "mark", "chord"):
        for cell in ("-1, 0", "0, 3", "2, 0", "0, 1.0"):
            yield played("bad cell", ".*. ...", "", seen=f"game.{move}({cell})")
    yield script("two games", f"Game(2, 2, 1).mark(0, 0)\ngame = Game(2, 2, 1)\n{SEEN}")
    yield from _seeded_games()


def _first_click_cases() -> Iterator[Case]:
    yield script("lay", "game = Game(1, 4, 2, seed=1)\ngame.reveal(0, 0)\n" + SEEN)
    yield script("opening", "game = Game(4, 3, 8, seed=1)\ngame.reveal(3, 0)\n" + SEEN)
    yield played("relay", ".*.*...*..", "reveal(0, 0); reveal(0, 9); reveal(0, 5); reveal(0, 2)")
    twins = ["twin = Game(5, 6, 8, seed=1)", "game.reveal(0, 0)", "twin.reveal(0, 0)"]
    clicks = ["for col in range(6):", "    game.reveal(4, col)", "    twin.reveal(4, col)"]
    yield _fresh("seed", *twins, *clicks, "game.view() == twin.view()")


def _chord_cases() -> Iterator[Case]:
    board = "*.. ... ..*"
    yield played("chord", board, "reveal(0, 1); mark(0, 0); chord(0, 1)")
    yield played("chord", "*.. ...", "reveal(0, 1); mark(0, 0); chord(0, 1)")
    yield played("chord", "*. ..", "reveal(0, 1); mark(1, 0); chord(0, 1)")
    yield played("no chord", board, "reveal(0, 1); chord(0, 1)")
    yield played("no chord", board, "reveal(0, 1); mark(0, 0); mark(1, 0); chord(0, 1)")
    yield played("question chord", board, "reveal(0, 1); mark(0, 0); mark(0, 0); chord(0, 1)")
    yield played("idle chord", board, "chord(0, 2)")
    yield played("after end", board, "reveal(0, 1); mark(0, 0); reveal(2, 2); chord(0, 1)")


def _seeded_games() -> Iterator[Case]:
    for rows, cols, mines, rng in seeded_boards(12):
        layout = layout_of(rows, cols, mines)
        cells = [rng.choice(all_cells(rows, cols)) for _ in range(10)]
        kinds = ["mark" if cell in mines else rng.choice(["reveal", "chord"]) for cell in cells]
        yield played("any", layout, ";".join(map("{}{}".format, kinds, cells)))


def _untouched(t: Trial) -> bool:
    return set("".join(t.actual[0])) == {"#"}


GAME_MISTAKES = [
    Mistake(
        "no-cell-check",
        "A cell off the board must be refused with an error, before anything changes. "
        "Does this method start by calling `check_cell`?",
        shows=on("bad cell"),
        errors=True,
    ),
    Mistake(
        "rows-cols-swapped",
        "A cell that is on the board is refused. Are the row and `self.rows` always first?",
        shows=lambda t: t.raised(IndexError) and not isinstance(t.expected, Raised),
        errors=True,
    ),
    Mistake(
        "pair-or-list",
        "A method got the wrong kind of value. `_open` takes a list of pairs, even for one cell. "
        "`_choose_mines` and `mark_cell` take one pair.",
        shows=lambda t: (
            t.raised(TypeError, "unpack non-iterable") or t.raised(ValueError, "unpack")
        ),
        errors=True,
    ),
    Mistake(
        "nothing-opens",
        "A reveal on a covered cell opens nothing. Does the code reach `self._open`? "
        "A method without its brackets, like `self._is_over`, always counts as true.",
        shows=on("open", _untouched),
    ),
    Mistake(
        "state-not-updated",
        "The cell opens, but the state is wrong. `self._open` floods and moves the state on.",
        shows=lambda t: t.case.topic in ("open", "end") and t.actual[1] == State.READY,
    ),
    Mistake(
        "mines-laid-again",
        "The mines are not where the layout put them. Lay mines only when `self._mines_laid` "
        "is false: that is once in a game at most.",
        shows=lambda t: t.case.topic in ("open", "relay") and t.actual[0][0][2].isdigit(),
    ),
    Mistake("no-flood", "A 0 must open its neighbors. Which method does that?", shows=on("flood")),
    Mistake(
        "moves-after-the-end",
        "The game was over, and the last move changed it. Each of the three moves must ask first.",
        shows=on("after end"),
    ),
    Mistake(
        "mines-not-laid",
        "This game has no layout, so its first reveal must choose the mines and lay them, "
        "before it opens the cell. `_choose_mines` only returns them, for `_lay_mines` to use.",
        shows=on("lay"),
    ),
    Mistake(
        "click-not-safe",
        "The mines are not kept away from the clicked cell. Is it passed as `(row, col)`?",
        shows=on("opening"),
    ),
    Mistake(
        "ignores-seed",
        "Two games with one seed differ. The mines must be chosen with `self._rng`.",
        shows=on("seed"),
    ),
    Mistake(
        "mark-goes-wrong",
        "The cell does not get its next mark. `mark_cell` does that, if it gets the cell and "
        "then the three sets in the right order. A mark never changes the state.",
        shows=on("mark"),
    ),
    Mistake(
        "wrong-counter",
        "The marks or the counter are wrong. A flag turns into a question mark, which does not "
        "count as a flag, and the counter may go below 0.",
        shows=on("counter"),
    ),
    Mistake("marks-open-cell", "An open cell cannot be marked.", shows=on("mark open")),
    Mistake(
        "opens-flags",
        "A reveal on a flag must do nothing at all, not even lay the mines. "
        "Which function says if a cell can be opened?",
        shows=on("flag"),
    ),
    Mistake(
        "question-counts-as-flag",
        "A question mark is treated as a flag. It neither protects a cell nor counts for a chord.",
        shows=lambda t: t.case.topic in ("question", "question chord"),
    ),
    Mistake(
        "reveals-open-cell", "A reveal on an open cell must do nothing.", shows=on("open twice")
    ),
    Mistake(
        "flags-win",
        "A flag ended the game. Only opening every safe cell wins.",
        shows=on("flags win"),
    ),
    Mistake(
        "chord-does-not-open",
        "The chord should open all of its targets in one call to `self._open`, so that floods "
        "run and the whole move is judged once.",
        shows=on("chord"),
    ),
    Mistake(
        "chord-ignores-flag-count",
        "The flags around this cell do not match its number, so the chord must do nothing.",
        shows=on("no chord"),
    ),
    Mistake(
        "empty-chord-starts-game",
        "A chord with no targets is no move. Do not call `self._open` with an empty list.",
        shows=on("idle chord"),
    ),
    Mistake(
        "keeps-state",
        "A new game shows a mark from another game. Each needs its own sets, made in `__init__`.",
        shows=on("two games"),
    ),
]
