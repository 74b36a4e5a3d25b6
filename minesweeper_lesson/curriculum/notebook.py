"""A lesson's notebook as it is handed out. It is plain JSON here, so a lesson needs no nbformat."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from ..storage import StorageError, explained
from ..storage.text import decoded

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def handed_out(path: Path) -> dict[str, Any]:
    """With no outputs, the kernel that every learner has, and a lasting id for each cell."""
    with explained(f"read {path}"):
        text = decoded(path.read_bytes())
    try:
        notebook = json.loads(text)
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
