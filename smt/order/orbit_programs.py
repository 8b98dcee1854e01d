"""Deciding each degree on the orbits of a symmetry group."""

from collections.abc import Iterator

from smt.order.bound import Bound
from smt.order.state import OrderSearch


def has_large_group(search: OrderSearch) -> bool:
    return False


def on_orbits(search: OrderSearch) -> Iterator[Bound]:
    yield from ()
