"""The parts of a retina."""

from certificates.weights.parts import Parts, divided
from symbolic.language.text import read


def test_parts_are_numbered_only_where_there_are_several():
    assert divided(read("a > b", "a=3,b=2"), Parts(sizes=((1, 2), (2,)))).axes == {
        "a#1": 1,
        "a#2": 2,
        "b": 2,
    }
