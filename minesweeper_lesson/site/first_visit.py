"""The workspace of a new learner. It is made in advance, so a first visit waits for no Python."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..curriculum.course import Lesson, Listing
from ..workspace import Workspace
from ..workspace.archive import work_in
from ..workspace.folder import ADDED
from ..workspace.lessons import install
from ..workspace.record import Added
from .places import folder_of


def first_visit(lessons: Sequence[Lesson]) -> bytes:
    """The text of each file. Records come first, as a missing notebook is simply copied again."""
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch))
        install(workspace, add=[lesson.path.parent for lesson in lessons])
        listings = [replace(Listing.of(lesson), folder=folder_of(lesson)) for lesson in lessons]
        workspace.write(ADDED, Added(listings))
        files = work_in(workspace.root)
    return json.dumps({name: files[name].decode("utf-8") for name in sorted(files)}).encode()
