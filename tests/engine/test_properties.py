from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_lesson import Game, Rules
from minesweeper_lesson.engine.flood import reveal_with_stack
from minesweeper_lesson.engine.layout import read_layout
from minesweeper_lesson.engine.mines import number_grid
from minesweeper_lesson.lessons.l03_recursion.answers import reveal_recursive
from minesweeper_lesson.lessons.l04_explicit_stack.answers import reveal_with_queue

from .naive import NaiveGame

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
any_rules = st.builds(
    Rules, st.sampled_from(["opening", "safe", "any"]), st.booleans(), st.booleans()
)


@st.composite
def layouts(draw):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    mines = draw(st.sets(st.sampled_from(cells), max_size=min(6, len(cells) - 1)))
    return ["".join("*" if (r, c) in mines else "." for c in range(cols)) for r in range(rows)]


@seeded
@given(layouts(), any_rules, st.randoms(use_true_random=True))
def test_any_moves_agree_with_the_naive_model(layout, rules, rng):
    game, model = Game.from_layout(layout, rules=rules), NaiveGame(layout, rules)
    for _ in range(40):
        cell = rng.choice(model.cells)
        # Mostly careful play, so that games last long enough to chord and to win.
        careful = cell in model.mines and rng.random() < 0.9
        kind = "mark" if careful else rng.choice(["reveal", "mark", "chord", "chord"])
        getattr(game, kind)(*cell)
        model.move(kind, cell)
        assert game.view() == model.view()
        assert (game.state, game.mines_left) == (model.state, model.mines_left)
    assert game.layout() == layout


@seeded
@given(st.integers(1, 6), st.integers(1, 6), any_rules, st.integers(), st.data())
def test_the_first_click_keeps_its_promise(rows, cols, rules, seed, data):
    count = data.draw(st.integers(0, rows * cols - 1))
    click = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    game, twin = (Game(rows, cols, count, seed=seed, rules=rules) for _ in range(2))
    game.reveal(*click)
    twin.reveal(*click)
    model = NaiveGame(game.layout(), rules)
    opening = {click, *model.around(click)}
    if count > rows * cols - len(opening):
        opening = {click}
    free = {"opening": opening, "safe": {click}, "any": set()}[rules.first_click]
    assert len(model.mines) == count
    assert not model.mines & free
    assert twin.layout() == game.layout()


@seeded
@given(layouts(), st.data())
def test_the_three_floods_open_the_same_cells(layout, data):
    model = NaiveGame(layout, Rules())
    start = data.draw(st.sampled_from(model.cells))
    flags = data.draw(st.sets(st.sampled_from(model.cells), max_size=3))
    for cell in flags:
        model.move("mark", cell)
    model.move("reveal", start)
    for reveal in (reveal_recursive, reveal_with_stack, reveal_with_queue):
        revealed = set()
        reveal(number_grid(*read_layout(layout)), *start, revealed, flags)
        assert revealed == {cell for cell in model.cells if model.shown[cell] == "open"}


def test_every_allowed_cell_is_equally_likely():
    for first_click, allowed in [("opening", 8), ("safe", 11), ("any", 12)]:
        hits = Counter()
        for seed in range(2000):
            game = Game(3, 4, 2, seed=seed, rules=Rules(first_click=first_click))
            game.reveal(0, 0)
            hits.update(read_layout(game.layout())[2])
        assert len(hits) == allowed
        assert all(abs(count * allowed / 4000 - 1) < 0.2 for count in hits.values())
