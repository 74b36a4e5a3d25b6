"""The rule changes. Every variant makes one change of each kind, so they are alike in work."""

from dataclasses import dataclass
from itertools import product

from ..levels import FULL

Offset = tuple[int, int]

# Half of each neighborhood. The other half is its mirror image, so being neighbors is mutual.
# All have eight cells, and let a flood reach the whole board.
_SHAPES = {
    "knight": [(1, 2), (2, 1), (1, -2), (2, -1)],
    "cross": [(0, 1), (0, 2), (1, 0), (2, 0)],
    "star": [(0, 1), (1, 0), (2, 2), (2, -2)],
    "pinwheel": [(0, 1), (1, 0), (1, 2), (2, -1)],
}
_EDGES = {
    "sides": "the left and right edges are joined",
    "ends": "the top and bottom edges are joined",
    "both": "all four edges wrap around",
}
_WINS = {"either": "exact flags also win", "both": "a win needs the flags too"}
BUGS = ("drops-waiting-cells", "spreads-from-ones", "forgets-earlier-floods")


@dataclass(frozen=True)
class Variant:
    shape: str
    edges: str
    first_click: str  # "row" or "column": what is kept free of mines
    lives: int
    marks: str  # the cycle, from covered
    win: str
    bug: str

    @property
    def offsets(self) -> list[Offset]:
        return sorted(
            (way * down, way * right) for down, right in _SHAPES[self.shape] for way in (1, -1)
        )

    @property
    def wraps_rows(self) -> bool:
        return self.edges != "sides"

    @property
    def wraps_cols(self) -> bool:
        return self.edges != "ends"

    def summary(self, level: str) -> str:
        changes = [f"{self.shape} neighbors", _EDGES[self.edges]]
        if level != "screening":
            changes.append(f"the first click's {self.first_click} is safe")
        changes.append(f"{self.lives} lives")
        if level in FULL:
            changes += [f"marks go {' '.join(self.marks)}", _WINS[self.win]]
        return "; ".join(changes)


# A junior task has only the first four changes, so those alone must tell the variants apart.
VARIANTS = [
    Variant(
        shape=list(_SHAPES)[shape],
        edges=list(_EDGES)[edges],
        first_click=("row", "column")[first],
        lives=2 + lives,
        marks=("#?F", "#F?")[(shape + first + lives) % 2],
        win=list(_WINS)[(shape // 2 + edges + lives) % 2],
        bug=BUGS[(shape + edges + first) % 3],
    )
    for shape, edges, first, lives in product(range(4), range(3), range(2), range(2))
]


def variant_for(seed: int) -> Variant:
    """Any 48 seeds in a row give all 48. The stride makes neighbors differ in several ways."""
    return VARIANTS[seed * 17 % len(VARIANTS)]
