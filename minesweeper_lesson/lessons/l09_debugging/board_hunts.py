"""The two bug hunts in the drawing of the board."""

from typing import Any

from ...authoring import Case, Exercise, Mistake, Trial, WrongShape, call, script
from ...engine.looks import TEXT_COLORS
from ...language import _
from ...widgets.headless import headless
from ..shared import shapes
from ..shared.boards import all_cells, grid_picture
from .answers import cell_color, lay_out

_LABELED = """
    buttons = make_buttons({rows}, {cols}, print)
    for row in range({rows}):
        for col in range({cols}):
            buttons[row][col].description = f"{{row}},{{col}}"
    lay_out(buttons)
"""


def _on_screen(box: Any) -> list[list[str]]:
    """The buttons' labels, in the rows that a browser would give them."""
    shapes.grid_box(box)
    width = shapes.columns_of(box.layout.grid_template_columns or "")
    if not width:
        raise WrongShape(
            "wrong-template", _("The layout has no template that gives a number of columns.")
        )
    labels = [getattr(child, "description", "?") for child in box.children]
    return [labels[start : start + width] for start in range(0, len(labels), width)]


def _layout_case(rows: int, cols: int) -> Case:
    code = _LABELED.format(rows=rows, cols=cols)
    return script("screen", code, facts={"rows": rows, "cols": cols}, tidy=_on_screen)


def _flat(grid: list[list[str]]) -> list[str]:
    return [label for line in grid for label in line]


def _by_column(t: Trial) -> bool:
    return _flat(t.actual) == [f"{row},{col}" for col, row in all_cells(t.cols, t.rows)]


LAY_OUT = Exercise(
    lay_out,
    lambda: [_layout_case(*size) for size in [(2, 3), (3, 2), (2, 2), (1, 4), (3, 1), (3, 5)]],
    bug=(
        "for row in range(rows):\n        for col in range(cols):",
        "for col in range(cols):\n        for row in range(rows):",
    ),
    stage=headless,
    picture=grid_picture,
    legend="This is the screen. Each button shows the row and column that it belongs to.",
    hints=[
        "Click along the top row of the screen. Which cells do the clicks reach, in order?",
        "A GridBox fills its first row from the start of the list. In which order does this "
        "code put the buttons into the list? Print `row, col` to see.",
        "The inner loop runs to its end for each round of the outer one. The list must hold all "
        "of row 0 first. So which loop must be the outer one?",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "The board has the right shape, but its buttons are still in the wrong places.",
            shows=lambda t: _by_column(t) and len(t.actual[0]) == t.cols,
        ),
        Mistake(
            "board-on-its-side",
            "The board lies on its side: its rows are shown as columns.",
            shows=lambda t: _by_column(t) and len(t.actual[0]) == t.rows,
        ),
    ],
)


def _color_cases() -> list[Case]:
    opened = [(number, True, False) for number in [*range(1, 9), 0, -1]]
    covered = [(number, False, flag) for flag in (True, False) for number in (2, 0, -1)]
    return [call(cell_color, *cell) for cell in opened + covered]


CELL_COLOR = Exercise(
    cell_color,
    _color_cases,
    bug=("get(str(number),", "get(number,"),
    tidy=lambda value: value if value is None else shapes.string(value),
    hints=[
        "The flag has its color, so the dictionary and the drawing both work. What does `get` "
        "give when it does not find a key?",
        "Run `print(TEXT_COLORS)`, and look closely at the keys. Then put `print(repr(number))` "
        "into the function.",
        'The number `1` and the string `"1"` are different keys. Which function turns the first '
        "into the second?",
    ],
    mistakes=[
        Mistake(
            "still-broken",
            "Every number is still black.",
            like=[lambda number, is_open, has_flag: TEXT_COLORS["F"] if has_flag else "black"],
        ),
        Mistake(
            "no-default",
            'A 0 and a mine are not in `TEXT_COLORS`. Their color is `"black"`.',
            always=lambda t: t.is_open and t.number < 1,
            errors=True,
        ),
    ],
)
