"""A lesson's notebook as it is handed out. It is plain JSON here, so a lesson needs no nbformat."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..storage import StorageError, explained

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_STARTER_TAGS = ("exercise:", "challenge:", "method:")


def handed_out(path: Path) -> dict[str, Any]:
    """With no outputs, the kernel that every learner has, and a lasting id for each cell."""
    with explained(f"read {path}"):
        content = path.read_bytes()
    try:
        notebook = json.loads(content)
        if notebook["nbformat"] != 4:
            raise ValueError(f"it has format {notebook['nbformat']}, and not 4")
        cells: dict[str, dict[str, Any]] = {}
        for cell in map(_clean, notebook["cells"]):
            while cell["id"] in cells:
                cell["id"] = _id_from(cell["id"])
            cells[cell["id"]] = cell
        metadata = {**notebook.get("metadata", {}), "kernelspec": KERNEL}
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        reason = f"{error} is missing" if isinstance(error, KeyError) else error
        raise StorageError(f"{path} cannot be read as a notebook: {reason}.") from None
    metadata.pop("widgets", None)
    return {"cells": [*cells.values()], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def starter_name(cell: Mapping[str, Any]) -> str:
    """What is to be written in this cell, such as `neighbors` or `Board.redraw`. Else empty."""
    tags = cell["metadata"].get("tags", [])
    return next((tag.partition(":")[2] for tag in tags if tag.startswith(_STARTER_TAGS)), "")


def starters_in(path: Path, name: str) -> dict[str, str]:
    """The code that is handed out for a name. A class comes with the cells of its methods."""
    starters = {starter_name(cell): cell["source"] for cell in handed_out(path)["cells"]}
    found = {key: code for key, code in starters.items() if name in (key, key.partition(".")[0])}
    if not found:
        raise StorageError(f"{path} has no cell with the tag `exercise:{name}`.")
    return found


def methods_in(paths: Iterable[Path]) -> dict[str, str]:
    """The methods that have a cell of their own, in lower case, with and without their class."""
    names = [starter_name(cell) for path in paths for cell in handed_out(path)["cells"]]
    methods = [name for name in reversed(names) if "." in name]
    return {key.lower(): name for name in methods for key in (name, name.partition(".")[2])}


def _clean(cell: dict[str, Any]) -> dict[str, Any]:
    kind, metadata = cell["cell_type"], {**cell.get("metadata", {})}
    source, tags = "".join(cell["source"]).replace("\r\n", "\n"), metadata.get("tags", [])
    if kind not in ("code", "markdown", "raw"):
        raise ValueError(f"a cell has the type {kind!r}")
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise ValueError("a cell's tags are not a list of texts")
    has_id = re.fullmatch(r"[\w-]{1,64}", cell.get("id") or "", re.ASCII)
    known_by = next((tag for tag in tags if ":" in tag), source)
    clean = {"cell_type": kind, "metadata": metadata, "source": source}
    clean["id"] = cell["id"] if has_id else _id_from(known_by)
    if kind == "code":
        return {**clean, "execution_count": None, "outputs": []}
    return {**clean, "attachments": dict(cell["attachments"])} if "attachments" in cell else clean


def _id_from(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
