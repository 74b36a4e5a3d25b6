"""Writing a candidate's zip and key. A key is never replaced."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Generator
from dataclasses import asdict, dataclass
from pathlib import Path

from ...storage import StorageError, write_atomic
from ...storage.files import put_in_place
from ...storage.locks import locked
from ...storage.sheets import read_roster
from ..key import KEY_FILE, Cause, Key, read_keys
from ..levels import POINTS
from ..names import clean_name, free_stem
from .handout import code_line, handout, zipped
from .mistakes import MISTAKES
from .task import SECONDS, parts_with_mistakes, task_for
from .variants import VARIANTS, variant_for


@dataclass(frozen=True)
class Request:
    name: str
    level: str
    seed: int | None = None


@dataclass(frozen=True)
class Issued:
    key: Key
    archive: Path
    private: Path
    is_new: bool


def make_key(name: str, level: str, seed: int) -> Key:
    variant = variant_for(seed)
    task, parts = task_for(variant, level), parts_with_mistakes(variant, level)
    # From the rules and not from the seed, which the candidate must not be able to work out.
    letters = hashlib.sha256(f"{name}\n{task.text}\n{variant}".encode()).hexdigest().upper()
    code = f"MS-{letters[:5]}-{letters[5:10]}"
    known = sorted({name for part in parts for case in part.cases for name in case.wrong})
    return Key(
        candidate=name,
        code=code,
        level=level,
        seed=seed,
        variant=asdict(variant),
        summary=variant.summary(level),
        seconds=SECONDS,
        points=POINTS[level],
        rules=task.rules,
        parts=parts,
        causes={name: Cause(MISTAKES[name].message, MISTAKES[name].question) for name in known},
        reference=task.ref.pieces,
        handout=handout(task, code),
    )


def solution_of(key: Key) -> str:
    return code_line(key.code) + "\n\n".join(key.reference.values())


def roster_requests(path: Path, level: str, seed: int | None) -> list[Request]:
    """Two people with one name become "Ada" and "Ada (2)". A repeated row is one person."""
    requests: dict[str, Request] = {}
    seen = set()
    for person in read_roster(path):
        base = name = clean_name(person["name"])
        if (email := person.get("email", "").lower()) and (base, email) in seen:
            continue
        seen.add((base, email))
        number = 1
        while name in requests:
            name = f"{base} ({(number := number + 1)})"
        own_level = person.get("level", "").lower() or level
        if own_level not in POINTS:
            raise StorageError(
                f"{path.name} gives {base} the level {own_level!r}. Use {', '.join(POINTS)}."
            )
        requests[name] = Request(name, own_level, None if seed is None else seed + len(requests))
    return list(requests.values())


def issue(root: Path, requests: list[Request]) -> Generator[Issued, None, None]:
    """A candidate who has a key keeps it, and gets the same zip again if that has gone."""
    with locked(root / "private" / ".lock", for_ever=True):
        keys = read_keys(root)
        for request in requests:
            name = clean_name(request.name)
            readable = {stem: key for stem, key in keys.items() if isinstance(key, Key)}
            stem = next((stem for stem, key in readable.items() if key.candidate == name), "")
            if is_new := not stem:
                if isinstance(problem := keys.get(free_stem(name, [])), StorageError):
                    raise problem  # It may well be this candidate's.
                stem = free_stem(name, [*keys, *[zip.stem for zip in root.glob("send/*.zip")]])
                seed = request.seed
                if seed is None:
                    seed = _fresh_seed([k for k in readable.values() if k.level == request.level])
                keys[stem] = readable[stem] = make_key(name, request.level, seed)
                _write_key(root / "private" / stem, readable[stem])
            archive = root / "send" / f"{stem}.zip"
            if not archive.exists():
                write_atomic(archive, zipped(readable[stem].handout))
            yield Issued(readable[stem], archive, root / "private" / stem, is_new)


def _fresh_seed(earlier: list[Key]) -> int:
    """No variant is used again before all have been used."""
    uses = Counter(variant_for(key.seed) for key in earlier)
    start = secrets.randbelow(10**9)
    return min(range(start, start + len(VARIANTS)), key=lambda seed: uses[variant_for(seed)])


def _write_key(folder: Path, key: Key) -> None:
    """The folder appears whole or not at all."""

    def write(draft: Path) -> None:
        write_atomic(draft / KEY_FILE, key.text())
        write_atomic(draft / "solution.py", solution_of(key))
        write_atomic(draft / "TASK.md", key.handout["TASK.md"])

    put_in_place(folder, write)
