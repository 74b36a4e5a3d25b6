"""Lesson 00: a first exercise, to learn the tools on."""

from ...authoring import Exercise, Mistake, call
from ...engine.mines import count_safe_cells
from ..shared import shapes

EXERCISES = [
    Exercise(
        count_safe_cells,
        lambda: [
            call(count_safe_cells, *board)
            for board in [
                (2, 3, 1),
                (3, 2, 0),
                (1, 1, 0),
                (4, 4, 3),
                (9, 9, 10),
                (16, 30, 99),
                (1, 7, 6),
            ]
        ],
        tidy=shapes.number,
        hints=[
            "First work out how many cells the whole board has.",
            "A board of 2 rows and 3 columns has 6 cells. Each mine takes one of them away.",
            "Multiply with `*`, subtract with `-`, and put `return` in front of the result.",
        ],
        mistakes=[
            Mistake(
                "adds-the-sides",
                "The code adds rows and columns. How many cells do 2 rows of 3 have?",
                like=[lambda rows, cols, mines: rows + cols - mines],
            ),
            Mistake(
                "counts-the-mines",
                "The mines are not taken away. A cell with a mine is not safe.",
                like=[lambda r, c, mines: r * c, lambda r, c, mines: r * c + mines],
            ),
            Mistake(
                "subtracts-in-wrong-order",
                "The right values are there, in the wrong order. Count the cells first.",
                like=[lambda r, c, m: r * (c - m), lambda r, c, m: m - r * c],
            ),
            Mistake(
                "assumes-square",
                "One side is used twice. A board need not be square.",
                like=[lambda r, c, m: r * r - m, lambda r, c, m: c * c - m],
            ),
            Mistake(
                "fixed-answer",
                "The result is the answer to the example, whatever the board. Use the parameters.",
                like=[lambda r, c, m: 71, lambda r, c, m: 81 - m],
            ),
        ],
    )
]
