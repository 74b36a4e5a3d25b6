"""The choices of this lesson's questions. Their words and code are in the notebook."""

from ...authoring import Question

QUESTIONS = [
    Question(
        "recall-closure",
        right="`11`",
        why="Each call of `make_adder` has its own `step`, and its `add` keeps that one.",
        wrong={
            "`15`": "The second call makes a second `step`. It does not change the first.",
            "`16`": "Only `add_one` is called, so only its own step is added.",
        },
    ),
    Question(
        "recall-brackets",
        right="At once, and not at a click",
        why=(
            "The brackets call `ring` now. `on_click` gets its result, which is `None`. A click "
            "then tries to call `None`, and that error goes to the log."
        ),
        wrong={
            "At each click": "That needs the function itself, with no brackets.",
            "At once, and again at each click": (
                "`on_click` never sees the function, but only what it gave back."
            ),
        },
    ),
    Question(
        "grid-position",
        right="Row 1, column 1",
        why="Buttons 0 to 3 fill row 0. Button 4 starts row 1, and button 5 comes next.",
        wrong={
            "Row 1, column 2": (
                "That would be so with three columns. The template decides, and it says four."
            ),
            "Row 1, column 0": "The buttons count from 0, so button 5 is the sixth.",
            "Row 1, column 3": "A row that is not full starts at the left too.",
        },
    ),
    Question(
        "old-look",
        right="`crimson`",
        why="A widget keeps each attribute until you set it again. Nothing is reset for you.",
        wrong={
            "`None`": "A new description changes only the text.",
            "`black`": (
                "That is how a new button looks. But this one was given a color, and nothing took "
                "it away."
            ),
        },
    ),
    Question(
        "flag-first",
        right="`READY`",
        why=(
            "Only a move that opens cells is an event. So the clock should follow the state, and "
            "not the clicks."
        ),
        wrong={
            "`PLAYING`": "A flag opens nothing, so the machine gets no event.",
            "An error, because there are no mines yet": (
                "A flag needs no mines. It only goes into the set `flags`."
            ),
        },
    ),
]
