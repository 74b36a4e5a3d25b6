"""Who a workspace is to its class, and where it reports."""

import platform
import re
import secrets
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..storage import StorageError
from ..storage.records import ADDED_LATER, Count
from ..storage.text import safe_line
from ..workspace import Workspace
from .summary import LONGEST_NAME, Id, Name, Summary

KEY = "class"
CODE_LENGTH = 4  # So much of an id stands for a hidden name.


@dataclass(frozen=True)
class Member:
    """`home` is where the workspace was. A copy that is elsewhere must not report as this one.

    `was_told` is whether they have been shown NEWLY_SHARED, and `in_full` whether it is sent.
    `computer` is where they took this name. It is never shared.
    """

    id: Id
    name: Name
    home: str
    folder: str = ""
    sharing: bool = False
    was_told: bool = field(default=False, metadata=ADDED_LATER)
    in_full: bool = field(default=False, metadata=ADDED_LATER)
    renames: Count = field(default=0, metadata=ADDED_LATER)
    computer: str = field(default="", metadata=ADDED_LATER)

    @property
    def file_name(self) -> str:
        plain = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        words = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:40]
        return f"{words or 'learner'}-{self.id}.json"

    @property
    def path(self) -> Path:
        return Path(self.folder, self.file_name)

    def lives_in(self, workspace: Workspace) -> bool:
        return Path(self.home) == workspace.root

    def summary(self, workspace: Workspace, now: int) -> Summary:
        return replace(Summary.of(workspace, self.id, self.name, now), renames=self.renames)

    def save(self, workspace: Workspace) -> None:
        with workspace.locked():
            workspace.write(KEY, self)


def stored(workspace: Workspace) -> Member | None:
    return workspace.read(KEY, Member)


def reporting(workspace: Workspace) -> Member | None:
    """The member whose file this workspace keeps up to date, if any."""
    member = workspace.peek(KEY, Member)
    if member and member.sharing and member.lives_in(workspace) and not workspace.is_solved:
        return member
    return None


def is_copy(member: Member, workspace: Workspace) -> bool:
    """Whether the workspace that this one came from is still there. If not, it was moved."""
    if member.lives_in(workspace):
        return False
    try:
        original = Workspace(Path(member.home)).peek(KEY, Member)
    except StorageError:  # It is in someone else's home folder.
        return True
    return original is not None and original.id == member.id


def called(workspace: Workspace, name: str) -> Member:
    """The workspace's member under this name, or a new one if the workspace is a copy."""
    if workspace.is_solved:
        raise StorageError(
            f"{workspace.root} is the solved edition, which never reports to a class. "
            "Name your own workspace with --dir."
        )
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise StorageError(f"A name needs 1 to {LONGEST_NAME} characters, not {len(name)}.")
    name, known = safe_line(name, LONGEST_NAME), stored(workspace)
    home, computer = str(workspace.root), platform.node()
    if known is None or is_copy(known, workspace):
        return Member(secrets.token_hex(8), name, home, computer=computer)
    if known.name != name:
        is_here = known.computer == computer if known.computer else known.lives_in(workspace)
        # The original of a copy from another computer is out of sight. A new name gives it away.
        id, renames = (known.id, known.renames + 1) if is_here else (secrets.token_hex(8), 0)
        known = replace(known, id=id, name=name, renames=renames, computer=computer)
    # Sharing stopped when the workspace moved, and only `join` starts it again.
    sharing = known.sharing and known.lives_in(workspace)
    return replace(known, home=home, sharing=sharing)
