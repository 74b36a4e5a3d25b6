"""One variant at one level: its text, and its hidden cases with their answers."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ...guard.run import run_trusted
from ...widgets.headless import headless
from ..boards import run
from ..key import TESTS, HiddenCase, Rule, Section, digest, edited
from ..levels import ESTIMATES, FULL, POINTS, SKILLS
from ..probes import observe
from . import board_cases, function_cases, game_cases, harder_cases
from .examples import examples
from .mistakes import MISTAKES
from .reference import Reference
from .variants import Variant

SECONDS = 3

_SKILL_LETTERS = {
    "algorithms": "ANPUF",
    "rules": "GMC",
    "widgets": "W",
    "encapsulation": "K",
    "errors": "E",
    "debugging": "B",
    "testing": "T",
    "scale": "S",
    "deduction": "D",
}
_EVERY, _LONG = tuple(POINTS), ("junior", *FULL)
_FUNCTIONS = ["make_grid", "neighbors", "place_mines", "number_grid", "flood"]

# (cases, levels, subjects, helpers). A part comes after the parts that judge its helpers.
_PARTS: list[
    tuple[Callable[[Reference], Iterator[HiddenCase]], tuple[str, ...], list[str], list[str]]
] = [
    (function_cases.make_grid, ("junior",), ["make_grid"], []),
    (function_cases.neighbors, _EVERY, ["neighbors"], _FUNCTIONS[:1]),
    (function_cases.place_mines, _LONG, ["place_mines"], _FUNCTIONS[:2]),
    (function_cases.number_grid, _EVERY, ["number_grid"], _FUNCTIONS[:2]),
    (function_cases.flood, _EVERY, ["flood"], _FUNCTIONS[:2]),
    (game_cases.revealing, _EVERY, ["Game"], _FUNCTIONS),
    (game_cases.ending, _EVERY, ["Game"], _FUNCTIONS),
    (game_cases.random_games, FULL, ["Game"], _FUNCTIONS),
    (game_cases.marking, FULL, ["Game"], _FUNCTIONS),
    (game_cases.chording, FULL, ["Game"], _FUNCTIONS),
    (game_cases.game_errors, _EVERY, ["Game"], _FUNCTIONS),
    (game_cases.encapsulation, _LONG, ["Game"], _FUNCTIONS),
    (harder_cases.fewest_clicks, FULL, ["fewest_clicks"], _FUNCTIONS),
    (harder_cases.deduce, ("senior",), ["deduce"], _FUNCTIONS),
    (harder_cases.flood_scale, ("senior",), ["flood"], ["neighbors", "number_grid"]),
    (harder_cases.mines_scale, ("senior",), ["place_mines"], ["neighbors"]),
    (harder_cases.game_scale, ("senior",), ["Game"], _FUNCTIONS),
    (board_cases.make_board, _LONG, ["make_board"], []),
    (board_cases.whole_game, _LONG, ["make_board"], [*_FUNCTIONS, "Game"]),
    (harder_cases.tests, FULL, [], []),
]


@dataclass(frozen=True)
class Task:
    ref: Reference
    text: str
    identity: str  # What task codes are made from. It stays the same when the advice is reworded.
    public_tests: str
    rules: dict[str, Rule]
    parts: list[Section]


@cache
def task_for(variant: Variant, level: str) -> Task:
    ref = Reference(variant, level)
    parts = [
        Section(
            make.__name__,
            subjects,
            [name for name in helpers if name in ref.pieces],
            list(make(ref)) if make.__name__ == TESTS else _answered(ref, _asked(ref, make(ref))),
        )
        for make, levels, subjects, helpers in _PARTS
        if level in levels
    ]
    used = {case.rule[0] for part in parts for case in part.cases}
    scoring = [
        (SKILLS[skill], ", ".join(filter(used.__contains__, _SKILL_LETTERS[skill])), worth)
        for skill, worth in POINTS[level].items()
    ]
    shown = examples(ref)
    faulty = list(harder_cases.FAULTY_GAMES)
    values = {"ex": shown, "scoring": scoring, "seconds": SECONDS, "faulty": faulty}
    text, identity = (
        _reflowed(ref.render("TASK.md", estimate=ESTIMATES[level], for_code=for_code, **values))
        for for_code in (False, True)
    )
    public_tests = ref.render("test_public.py", ex=shown)
    return Task(ref, text, identity, public_tests, _rules_in(text), parts)


def _asked(ref: Reference, cases: Iterator[HiddenCase]) -> Iterator[HiddenCase]:
    """A screening task has no rules on encapsulation, and only two on errors, both for a Game."""
    for case in cases:
        is_kept = case.rule[0] not in "EK" or case.rule in ("E1", "E5") and "game." in case.code
        if is_kept or not ref.short:
            yield case


def _answered(ref: Reference, cases: Iterator[HiddenCase]) -> list[HiddenCase]:
    """A slow case with a plain answer brings its own."""
    with headless():
        return [
            case if case.expected else replace(case, expected=observe(case.code, ref.names))
            for case in cases
        ]


def _reflowed(text: str) -> str:
    """The template's choices leave lines of uneven length. Code in backticks is not broken."""

    def fill(paragraph: re.Match[str]) -> str:
        words = re.sub(r"`[^`]+`", lambda code: code[0].replace(" ", "\0"), paragraph[0])
        indent = "  " * words.startswith("- ")
        lines = textwrap.wrap(
            " ".join(words.split()), 96, subsequent_indent=indent, break_on_hyphens=False
        )
        return "\n".join(lines).replace("\0", " ")

    return re.sub(r"^[^\s#|].*(\n(?!- ).+)*", fill, text, flags=re.MULTILINE)


def _rules_in(text: str) -> dict[str, Rule]:
    skills = {letter: skill for skill, letters in _SKILL_LETTERS.items() for letter in letters}
    found = re.findall(r"^- \*\*([A-Z]\d)\*\* (.*(?:\n  .*)*)", text, flags=re.MULTILINE)
    return {label: Rule(skills[label[0]], " ".join(words.split())) for label, words in found}


@cache
def parts_with_mistakes(variant: Variant, level: str) -> list[Section]:
    """Each case also records what the known mistakes give, where that differs from the answer."""
    task = task_for(variant, level)
    parts = {p.name: replace(p, cases=[replace(c, wrong={}) for c in p.cases]) for p in task.parts}
    with headless():
        for name, mistake in MISTAKES.items():
            if all(old in task.ref.source for old, _ in mistake.edits):
                names = run(edited(task.ref.source, mistake.edits))
                for case in [
                    c for part in parts if part in mistake.parts for c in parts[part].cases
                ]:
                    if (result := _result(case, names)) != ["returned", case.expected]:
                        case.wrong[name] = digest(result)
    return list(parts.values())


def _result(case: HiddenCase, names: dict[str, Any]) -> list[Any]:
    outcome = run_trusted(lambda: observe(case.code, names))
    return ["raised", outcome.fault.kind.__name__] if outcome.fault else ["returned", outcome.value]
