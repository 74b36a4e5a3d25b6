import re
from math import nan
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_lesson.course import chart


def dots_of(drawn):
    svg = ElementTree.fromstring(re.search("<svg.*</svg>", drawn._repr_html_())[0])
    return [(float(e.get("cx")), float(e.get("cy"))) for e in svg.iter() if "circle" in e.tag]


def test_a_dot_stands_at_its_numbers_on_the_axes():
    drawn = chart([0, 5, 10], {"<b>a & b</b>": [0, nan, 60]}, across="size", up="cost")
    assert dots_of(drawn) == [(64, 232), (520, 12)]
    html = drawn._repr_html_()
    assert re.search(r'x="520.0" y="252" >10<', html) and re.search(r'y="17.0"[^>]*>60<', html)
    assert "<b>" not in html and "L520" not in html  # No line crosses the gap.
    assert repr(drawn).split("\n")[-1].split()[-3:] == ["0", "none", "60"]


@settings(max_examples=50)
@given(st.lists(st.tuples(*[st.integers(-(10**6), 10**6).map(lambda n: n / 100)] * 2), min_size=1))
def test_every_dot_is_inside_the_axes(points):
    positions, heights = zip(*points, strict=True)
    dots = dots_of(chart(positions, {"a": heights}))
    assert len(dots) == len(points) and all(64 <= x <= 520 and 12 <= y <= 232 for x, y in dots)


def test_a_line_of_another_length_is_named():
    with pytest.raises(ValueError, match="'a' has 1 heights, and there are 2"):
        chart([1, 2], {"a": [1]})
