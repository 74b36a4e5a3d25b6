"""Saved games. Each save is a new file, so none is ever lost to another."""

import json
import time
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from ..engine import Game, Rules
from ..engine.layout import read_layout
from ..engine.validation import check_cell, check_whole_number
from ..storage import explained, write_atomic
from .match import MOVES, Match
from .settings import PlayError, Settings, data_folder

VERSION = 1

_LARGEST_FILE = 2_000_000  # bytes


def save(match: Match) -> Path:
    data = {
        "version": VERSION,
        **asdict(match.settings),
        "seed": match.seed,
        "layout": match.layout,
        "start": match.start,
        "moves": match.moves,
        "seconds": round(match.seconds, 3),
    }
    text = json.dumps(data, default=int) + "\n"
    if len(text) > _LARGEST_FILE:
        raise PlayError("This game has too many moves to save.")
    write_atomic(
        path := _claim(f"{time.strftime('%Y-%m-%d_%H%M%S')}_{match.settings.preset}"), text
    )
    return path


def _claim(stem: str) -> Path:
    """A file name that no other kernel gets, even in the same second."""
    folder = data_folder() / "saves"
    with explained(f"write in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        for number in count():
            path = folder / f"{stem}{f'_{number}' if number else ''}.json"
            try:
                path.touch(exist_ok=False)
                break
            except FileExistsError:
                continue
    return path


def saved_games() -> dict[str, Path]:
    """By name, newest first. An empty file is a save that failed."""
    with explained("list the saved games"):
        paths = sorted((data_folder() / "saves").glob("*.json"), reverse=True)
        return {path.stem: path for path in paths if path.stat().st_size}


def load(path: Path) -> Match:
    with explained(f"read {path}"), path.open("rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    try:
        if len(content) > _LARGEST_FILE:
            raise ValueError(f"it is larger than {_LARGEST_FILE:,} bytes")
        data = json.loads(content)
        check_whole_number("version", data["version"])
        if data["version"] <= VERSION:
            return _match_from(data)
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise PlayError(f"{path.name} is damaged, or is not a saved game: {cause}") from None
    raise PlayError(f"{path.name} was saved by a newer minesweeper-lesson. Update this one.")


def _match_from(data: dict[str, Any]) -> Match:
    rules = Rules(*[data["rules"][name] for name in asdict(Rules())])
    settings = Settings(
        data["rows"], data["cols"], data["mines"], rules, data.get("no_guess", False)
    )
    layout, start, seconds = data["layout"], data["start"], data["seconds"]
    check_whole_number("seed", data["seed"])
    if layout is not None:
        rows, cols, mines = read_layout(layout)
        if (rows, cols, len(mines)) != (settings.rows, settings.cols, settings.mines):
            raise ValueError("its layout does not fit its settings")
        layout = Game.from_layout(layout).layout()
    if start is not None:
        row, col = start = tuple(start)
        check_cell(row, col, settings.rows, settings.cols)
    moves = [(kind, row, col) for kind, row, col in data["moves"]]
    if any(kind not in MOVES for kind, _, _ in moves):
        raise ValueError(f"a move is not one of {', '.join(MOVES)}")
    if not isinstance(seconds, int | float) or not 0 <= seconds < 10**9:
        raise ValueError(f"seconds cannot be {seconds!r:.30}")
    match = Match(settings, data["seed"], Game, layout, start)
    match.resume(moves, seconds)
    return match
