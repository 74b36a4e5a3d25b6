"""Layout text: a board written down as rows of `*` and `.`."""

import re

from .grid import Cell
from .validation import check_size


def read_layout(layout: str | list[str]) -> tuple[int, int, set[Cell]]:
    """Return (rows, cols, mines) for lines of "*" (a mine) and "." (a safe cell)."""
    lines = layout_lines(layout)
    header = re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})", lines[0][1]) if lines else None
    body = [(number, "".join(line.split())) for number, line in lines[1 if header else 0 :]]
    if not body:
        raise ValueError("the layout has no rows: write one line of '*' and '.' for each row")
    rows, cols = len(body), max(len(body[0][1]), 1)
    check_size(rows, cols)
    mines = set()
    for row, (number, line) in enumerate(body):
        check_layout_line(number, line, cols)
        mines.update([(row, col) for col in range(cols) if line[col] == "*"])
    if header and (int(header[1]), int(header[2])) != (rows, cols):
        raise ValueError(
            f"line {lines[0][0]} says {header[1]} x {header[2]}, but the rows make {rows} x {cols}"
        )
    return rows, cols, mines


def layout_lines(layout: str | list[str]) -> list[tuple[int, str]]:
    """Return (line number, text) pairs, without the blank lines at either end."""
    if isinstance(layout, list | tuple) and all(isinstance(line, str) for line in layout):
        layout = "\n".join([line.rstrip("\r\n") for line in layout])
    if not isinstance(layout, str):
        raise TypeError(f"a layout must be text or a list of rows of text, not {layout!r:.60}")
    text = layout.removeprefix("\ufeff").rstrip()
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1)]
    first = next((number for number, line in lines if line), 1)
    return lines[first - 1 :]


def check_layout_line(number: int, line: str, cols: int) -> None:
    """Raise ValueError unless the line is one row of a board with this many columns."""
    unknown = re.search(r"[^*.]", line)
    if unknown:
        raise ValueError(f"line {number} has {unknown[0]!r}: only '*' and '.' are allowed")
    if len(line) != cols:
        raise ValueError(f"line {number} has {len(line)} cells, but the first row has {cols}")
