"""Lesson 11's exercises on files. Every case works in a temporary folder of its own."""

import json
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, script
from ..shared.boards import on
from .answers import load_times, record_time, set_aside

_NAME = "best.json"
_GOOD, _CUT = b'{"easy": 30, "hard": 99.5}', b'{"easy": 30, "ha'
_DAMAGED = {
    "not json": [_CUT, b""],
    "not text": [b'{"caf\xe9": 30}'],
    "not times": [b"[30, 99]", b'{"easy": 30, "hard": "fast"}', b"null", b"[]"],
}


@contextmanager
def _elsewhere() -> Iterator[None]:
    """An answer that ignores its `path` must not touch the learner's own files."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        yield


def _readable(seen: tuple[Any, Mapping[str, bytes]]) -> tuple[Any, dict[str, Any]]:
    """A path counts by its name, and the times by their value, however the JSON is spaced."""
    result, files = seen[0], dict[str, Any](sorted(seen[1].items()))
    with suppress(KeyError, ValueError):
        files[_NAME] = json.loads(files[_NAME])
    return (Path(result.name) if isinstance(result, Path) else result), files


def _case(topic: str, files: Mapping[str, bytes], *lines: str, name: str = _NAME) -> Case:
    steps = [
        f"path = Path(place, {name!r})",
        *[f"Path(place, {file!r}).write_bytes({data!r})" for file, data in files.items()],
        *lines,
        "files = {file.name: file.read_bytes() for file in Path(place).iterdir()}",
    ]
    code = [
        f"# Makes a folder with {' and '.join(files) or 'no file'}, then calls your function.",
        "from pathlib import Path",
        "from tempfile import TemporaryDirectory",
        "with TemporaryDirectory(ignore_cleanup_errors=True) as place:",
        *[f"    {step}" for step in steps],
        "result, files  # what the function gave back, and the files afterwards",
    ]
    return script(topic, "\n".join(code), facts={"before": files}, tidy=_readable)


def _lost(t: Trial) -> bool:
    """Is something gone from the folder that the reference keeps?"""
    kept = [data for data in t.before.values() if data in t.expected[1].values()]
    return any(data not in t.actual[1].values() for data in kept)


def _aside_cases() -> Iterator[Case]:
    run = "result = set_aside(path)"
    yield _case("first", {_NAME: b"new"}, run)
    for taken in ([1], [1, 2, 3], [2], [1, 3]):
        older = {f"{_NAME}.damaged{n}": f"old {n}".encode() for n in taken}
        yield _case("taken", {_NAME: b"new", **older}, run)
    yield _case("name", {"scores.txt": b"\xff\r\n"}, run, name="scores.txt")


SET_ASIDE = Exercise(
    set_aside,
    _aside_cases,
    stage=_elsewhere,
    hints=[
        '`path.with_name(f"{path.name}.damaged{number}")` is the path for one number.',
        "Start at 1. Use a `while` loop that goes on for as long as that path `exists()`.",
        "After the loop, call `path.replace(new_path)`, and return `new_path`.",
    ],
    mistakes=[
        Mistake(
            "overwrites-older-copy",
            "An older damaged file was replaced, so its data is lost. Go on counting for as long "
            "as the name is taken.",
            shows=on("taken", lambda t: t.raised(FileExistsError) or _lost(t)),
            errors=True,
        ),
        Mistake(
            "renames-backwards",
            "The code renames a file that is not there. The path in front of `.replace` is the "
            "file as it is now, and the one in the brackets is its new name.",
            shows=lambda t: t.raised(FileNotFoundError, "damaged1' -> "),
            errors=True,
        ),
        Mistake(
            "data-lost",
            "The file's data is not in its folder any more. Was it deleted, or moved to a path "
            "that has no folder in it? `path.with_name` keeps the folder.",
            shows=_lost,
        ),
        Mistake(
            "file-still-there",
            "The damaged file still has its old name, so it would be found again. Rename it.",
            shows=lambda t: _NAME in t.actual[1],
        ),
        Mistake(
            "wrong-name",
            "The data is safe, but the new name is not the one that was asked for. It is the whole "
            "old name, then `.damaged`, then the lowest free number from 1 up.",
            shows=lambda t: t.actual[1] != t.expected[1],
        ),
        Mistake(
            "wrong-result",
            "The file is renamed well. The function must also return the new path, as a `Path`.",
            shows=lambda t: t.actual[1] == t.expected[1],
        ),
    ],
)


def _load_cases() -> Iterator[Case]:
    run = "result = load_times(path)"
    yield _case("good", {_NAME: _GOOD}, run)
    yield _case("missing", {}, run)
    for topic, contents in _DAMAGED.items():
        yield from [_case(topic, {_NAME: data}, run) for data in contents]
    yield _case("again", {_NAME: _CUT, f"{_NAME}.damaged1": b"older"}, run)
    yield _case("no times", {_NAME: b"{}"}, run)
    yield _case("encoding", {_NAME: '\ufeff{"débutant": 30}\r\n'.encode()}, run)
    yield _case("shared", {}, "load_times(path)['easy'] = 30", run)


_DAMAGE_LOST = Mistake(
    "damaged-data-lost",
    "What was in a damaged file is gone. The player could have repaired it. `set_aside` keeps it.",
    shows=_lost,
)

LOAD_TIMES = Exercise(
    load_times,
    _load_cases,
    stage=_elsewhere,
    hints=[
        "Put `times = json.loads(path.read_bytes())` in a `try`. Give it two `except` blocks.",
        "After `FileNotFoundError` there is nothing to set aside. After `ValueError` there is.",
        "If the reading works, ask `is_times(times)`. If not, do the same as for a `ValueError`.",
    ],
    mistakes=[
        Mistake(
            "missing-file",
            "There is no file yet, which is normal in a first game. Nothing can be read then, and "
            "nothing can be set aside.",
            shows=on("missing", lambda t: t.raised(FileNotFoundError)),
            errors=True,
        ),
        Mistake(
            "damage-not-caught",
            "The file is damaged, and the error gets out. Both bad JSON and bad text raise a kind "
            "of `ValueError`. Is the reading inside a `try` that catches that?",
            shows=lambda t: t.case.topic in ("not json", "not text") and t.raised(ValueError),
            errors=True,
        ),
        Mistake(
            "good-file-not-read",
            "This file is good, so its times must come back, and it must stay where it is. An "
            "`except` with no error named can hide a mistake in the lines above it.",
            shows=on("good", lambda t: t.actual[0] is not None),
        ),
        Mistake(
            "empty-is-not-damaged",
            "`{}` is a good file that has no times yet. It must stay where it is.",
            shows=on("no times"),
        ),
        Mistake(
            "reads-as-text",
            "This file is good. It starts with the hidden mark that some editors add. "
            "`json.loads` understands that if it gets the file's bytes.",
            shows=on("encoding"),
        ),
        Mistake(
            "keeps-state",
            "Two calls return one and the same dictionary. Make a new, empty one each time.",
            shows=on("shared"),
        ),
        Mistake(
            "no-return",
            "For this file the function gives back `None`. Every path must return a dictionary.",
            shows=lambda t: t.actual[0] is None,
        ),
        Mistake(
            "wrong-shape-accepted",
            "This file is JSON, but it holds no times. Which given function tells you that?",
            shows=on("not times", lambda t: t.actual[0] != {}),
        ),
        _DAMAGE_LOST,
        Mistake(
            "damaged-file-stays",
            "The damaged file is still in its place, so the next save would write over it.",
            shows=lambda t: t.before and _NAME in t.actual[1],
        ),
        Mistake(
            "loading-writes",
            "Loading made a file. It should only read.",
            shows=on("missing", lambda t: t.actual[1]),
        ),
    ],
)


def _record_cases() -> Iterator[Case]:
    def recorded(topic: str, data: bytes | None, level: str, seconds: float) -> Case:
        run = f"result = record_time(path, {level!r}, {seconds})"
        return _case(topic, {} if data is None else {_NAME: data}, run)

    yield recorded("first", None, "easy", 30)
    yield recorded("faster", b'{"easy": 30}', "easy", 20)
    yield recorded("slower", b'{"easy": 30}', "easy", 40)
    yield recorded("equal", b'{"easy": 30}', "easy", 30)
    yield recorded("levels", _GOOD, "medium", 5000)
    yield recorded("levels", _GOOD, "hard", 99.25)
    yield recorded("slower", _GOOD, "easy", 30.5)
    yield recorded("zero", b'{"easy": 0}', "easy", 5)
    yield recorded("damaged", _CUT, "easy", 50)


RECORD_TIME = Exercise(
    record_time,
    _record_cases,
    stage=_elsewhere,
    hints=[
        "Start with `times = load_times(path)`. It has already dealt with every bad file.",
        "The time is no record if `level in times`, and the old time is lower or the same.",
        "Otherwise set `times[level]`, call `save_times(path, times)`, and return `True`.",
    ],
    mistakes=[
        Mistake(
            "swapped-arguments",
            "`save_times` takes the path first, and the times second.",
            shows=lambda t: t.raised(AttributeError, "'dict' object has no attribute 'with_name'"),
            errors=True,
        ),
        Mistake(
            "first-time-crashes",
            "This level has no time yet, so there is nothing to compare with. Test for that first.",
            shows=lambda t: t.raised(KeyError) or t.raised(TypeError, "'NoneType'"),
            errors=True,
        ),
        Mistake(
            "skips-load-times",
            "The file is missing or damaged. `load_times` handles both, so read it with that.",
            shows=lambda t: (
                t.case.topic in ("first", "damaged")
                and (t.raised(FileNotFoundError) or t.raised(json.JSONDecodeError))
            ),
            errors=True,
        ),
        Mistake(
            "wrong-result",
            "The file is right, but the result is not. It is `True` for a new best time, and "
            "`False` for any other.",
            shows=lambda t: t.actual[1] == t.expected[1] and t.case.topic != "equal",
        ),
        Mistake(
            "not-saved",
            "The first time of a level is always its best, but the file does not have it. Is it "
            "put into the dictionary, and is that saved to `path`?",
            shows=on("first"),
        ),
        Mistake(
            "faster-time-ignored",
            "A faster time did not replace the old one. Fewer seconds are better.",
            shows=on("faster"),
        ),
        Mistake("slower-time-saved", "A slower time replaced the best one.", shows=on("slower")),
        Mistake("tie-counts", "The same time again is not faster.", shows=on("equal")),
        Mistake(
            "other-levels-lost",
            "The times of the other levels are gone. Save the whole dictionary that you loaded.",
            shows=on("levels", lambda t: "easy" not in t.actual[1][_NAME]),
        ),
        Mistake(
            "first-time-ignored",
            "A level's first time is its best, however slow, and whatever other levels have.",
            shows=on("levels", lambda t: t.expected[1][_NAME].keys() - t.actual[1][_NAME].keys()),
        ),
        Mistake(
            "zero-is-a-time",
            "A best time of 0 is taken for no time at all. Ask whether the level is `in` there.",
            shows=on("zero"),
        ),
        _DAMAGE_LOST,
    ],
)
