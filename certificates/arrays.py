"""NumPy arrays: their type, integer types that cannot overflow, and batches."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def exact_type(largest: int) -> type:
    """64-bit integers if they hold the sum of two numbers up to `largest`, and else Python's."""
    return np.int64 if largest < 2**62 else object


def first_true(flags: Array) -> int | None:
    """The place of the first true entry of a vector, or of the first row that has one."""
    return int(np.unravel_index(flags.argmax(), flags.shape)[0]) if flags.any() else None


def batches(length: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` places that together hold 0..length - 1, in order."""
    return (slice(start, min(start + size, length)) for start in range(0, length, size))
