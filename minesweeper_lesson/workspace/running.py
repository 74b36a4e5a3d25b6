"""Running a notebook with no browser."""

from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode


def client_for(notebook: NotebookNode, folder: Path, cell_seconds: int) -> NotebookClient:
    client = NotebookClient(
        notebook, timeout=cell_seconds, resources={"metadata": {"path": str(folder)}}
    )
    client.widget_registry = {}  # While it plays an Output widget, it can miss a cell's end.
    return client
