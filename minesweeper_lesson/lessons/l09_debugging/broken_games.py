"""The broken games of lesson 09. Each runs the notebook's version of its function, if any."""

import linecache
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...checking.judge import is_starter
from ...curriculum.naming import name_of
from ...engine.grid import Cell
from ...engine.validation import check_cell
from ...guard.run import run_guarded
from ...render.message import Block, Code, Message, Pictures
from ...render.picture import Picture, cells_of
from ...render.verdict import printed_blocks
from ...widgets.frame import Frame
from .. import kit_course
from .hunt_board import HuntBoard, HuntGame, Suspects

_LARGEST_BOARD = 400  # cells

# On each of these boards, the click that the lesson asks for shows the symptom.
_LAYOUTS = {
    "choose_mines": None,
    "open_area": [".....", ".....", "....*", "*...."],
    "mines_to_find": [".*...", "...*.", "*...."],
    "is_cleared": ["....*.", "....*.", "....*."],
    "lay_out": [".....", ".....", "*..**"],
    "cell_color": ["....*.", "....*.", "...**."],
}
_DENSE, _SEED = (5, 5, 16), 0  # for the hunt in which the mines are not laid yet


def broken_game(name: Any) -> Frame:
    """Show the small game of one bug hunt, such as `broken_game("open_area")`."""
    make_game, whose = _prepare(name, None, sys._getframe(1).f_globals)
    Message("", [f"This game runs {whose}."], "plain").show()
    return Frame(HuntBoard, make_game)


def try_clicks(name: Any, clicks: Iterable[Cell], layout: str | list[str] | None = None) -> Message:
    """Reveal these cells in a hunt's game, and draw the result beside the x-ray view."""
    make_game, whose = _prepare(name, layout, sys._getframe(1).f_globals)
    game, given = make_game(), list(clicks)
    if game.rows * game.cols > _LARGEST_BOARD:
        raise ValueError(f"try_clicks takes boards of at most {_LARGEST_BOARD} cells")
    if not all(isinstance(cell, tuple | list) and len(cell) == 2 for cell in given):
        raise TypeError(f"clicks must be a list of (row, col) pairs, like [(0, 0)], not {clicks!r}")
    cells = [(row, col) for row, col in given]
    for row, col in cells:
        check_cell(row, col, game.rows, game.cols)

    def click_all() -> None:
        for row, col in cells:
            game.reveal(row, col)

    outcome = run_guarded(click_all)
    seen = Picture(cells_of(game.view()), "The player sees", frozenset(cells))
    result = "it did not finish" if outcome.fault else f"the state is {game.state.name}"
    blocks: list[Block] = [
        f"After a click on {', '.join(map(str, cells)) or 'nothing'} with {whose}, {result}.",
        Pictures([seen, game.xray()]),
        *([Code(str(outcome.fault))] if outcome.fault else []),
        *printed_blocks(outcome.printed),
    ]
    return Message("", blocks).show()


def _prepare(
    hunt: Any, layout: str | list[str] | None, scope: Mapping[str, Any]
) -> tuple[Callable[[], HuntGame], str]:
    """A maker of games, and whose version of the function they run."""
    name = name_of(kit_course(), hunt, scope)
    if name not in _LAYOUTS:
        raise ValueError(f"There is no bug hunt called {name!r}. They are: {', '.join(_LAYOUTS)}.")
    function: Any = hunt if callable(hunt) else scope.get(name)
    changed = callable(function) and not is_starter(kit_course().exercises[name], function)
    uses = replace(Suspects(), **{name: function if callable(function) else _broken(name)})
    board = _LAYOUTS[name] if layout is None else layout

    def make_game() -> HuntGame:
        game = HuntGame(*_DENSE, seed=_SEED) if board is None else HuntGame.from_layout(board)
        game.uses = uses
        return game

    return make_game, f"{'your' if changed else 'the broken'} `{name}`"


def _broken(name: str) -> Any:
    """Its text is put on record, so that an error can show the line."""
    source, filename, namespace = (
        kit_course().starter_of(name),
        f"<broken {name}>",
        dict(kit_course().library.values),
    )
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]
