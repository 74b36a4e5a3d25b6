"""Whatever the machine, its diagram is whole, and nothing in it covers anything else."""

import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from minesweeper_lesson.render.diagram import Diagram
from minesweeper_lesson.render.layers import lay_out


@pytest.mark.parametrize("seed", range(40))
def test_places_are_apart_and_inside_and_an_arrow_has_one_in_each_column_on_its_way(seed):
    chance = random.Random(seed)

    def size():
        return chance.randint(10, 150), chance.randint(10, 60)

    count = chance.randint(2, 8)
    links = {tuple(chance.sample(range(count), 2)): size() for _ in range(chance.randint(0, 14))}
    layout = lay_out([size() for _ in range(count)], links)
    places = {*layout.boxes, *[place for route in layout.routes.values() for place in route]}
    for p in places:
        assert p.width / 2 <= p.x <= layout.width - p.width / 2
        assert p.height / 2 - 1e-6 <= p.y <= layout.height - p.height / 2 + 1e-6
    for p, q in combinations(places, 2):
        assert abs(p.x - q.x) > p.reach + q.reach or abs(p.y - q.y) > (p.height + q.height) / 2
    columns = sorted({place.x for place in places})
    for start, end in links:
        route = layout.routes[start, end]
        assert (route[0], route[-1]) == (layout.boxes[start], layout.boxes[end])
        assert {columns.index(q.x) - columns.index(p.x) for p, q in pairwise(route)} in ({1}, {-1})


def test_names_stay_text_and_every_label_is_drawn():
    diagram = Diagram([("<b>", '"&', "é"), ("<b>", "too", "é"), ("é", "stay", "é")], ["alone"])
    svg = ElementTree.fromstring(diagram.svg())
    texts = [each.text for each in svg.iter() if each.tag.endswith("text")]
    assert sorted(texts) == sorted(["alone", "<b>", "é", '"&', "or too", "stay"])
    assert svg.get("aria-label").startswith('From <b>, "& leads to é. From <b>, too leads to é.')
    assert "<b>" not in diagram._repr_html_()
