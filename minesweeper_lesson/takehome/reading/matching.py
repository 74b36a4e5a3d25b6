"""Whose submission is this? The task code in it says, or else its name does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...storage import StorageError
from ...storage.names import words
from ..errors import CannotGrade
from ..key import Key
from ..names import NAME_LINE, clean_name
from .files import entries_of, read_files
from .signatures import namesakes, signatures_in, signed_by

Keys = dict[str, Key | StorageError]  # by the name of the private folder

_TASK_CODE = re.compile(r"\bMS-[0-9A-F]{5}-[0-9A-F]{5}\b")
_OUR_NAMES = re.compile(r"minesweeper(-task)?|test_\w+")
_DEEPEST_INBOX = 3  # folders
_BLANKS = 6  # The shortest starter has this many.
_REMEDY = "Grade it by itself, with --candidate NAME."


@dataclass
class Sent:
    path: Path
    stem: str = ""  # empty if nobody was matched
    files: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    origins: dict[str, str] = field(default_factory=dict)  # of its files, if it was put together

    def origin_of(self, file: str) -> str:
        """Where the interviewer finds one of its files."""
        is_itself = self.path.is_file() and file == self.path.name
        return self.origins.get(file) or str(self.path if is_itself else self.path / file)


def stem_for(candidate: str, keys: Keys) -> str:
    name = clean_name(candidate)
    exact = [stem for stem, key in keys.items() if isinstance(key, Key) and key.candidate == name]
    alike = [stem for stem in keys if words(stem) == words(name)]
    for found in (exact, [name] * (name in keys), alike):
        if len(found) == 1:
            return found[0]
    raise StorageError(f"No one key is called {name}. There are: {', '.join(keys)}.")


def submissions(
    path: Path, root: Path, keys: Keys, chosen: str = "", depth: int = 0
) -> Iterator[Sent]:
    """A folder that holds several people's work is an inbox, and each thing in it counts."""
    # `grade .` must not take our own solutions for the candidates'.
    holds_ours = root.resolve().is_relative_to(path.resolve())
    if holds_ours or path.is_dir() and not chosen and depth < _DEEPEST_INBOX:
        ours = [(root / name).resolve() for name in ("private", "send", "reports", "marks")]
        entries = [entry for entry in entries_of(path) if entry.resolve() not in ours]
        inside = [s for entry in entries for s in submissions(entry, root, keys, chosen, depth + 1)]
        whole = list(filter(_stands_alone, inside))
        is_named = len({sent.stem for sent in whole} - {""}) < 2 and _named(
            path.resolve().name, keys
        )
        if holds_ours or len({sent.stem or sent.path for sent in whole}) > 1 and not is_named:
            yield from whole if holds_ours else inside
            return
    yield _identified(path, keys, chosen)


def _stands_alone(sent: Sent) -> bool:
    """Is this a submission, and not one file of one?"""
    if not sent.files:
        return sent.path.is_file() and sent.path.suffix.lower() == ".zip"
    text = "".join(sent.files.values())
    if not sent.stem and NAME_LINE in text and text.count("raise NotImplementedError") >= _BLANKS:
        return False  # The other starter of a shared task, which they did not work in or sign.
    signs = ["def neighbors" in text, "class Game:" in text]
    return bool(_TASK_CODE.search(text)) or (any(signs) if sent.stem else all(signs))


def _identified(path: Path, keys: Keys, chosen: str) -> Sent:
    sent = Sent(path)
    named = _named(path.resolve().name, keys)
    try:
        sent.files = read_files(path)
        codes = {code for text in sent.files.values() for code in _TASK_CODE.findall(text)}
        owners = [stem for stem, key in keys.items() if isinstance(key, Key) and key.code in codes]
        group = {s: k for s, k in keys.items() if isinstance(k, Key) and k.shared_code in codes}
        nearby = [path.resolve().parent.name, *[_OUR_NAMES.sub("", at) for at in sent.files]]
        if chosen:
            sent.stem = chosen
            if codes and owners != [chosen] and (owners or chosen not in group):
                sent.notes.append("It carries another task's code, so the rules may differ.")
        elif group and not owners:
            by_name, named = named, []  # If there is doubt, it must not take anybody's row.
            sent.stem = _one_of(group, sent, by_name, _named(" ".join(nearby), keys))
        else:
            sent.stem = _owner(codes, owners, named or _named(" ".join(nearby), keys), keys)
            if named and sent.stem not in named:
                sent.notes.append(f"Its name suggests {named[0]}, but the task code decided.")
    except CannotGrade as problem:
        sent.problem = str(problem)
        sent.stem = chosen or (named[0] if len(named) == 1 else "")
    return sent


def _one_of(group: dict[str, Key], sent: Sent, named: list[str], nearby: list[str]) -> str:
    """A shared task's code names nobody. A wrong guess would replace somebody else's result."""
    lines = signatures_in(sent.files)
    signers = [found for line in lines if (found := signed_by(line, group))]
    signed = sorted(set(signers[0]).intersection(*signers)) if signers else []
    quoted = " and ".join(repr(line[:100]) for line in lines)
    if signers and not signed:
        raise CannotGrade(
            f"It is signed by several people: {quoted}. If it is a zip of several submissions, "
            f"unpack it and grade the folder. Otherwise: {_REMEDY}"
        )
    if signed and named and not set(signed) & set(named):
        raise CannotGrade(f"It is signed {quoted}, but its name suggests {named[0]}. {_REMEDY}")
    fitting = signed or [stem for stem in named or nearby if stem in group]
    # "Ada.py" may as well be from "Ada (2)", whose number is ours and not hers.
    fitting = signed or [twin for stem in fitting for twin in namesakes(stem, group)]
    if len(fitting) != 1:
        said = f"It is signed {quoted}" if lines else "Its line for a name is empty"
        which = f"could be from {' or '.join(fitting)}" if fitting else "nothing says whose it is"
        raise CannotGrade(f"This is a shared task. {said}, and {which}. {_REMEDY}")
    if lines and not signed:
        sent.notes.append(f"It is signed {quoted}, which fits nobody. Its file's name decided.")
    elif lines and len(words(fitting[0])) == 1:
        sent.notes.append(f"It is signed {quoted}, which was taken for {fitting[0]}.")
    return fitting[0]


def _owner(codes: set[str], owners: list[str], named: list[str], keys: Keys) -> str:
    if len(owners) == 1:
        return owners[0]
    if owners:
        raise CannotGrade(
            f"It carries the task codes of {' and '.join(owners)}. If it is a zip of several "
            f"submissions, unpack it and grade the folder. Otherwise: {_REMEDY}"
        )
    if len(named) == 1 and (not codes or isinstance(keys[named[0]], StorageError)):
        return named[0]
    if codes:
        raise CannotGrade(
            f"Its task code {min(codes)} belongs to no key here. Give the --dir that the task was "
            f"made in. If the code was mistyped: {_REMEDY}"
        )
    which = f"fits {' and '.join(named)}" if named else "fits no candidate"
    raise CannotGrade(f"It has no task code, and its name {which}. {_REMEDY}")


def _named(text: str, keys: Keys) -> list[str]:
    """The file ann-lee.py names Ann Lee, and not a candidate who is called Ann."""
    if (exact := text.partition(".")[0]) in keys:
        return [exact]
    parts = words(text)[:200]
    runs = {"".join(parts[at : at + n]) for at in range(len(parts)) for n in range(1, 9)}
    found = {stem: name for stem in keys if (name := "".join(words(stem))) in runs}
    longer = set(found.values())
    return [stem for stem, name in found.items() if not any(name in o for o in longer - {name})]


def merged(everything: list[Sent], keys: Keys) -> list[Sent]:
    """Several things from one candidate are one submission, like the files of a folder."""
    groups: dict[object, list[Sent]] = {}
    for sent in {sent.path.resolve(): sent for sent in everything}.values():
        groups.setdefault(sent.stem or sent.path, []).append(sent)
    return [sent for group in groups.values() for sent in _merge(group, keys)]


def _merge(group: list[Sent], keys: Keys) -> Iterator[Sent]:
    stem = group[0].stem
    others = [s for s in group if (n := _named(s.path.resolve().name, keys)) and stem not in n]
    if stem and 0 < len(others) < len(group):  # Somebody's copy must not replace the original.
        for sent in others:
            yield Sent(sent.path, problem=f"It carries the task code of {stem}. {_REMEDY}")
        group = [sent for sent in group if sent not in others]
    readable = [sent for sent in group if not sent.problem]
    if len(group) == 1 or not readable:
        yield group[0]
        return
    whole = Sent(readable[0].path, stem)
    whole.notes.append(f"Read as one submission: {', '.join(sent.path.name for sent in readable)}.")
    for number, sent in enumerate(sorted(group, key=lambda sent: sent.path), 1):
        whole.notes += sent.notes + [f"{sent.path.name}: {sent.problem}"] * bool(sent.problem)
        whole.files |= {f"{number}/{name}": text for name, text in sent.files.items()}
        whole.origins |= {f"{number}/{name}": sent.origin_of(name) for name in sent.files}
    yield whole
