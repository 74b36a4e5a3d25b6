"""How each symbol of the view is drawn. The labels need no emoji font."""

# A symbol that is not listed is its own label. A Button ignores an empty label, hence the space.
LABELS = {"#": " ", "0": " ", "F": "⚑", "X": "✹", "*": "✹", "!": "✗"}

# A symbol that is not listed is black.
TEXT_COLORS = {
    "1": "blue",
    "2": "green",
    "3": "crimson",
    "4": "navy",
    "5": "maroon",
    "6": "teal",
    "7": "black",
    "8": "dimgray",
    "F": "firebrick",
    "!": "firebrick",
}

COVERED_COLOR = "lightsteelblue"
OPEN_COLOR = "whitesmoke"
EXPLODED_COLOR = "tomato"
