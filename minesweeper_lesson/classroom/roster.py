"""Matching the names that learners typed with the people on a roster."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ..storage.names import UNSPACED, plain, spelled_out

Person = Mapping[str, str]

ACCOUNTS = ("email", "username")
_NEEDLESS_SPACE = re.compile(f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")


def match(people: Sequence[Person], names: Mapping[str, str]) -> tuple[list[str], set[str]]:
    """Given names by id, return the people with no file, and the ids that are nobody's.

    Each file counts for one person, so two people of one name need two files.
    """
    missing, unclaimed = list(people), dict(names)
    # The strictest comes first, so that Zoë and Zoe each get their own.
    for form in (str.casefold, _loose, _spelled_out, _unspaced, _turned):
        ids: dict[str, list[str]] = defaultdict(list)
        for id, name in unclaimed.items():
            ids[form(name)].append(id)
        waiting, missing = missing, []
        for person in waiting:
            if found := next(filter(None, map(ids.get, _forms(person, form))), None):
                del unclaimed[found.pop()]
            else:
                missing.append(person)
    return [person["name"] for person in missing], set(unclaimed)


def _forms(person: Person, form: Callable[[str], str]) -> list[str]:
    """On a hub, a learner's name is their account."""
    accounts = [person.get(key, "") for key in ACCOUNTS]
    return [form(name) for name in [person["name"], *accounts, accounts[0].split("@")[0]] if name]


def _words(name: str) -> list[str]:
    """Without a remark in brackets, such as "(Guest)"."""
    return re.sub(r"[.,_·・、-]|(?<=.)\([^()]*\)", " ", re.sub("['’`]", "", plain(name))).split()


def _loose(name: str) -> str:
    """Without punctuation or word order: "Lovelace, Ada" is Ada Lovelace."""
    return " ".join(sorted(_words(name)))


def _spelled_out(name: str) -> str:
    return _loose(spelled_out(name))


def _unspaced(name: str) -> str:
    return _NEEDLESS_SPACE.sub("", " ".join(_words(name)))


def _turned(name: str) -> str:
    """伟 王 is 王伟."""
    return _unspaced(" ".join(reversed(_words(name))))
