"""What it costs to list points, and to evaluate a predicate at them."""

from collections.abc import Mapping, Sequence

from certificates import limits
from certificates.arrays import Array
from certificates.meaning.formula import Formula, nodes

# Operations for each cell of a picture. A flood may take a step for each cell.
FLOOD_WORK = {"connected": 8, "components": 16, "holes": 24, "euler": 40}
# A smaller batch is all calls of NumPy, and a larger one falls out of the processor's cache.
SMALLEST_BATCH, LARGEST_BATCH = 16, 2**16


def visit(points: int) -> None:
    limits.require("points to visit", points, limits.POINTS, limits.FEWER_POINTS)


def coordinates(points: int, axes: int) -> None:
    what = "coordinates to list (points times axes)"
    limits.require(what, points * axes, limits.POINTS, limits.FEWER_POINTS)


def long_point_numbers(numbers: Array, divisions: int) -> None:
    each = limits.cost(limits.as_long(int(numbers.max(initial=0))))
    work = len(numbers) * divisions * each
    limits.require("work to read the points", work, limits.WORK, limits.FEWER_POINTS)


def weights(values: Sequence[int]) -> None:
    bits = max(map(int.bit_length, values), default=0)
    limits.require("bits in a weight", bits, limits.WEIGHT_BITS, limits.LOWER_DEGREE)
    what = "weights times the bits of the largest"
    limits.require(what, len(values) * bits, limits.WITNESS_BITS, limits.LOWER_DEGREE)


def one_point(work: int) -> None:
    limits.require("work for one point", work, limits.WORK, limits.SHORTER_FORMULA)


def evaluation(points: int, each: int) -> int:
    """The work of evaluating a predicate at so many points, if that is within the limits."""
    visit(points)
    work = points * each
    limits.require("work to evaluate the predicate", work, limits.WORK, limits.SHORTER_FORMULA)
    return work


def unit_points(axes: int, each: int) -> None:
    limits.require("work to read the votes", axes * each, limits.POINTS, "try fewer voters")


def point_work(parts: Sequence[Formula], axes: int, largest: int) -> int:
    """The work of evaluating formulas with these parts, and values up to `largest`, at a point."""
    arrays = len(parts) + axes
    at_once = 4 if largest < 2**15 else 1  # NumPy takes several short integers in one step.
    steps = arrays * limits.cost(largest) // at_once + 1
    # A long formula is evaluated in short batches, where the calls of NumPy count.
    calls = steps * arrays * limits.CALL // limits.POINTS
    slow = sum(operator_work(part, largest) for part in parts if isinstance(part, tuple))
    return steps + calls + slow


def operator_work(formula: Formula, largest: int) -> int:
    """The work of the outermost operator at one point, beyond a step for each operand."""
    match formula:
        case ("mul", *factors):
            return (limits.product_cost(largest) - limits.cost(largest)) * (len(factors) - 1)
        case ("div" | "mod", *_):
            return division_work(largest)
        case ("pow", *_):  # A power takes a step for each bit of its exponent.
            return division_work(largest) + largest.bit_length() * min(limits.cost(largest), 16)
        case (name, width, *cells) if name in FLOOD_WORK:
            packed_bits = len(cells) + len(cells) // width
            return FLOOD_WORK[name] * len(cells) * limits.cost(1 << max(0, packed_bits - 3))
    return 0


def division_work(largest: int) -> int:
    return limits.cost(largest) * (8 + largest.bit_length() // 512)


def batch_size(arrays: int, largest: int) -> int:
    """How many points to take at once, so that this many arrays of values stay small."""
    fitting = limits.POINTS // arrays // limits.cost(largest)
    return max(SMALLEST_BATCH, min(LARGEST_BATCH, fitting))


def substitution(parts: Sequence[Formula], values: Mapping[str, Formula]) -> None:
    """Each value is paid for once by the file's length. Further copies could grow without bound."""
    added = {name: sum(1 for _ in nodes(value)) - 1 for name, value in values.items()}
    growth = sum(added[part] for part in parts if isinstance(part, str)) - sum(added.values())
    what = "parts that the values add by being repeated"
    limits.require(what, growth, limits.ADDED_NODES, limits.SHORTER_FORMULA)


def curve_points(points: int, axes: int, each: int) -> None:
    advice = "try smaller blocks"
    limits.require("coordinates on the curve", points * axes, limits.POINTS, advice)
    limits.require("work to follow the curve", points * each, limits.WORK, advice)
