"""The line on which a candidate signs a shared task, and whom it fits."""

import json
import re
from contextlib import suppress

from ...storage.names import words
from ...storage.text import EMAIL
from ..key import Key
from ..names import NAME_LINE

# People also sign on the next line, as a comment.
_SIGNED = re.compile(rf"^[ \t]*{NAME_LINE}[ \t]*(?:\n[ \t]*#)?(.*)", re.MULTILINE | re.IGNORECASE)


def signatures_in(files: dict[str, str]) -> list[str]:
    found = (line.strip() for text in files.values() for line in _SIGNED.findall(_code(text)))
    return sorted({line[:300] for line in found if words(line[:300])})


def _code(text: str) -> str:
    with suppress(ValueError, LookupError, TypeError, RecursionError):  # It is no notebook.
        return "\n\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    return text


def signed_by(line: str, group: dict[str, Key]) -> list[str]:
    """By address, or else by every word of a name in any order. The longest name is meant."""
    addresses = EMAIL.findall(line.lower())
    if found := [stem for stem, key in group.items() if key.email in addresses]:
        return found
    written = words(EMAIL.sub(" ", line))
    names = {stem: _name(key) for stem, key in group.items()}
    fitting = {
        stem: set(name)
        for stem, name in names.items()
        if name and (set(name) <= set(written) or "".join(name) == "".join(written))
    }
    return [s for s, name in fitting.items() if not any(name < o for o in fitting.values())]


def namesakes(stem: str, group: dict[str, Key]) -> list[str]:
    """Those whom a file of this name could be from. Only we give a name its number."""
    if _name(group[stem]) != words(group[stem].candidate):
        return [stem]
    return [other for other, key in group.items() if _name(key) == _name(group[stem])]


def _name(key: Key) -> tuple[str, ...]:
    return words(re.sub(r" \(\d+\)$", "", key.candidate))
