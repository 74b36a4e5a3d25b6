"""The sentences that a learner reads go through gettext. Each is whole, with named fields."""

import gettext
from pathlib import Path

_translations = gettext.translation(
    "minesweeper_lesson", Path(__file__).with_name("locale"), fallback=True
)

_ = _translations.gettext
ngettext = _translations.ngettext


def N_(sentence: str) -> str:
    """Mark a sentence in a table for translation. Pass it to `_` where it is shown."""
    return sentence
