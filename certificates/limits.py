"""What the checker refuses to attempt. Every limit is tested before the work starts."""

from certificates.errors import TooLarge, brief

FILE_BYTES = 2**27
BLOCK_CELLS = 2**36
AXES = 2**15
NESTING = 100
FORMULA_NODES = 2**20
VALUE_BITS = 2**16  # of a formula's value
WEIGHT_BITS = 2**20
POINTS = 2**26  # visited one by one, or entries of one array
WORK = 2**35  # operations on machine integers
BIG = 2**6  # what an operation on a Python integer costs in those, per 512 bits


def require(what: str, amount: int, limit: int) -> None:
    if amount > limit:
        raise TooLarge(f"{what}: {brief(amount)} is past the limit of {limit:,}")


def cost(largest: int) -> int:
    """The work of one operation on integers up to `largest`."""
    return 1 if largest < 2**62 else BIG * (1 + largest.bit_length() // 512)
