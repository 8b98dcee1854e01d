"""How large a census may be."""

from certificates import limits

CLASSES = 2**20
BATCHES = 2**12
TABLES_AT_ONCE = 64  # Each has up to 3,840 images, which should stay in the processor's cache.


def census(batches: int, classes: int) -> None:
    limits.require("batches", batches, BATCHES)
    limits.require("classes", classes, CLASSES)
