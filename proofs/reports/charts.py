"""Graphs, runs and staircases as lines and points in the plane. Floats here only place ink."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from typing import Any, Literal, NamedTuple, TypeAlias

from proofs.explanations.exhibits import Graph, Regions, Run, Staircase
from proofs.notation import Text, counted, say

Point: TypeAlias = tuple[float, float]
Tone: TypeAlias = Literal["accepted", "rejected", "ink", "faint"]
SAMPLES, EARLIER_LINES, MOST_POINTS = 240, 8, 1500


class Axis(NamedTuple):
    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


class Series(NamedTuple):
    """A trace is a line too fine for text. An area is given as pairs of opposite corners of rectangles."""

    shape: Literal["line", "trace", "points", "area"]
    tone: Tone
    points: Sequence[Point]
    label: str = ""


class Chart(NamedTuple):
    caption: Text
    x: Axis
    y: Axis
    series: Sequence[Series]


def chart(exhibit: Graph | Run | Staircase | Regions) -> Chart:
    match exhibit:
        case Graph():
            return graph(exhibit)
        case Run():
            return run(exhibit)
        case Staircase():
            return staircase(exhibit)
        case Regions():
            return regions(exhibit)


def axis(name: str, values: Sequence[float], whole: bool = False) -> Axis:
    """Room for the values, with ticks at round numbers."""
    low, high = min(values), max(values)
    span = high - low or max(2, abs(low))
    unit = 10.0 ** floor(log10(span / 6))
    step = max(float(whole), next(unit * k for k in (1, 2, 5, 10, 20) if span / (unit * k) <= 6))
    low, high = (low + high) / 2 - 0.56 * span, (low + high) / 2 + 0.56 * span
    ticks = [k * step for k in range(-floor(-low / step), floor(high / step) + 1)]
    return Axis(name, low, high, [(tick, f"{tick:.9g}") for tick in ticks])


def graph(exhibit: Graph) -> Chart:
    """Values of very different sizes are drawn on a scale that is logarithmic away from 0."""
    import mpmath  # type: ignore[import-untyped, unused-ignore]
    import sympy

    t = next(iter(exhibit.expression.free_symbols), sympy.Symbol("t"))
    function = sympy.lambdify(
        t, exhibit.expression, [{"binomial": mpmath.binomial}, "mpmath"], dummify=True
    )
    marks = sorted(exhibit.marks)[: SAMPLES // 6]
    with mpmath.workdps(60):
        marked = [mpmath.mpf(mark.numerator) / mark.denominator for mark in marks]
        xs = sorted({*mpmath.linspace(marked[0], marked[-1], SAMPLES), *marked})
        values = {x: mpmath.mpf(function(x)) for x in xs}
        exact = [
            exhibit.expression.subs(t, mark).doit() for mark in marks
        ]  # A mark's sign is never rounded.
        values |= {x: mpmath.mpf(value.evalf(30)) for x, value in zip(marked, exact, strict=True)}
        unit = min((abs(values[x]) for x in marked if values[x]), default=mpmath.mpf(1))
        top = max(map(abs, values.values()))
        steep = top > 30 * unit or top > 1e100

        def height(value: Any) -> float:
            return float(mpmath.asinh(2 * value / unit) if steep else value)

        line = [(float(x), height(value)) for x, value in values.items()]
        y = axis("", [0.0, *(point[1] for point in line)])
        if steep:
            first, last = int(mpmath.ceil(mpmath.log10(unit))), int(mpmath.log10(top))
            powers = range(last, first - 1, -max(1, (last - first + 3) // 3))
            ticks = [
                (height(s * mpmath.mpf(10) ** k), f"{'-' * (s < 0)}{power(k)}")
                for k in powers
                for s in (-1, 1)
            ]
            clear = [
                tick
                for tick in ticks
                if y.low < tick[0] < y.high and abs(tick[0]) > (y.high - y.low) / 12
            ]
            y = Axis("signed log scale", y.low, y.high, sorted([(0.0, "0"), *clear]))
        spots = [(float(x), height(values[x])) for x in marked]
    x = axis(
        str(t), [point[0] for point in line], whole=all(mark.denominator == 1 for mark in marks)
    )
    series = [
        Series("line", "faint", [(x.low, 0), (x.high, 0)]),
        Series("line", "ink", line),
        Series("points", "accepted", [spot for spot in spots if spot[1] >= 0], "≥ 0"),
        Series("points", "rejected", [spot for spot in spots if spot[1] < 0], "< 0"),
    ]
    part = f" (the first {len(marks)} of {len(exhibit.marks):,} points)" * (
        len(marks) < len(exhibit.marks)
    )
    return Chart(say("{}{}", exhibit.caption, part), x, y, series)


def power(k: int) -> str:
    return f"{10**k:g}" if -3 <= k <= 3 else f"1e{k}"


def run(exhibit: Run) -> Chart:
    stride = -(-len(exhibit.points) // MOST_POINTS)
    exact, labels = exhibit.points[::stride], exhibit.labels[::stride]
    digits = max(abs(int(value)).bit_length() for point in exact for value in point) * 3 // 10
    scale = 10**digits if digits > 100 else 1
    points = [(float(x / scale), float(y / scale)) for x, y in exact]
    x, y = (
        axis(name + f" / 1e{digits}" * (scale > 1), [p[i] for p in points])
        for i, name in enumerate(exhibit.names)
    )
    lines = []
    for bias, w_x, w_y in [
        *exhibit.weights[: -1 : max(1, len(exhibit.weights) // EARLIER_LINES)],
        *exhibit.weights[-1:],
    ]:
        largest = max(abs(Fraction(weight)) for weight in (bias, w_x * scale, w_y * scale)) or 1
        lines.append(
            crossing(
                float(bias / largest),
                float(w_x * scale / largest),
                float(w_y * scale / largest),
                x,
                y,
            )
        )
    series = [
        Series("trace", "faint", line, "" if i else "earlier")
        for i, line in enumerate(filter(None, lines[:-1]))
    ]
    series += [Series("line", "ink", line, "last line") for line in lines[-1:]]
    series.append(
        Series(
            "points",
            "accepted",
            [p for p, label in zip(points, labels, strict=True) if label > 0],
            "+1",
        )
    )
    series.append(
        Series(
            "points",
            "rejected",
            [p for p, label in zip(points, labels, strict=True) if label < 0],
            "-1",
        )
    )
    part = f" ({len(points):,} of {counted(len(exhibit.points), 'point')})" * (stride > 1)
    return Chart(say("{}{}", exhibit.caption, part), x, y, series)


def crossing(bias: float, w_x: float, w_y: float, x: Axis, y: Axis) -> list[Point]:
    """The ends of the part of a line that lies in the frame."""
    ends = [(edge, -(bias + w_x * edge) / w_y) for edge in (x.low, x.high) if w_y]
    ends += [(-(bias + w_y * edge) / w_x, edge) for edge in (y.low, y.high) if w_x]
    inside = sorted(end for end in ends if x.low <= end[0] <= x.high and y.low <= end[1] <= y.high)
    return [inside[0], inside[-1]] if inside else []


def staircase(exhibit: Staircase) -> Chart:
    rows = exhibit.rows or ((0, 0, 0),)

    def steps(side: int) -> list[Point]:
        corners = [(rows[0][0], rows[0][side])]
        for row in rows:
            if row[side] != corners[-1][1]:
                corners += [(row[0], corners[-1][1]), (row[0], row[side])]
        return [*corners, (rows[-1][0], rows[-1][side])]

    settled = all(lower == upper for _, lower, upper in rows)
    series = [] if settled else [Series("line", "faint", steps(2), "upper bound")]
    series.append(Series("line", "ink", steps(1), "" if settled else "lower bound"))
    if len(exhibit.rows) <= 40:
        series.append(
            Series(
                "points",
                "accepted",
                [(n, lower) for n, lower, upper in exhibit.rows if lower == upper],
            )
        )
    heights = [0, 1, *(row[2] for row in rows)]
    x = axis(exhibit.parameter, [row[0] for row in rows], whole=True)
    return Chart(exhibit.caption, x, axis(exhibit.quantity, heights, whole=True), series)


def regions(exhibit: Regions) -> Chart:
    """The values stand evenly spaced, whatever their distances."""

    def ranks(name: str, values: Sequence[int]) -> Axis:
        step = -(-len(values) * (2 + max(len(str(value)) for value in values)) // 44)
        start = values.index(0) % step if 0 in values else 0
        return Axis(
            name,
            -0.5,
            len(values) - 0.5,
            [(i, str(values[i])) for i in range(start, len(values), step)],
        )

    series = []
    tones: tuple[tuple[int, Tone], ...] = ((1, "accepted"), (-1, "rejected"))
    for sign, tone in tones:
        corners: list[Point] = []
        for j, row in enumerate(exhibit.signs):
            edges = [
                i
                for i, (a, b) in enumerate(zip((0, *row), (*row, 0), strict=True))
                if (a == sign) != (b == sign)
            ]
            corners += [(i - 0.5, j - 0.5 + k % 2) for k, i in enumerate(edges)]
        series.append(Series("area", tone, corners))
        series.append(
            Series(
                "points",
                tone,
                [(i, j) for i, j in exhibit.marks if exhibit.signs[j][i] == sign],
                tone,
            )
        )
    return Chart(
        exhibit.caption,
        ranks(exhibit.names[0], exhibit.xs),
        ranks(exhibit.names[1], exhibit.ys),
        series,
    )
