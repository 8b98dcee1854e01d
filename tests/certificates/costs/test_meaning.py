"""Whoever asks for too many points, or too long a formula, is refused at once."""

import numpy as np
import pytest

from certificates.errors import TooLarge
from certificates.meaning.box import Box
from certificates.meaning.predicate import Block, Predicate
from tests.certificates.cases import table

BLOCK = (Block("a", 2**25),)
SLOW = Predicate(BLOCK, ("div", 3**999, ("add", "a", 1)))
GRID = Predicate((Block("X", 2**14, 2**7),), 1)
REFUSED = {
    "a picture": ("work for one point", lambda: Predicate(BLOCK, ("euler", 300, *[1] * 90000))),
    "some points": ("work to evaluate", lambda: SLOW.at(np.broadcast_to(0, (2**25, 1)))),
    "all points": ("work to evaluate", lambda: SLOW.table),
    "unit points": ("work to read the votes", lambda: GRID.at_unit_points(1)),
    "coordinates": ("coordinates to list", lambda: GRID.box.points([0] * 4097)),
    "long numbers": (
        "work to read the points",
        lambda: Box((2**36,) * 2**12).points([2**140000] * 999),
    ),
    "totals": ("points to visit", lambda: Box((2**13, 2**13)).totals([1, 1])),
    "slabs": ("points to visit", lambda: next(Box((2**36,)).slabs(99))),
}


@table(REFUSED)
def test_refused(row):
    reason, action = row
    with pytest.raises(TooLarge, match=reason):
        action()
