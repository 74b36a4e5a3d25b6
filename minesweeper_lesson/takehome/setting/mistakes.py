"""Known mistakes, each as a change to the reference. A key records what each one returns."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from ..key import Edits


@dataclass(frozen=True)
class Mistake:
    parts: list[str]  # where to look for it
    edits: Edits  # A mistake whose edits do not fit a variant's reference does not apply there.
    message: str
    question: str


_TEXT = Path(__file__).with_name("mistakes.toml").read_text(encoding="utf-8")
MISTAKES = {name: Mistake(**fields) for name, fields in tomllib.loads(_TEXT).items()}
