"""What the checker refuses to attempt. Every limit is tested before the work starts."""

from certificates.errors import TooLarge, brief

FILE_BYTES = 2**27
FILE_BRACKETS = 2**23
NAME_LENGTH = 2**10
ALL_NAMES = 2**23  # characters in the axes of a list of predicates
BLOCK_CELLS = 2**36
AXES = 2**15
NESTING = 100
FORMULA_NODES = 2**20
ADDED_NODES = 2**16  # by one restriction
VALUE_BITS = 2**16  # of a formula's value
WEIGHT_BITS = 2**20
WITNESS_BITS = 2**32  # the number of weights times the bits of the largest
LEVELS = 2**15  # of a cover
POINTS = 2**26  # visited one by one, or entries of one array
WORK = 2**35  # operations on machine integers
BIG = 2**6  # what an operation on a Python integer costs in those, per 512 bits
CALL = 2**11  # and what a call of NumPy costs, however short its arrays


def require(what: str, amount: int, limit: int, advice: str = "") -> None:
    """Refuse an amount past its limit. `what` names it and `advice` says what to try."""
    if amount > limit:
        refusal = f"{what}: {brief(amount)} is past the limit of {limit:,}"
        raise TooLarge(f"{refusal}; {advice}" if advice else refusal)


def cost(largest: int) -> int:
    """The work of adding integers up to `largest`, or of multiplying one by a small number."""
    return 1 if largest < 2**62 else BIG * (1 + largest.bit_length() // 512)


def product_cost(largest: int) -> int:
    """The work of multiplying two large integers, if the product is at most `largest`."""
    return cost(largest) * (1 + largest.bit_length() // 4096)
