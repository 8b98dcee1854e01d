"""What the checker refuses to attempt. docs/limits.md lists each limit.

`require` saves time and memory: without it the checker would be slow, but still right.
`guard` marks a limit on which soundness depends: past it, a machine integer could overflow.
"""

from certificates.errors import TooLarge, brief

# Soundness depends on these. Each is tested by `guard`.
BLOCK_CELLS = 2**36  # with AXES, a sum of counts stays below 2^51
AXES = 2**15
FORMULA_NODES = 2**20  # only so many parts are inspected; a picture's components fit in 32 bits
TABLE_ROWS = 2**26  # a row's number fits in 32 bits
INT32 = 2**31 - 1

# These save time and memory.
FILE_BYTES = 2**27
FILE_BRACKETS = 2**23
NAME_LENGTH = 2**10
ALL_NAMES = 2**23  # characters in the axes of a list of predicates
NESTING = 100
ADDED_NODES = 2**16  # by one restriction
VALUE_BITS = 2**16  # of a formula's value
WEIGHT_BITS = 2**20
WITNESS_BITS = 2**32  # the number of weights times the bits of the largest
LEVELS = 2**15  # of a cover
LEMMAS, LEMMA_LEVELS = 2**12, 2**5  # in a tree of lemmas
TEST_POINTS = 2**8  # of one test of a cascade
READING = 2**22  # visits to parts of a formula, by one rule that reads its structure
POINTS = 2**26  # visited one by one, or entries of one array
WORK = 2**35  # operations on machine integers

# Work is counted in operations on machine integers.
BIG = 2**6  # an operation on a Python integer, per 512 bits
CALL = 2**11  # a call of NumPy, however short its arrays

# What a user can try.
FEWER_POINTS = "try fewer cells, or a formula in the counts of a few blocks"
SHORTER_FORMULA = "try a shorter formula, or fewer cells"
SHORTER_NUMBERS = "try smaller numbers"
LOWER_DEGREE = "try fewer cells, or a lower degree"


def require(what: str, amount: int, limit: int, advice: str = "") -> None:
    """Refuse an amount past its limit. `what` names it and `advice` says what to try."""
    if amount > limit:
        raise refusal(what, amount, limit, advice)


def guard(what: str, amount: int, limit: int, advice: str = "") -> None:
    """As `require`, for a limit on which soundness depends."""
    if amount > limit:
        raise refusal(what, amount, limit, advice)


def refusal(what: str, amount: int, limit: int, advice: str) -> TooLarge:
    cause = f"{what}: {brief(amount)} is past the limit of {limit:,}"
    return TooLarge(f"{cause}; {advice}" if advice else cause)


def cost(largest: int) -> int:
    """The work of adding integers up to `largest`, or of multiplying one by a small number."""
    return 1 if largest < 2**62 else BIG * (1 + largest.bit_length() // 512)


def product_cost(largest: int) -> int:
    """The work of multiplying two large integers, if the product is at most `largest`."""
    return cost(largest) * (1 + largest.bit_length() // 4096)


def as_long(largest: int) -> int:
    """The size to price a number at, if it is held as a Python integer however short it is."""
    return largest << 62
