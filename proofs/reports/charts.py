"""Graphs, runs and staircases as lines and points in the plane. Floats here only place ink."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil, cos, floor, log10, sin, tau
from typing import Any, Literal, NamedTuple, TypeAlias

from proofs.explanations.exhibits import Graph, Networks, Number, Plot, Regions, Run, Staircase
from proofs.notation import Text, clip, counted, grouped, say

Point: TypeAlias = tuple[float, float]
Tone: TypeAlias = Literal["accepted", "rejected", "ink", "faint"]
TONES: dict[int, Tone] = {1: "accepted", -1: "rejected"}

# More than these would be lost in the ink.
SAMPLES, MOST_MARKS = 240, 40  # of a graph
MOST_POINTS, EARLIER_LINES = 1500, 8  # of a run
MOST_PANELS, PANELS_ACROSS, LABEL_CHARACTERS = 25, 5, 14  # of networks
MOST_TICKS, TICK_CHARACTERS = 6, 44  # on an axis
LINEAR_RANGE = 30  # A graph whose values differ by a larger factor gets a logarithmic scale.
FLOAT_DIGITS = 100  # Longer numbers are scaled down before they become floats.
PRECISION = 60  # digits, as the terms of a polynomial may nearly cancel


class Axis(NamedTuple):
    name: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


class Series(NamedTuple):
    """A trace is a line too fine for text. An area is rectangles, each as two opposite corners."""

    shape: Literal["line", "trace", "points", "area"]
    tone: Tone
    points: Sequence[Point]
    label: str = ""


class Chart(NamedTuple):
    """One with `panels` is a sheet of unit squares, each labelled below, and shows no axes."""

    caption: Text
    x: Axis
    y: Axis
    series: Sequence[Series]
    panels: Sequence[tuple[Point, str]] = ()

    @property
    def square(self) -> bool:
        """A map of regions is drawn square."""
        return any(series.shape == "area" for series in self.series)

    @property
    def layers(self) -> list[Series]:
        """The series that are not empty, in the order of painting: areas first."""
        visible = [series for series in self.series if series.points]
        return sorted(visible, key=lambda series: series.shape != "area")


def chart(exhibit: Plot) -> Chart:
    match exhibit:
        case Graph():
            return graph(exhibit)
        case Run():
            return run(exhibit)
        case Staircase():
            return staircase(exhibit)
        case Regions():
            return regions(exhibit)
        case Networks():
            return networks(exhibit)


def axis(name: str, values: Sequence[float], whole: bool = False) -> Axis:
    """Room for the values, with ticks at round numbers."""
    low, high = min(values), max(values)
    span = high - low or max(2, abs(low))
    unit = 10.0 ** floor(log10(span / MOST_TICKS))
    step = next(unit * k for k in (1, 2, 5, 10, 20) if span / (unit * k) <= MOST_TICKS)
    if whole:
        step = max(1.0, step)
    middle, reach = (low + high) / 2, 0.56 * span  # a little more than half, for a margin
    low, high = middle - reach, middle + reach
    ticks = [k * step for k in range(ceil(low / step), floor(high / step) + 1)]
    return Axis(name, low, high, [(tick, f"{tick:.9g}") for tick in ticks])


def graph(exhibit: Graph) -> Chart:
    """Values of very different sizes are drawn on a scale that is logarithmic away from 0."""
    import mpmath  # type: ignore[import-untyped, unused-ignore]
    import sympy

    reals = mpmath.MPContext()  # The default context belongs to the host program.
    reals.dps = PRECISION
    t = next(iter(exhibit.expression.free_symbols), sympy.Symbol("t"))
    own = {name: getattr(reals, name) for name in dir(reals) if name in mpmath.__dict__}
    function = sympy.lambdify(t, exhibit.expression, [own, "mpmath"], dummify=True)

    marks = sorted(exhibit.marks)[:MOST_MARKS]
    marked = {}
    for mark in marks:
        exact = exhibit.expression.subs(t, mark).doit()  # A mark's sign is never rounded.
        marked[reals.mpf(mark.numerator) / mark.denominator] = reals.mpf(exact.evalf(30))
    samples = reals.linspace(min(marked), max(marked), SAMPLES)
    values = {x: reals.mpf(function(x)) for x in samples} | marked

    unit = min((abs(value) for value in marked.values() if value), default=reals.mpf(1))
    top = max(map(abs, values.values()))
    steep = top > LINEAR_RANGE * unit or top > 10**FLOAT_DIGITS

    def height(value: Any) -> float:
        return float(reals.asinh(2 * value / unit) if steep else value)

    line = [(float(x), height(values[x])) for x in sorted(values)]
    spots = [(float(x), height(value)) for x, value in marked.items()]
    x = axis(str(t), [x for x, _ in line], whole=all(mark.denominator == 1 for mark in marks))
    y = axis("", [0.0, *(y for _, y in line)])
    if steep:
        first, last = int(reals.ceil(reals.log10(unit))), int(reals.log10(top))
        exponents = range(last, first - 1, -max(1, (last - first + 3) // 3))
        y = logarithmic(y, {k: height(reals.mpf(10) ** k) for k in exponents})
    series = [
        Series("line", "faint", [(x.low, 0), (x.high, 0)]),
        Series("line", "ink", line),
        Series("points", "accepted", [spot for spot in spots if spot[1] >= 0], "≥ 0"),
        Series("points", "rejected", [spot for spot in spots if spot[1] < 0], "< 0"),
    ]
    caption = exhibit.caption
    if len(marks) < len(exhibit.marks):
        all_marks = counted(len(exhibit.marks), "point")
        caption = say("{} (the first {} of {})", caption, len(marks), all_marks)
    return Chart(caption, x, y, series)


def logarithmic(linear: Axis, heights: dict[int, float]) -> Axis:
    """The axis with ticks at 0 and at ±10^k, given the height of 10^k for each k."""
    ticks = [(0.0, "0")]
    for k, height in heights.items():
        label = f"{10**k:g}" if -3 <= k <= 3 else f"1e{k}"
        if height > (linear.high - linear.low) / 12:  # clear of the label 0
            ticks += [(height, label), (-height, f"-{label}")]
    inside = [tick for tick in ticks if linear.low < tick[0] < linear.high]
    return Axis("signed log scale", linear.low, linear.high, sorted(inside))


def run(exhibit: Run) -> Chart:
    stride = ceil(len(exhibit.points) / MOST_POINTS)
    exact, labels = exhibit.points[::stride], exhibit.labels[::stride]
    digits = max(abs(int(value)).bit_length() for point in exact for value in point) * 3 // 10
    scale, suffix = (10**digits, f" / 1e{digits}") if digits > FLOAT_DIGITS else (1, "")
    points = [(float(x / scale), float(y / scale)) for x, y in exact]
    x = axis(exhibit.names[0] + suffix, [x for x, _ in points])
    y = axis(exhibit.names[1] + suffix, [y for _, y in points])

    def boundary(weights: tuple[Number, Number, Number]) -> list[Point]:
        scaled = [Fraction(weights[0]), Fraction(weights[1] * scale), Fraction(weights[2] * scale)]
        largest = max(map(abs, scaled)) or 1
        bias, w_x, w_y = (float(weight / largest) for weight in scaled)
        return crossing(bias, w_x, w_y, x, y)

    earlier = exhibit.weights[: -1 : max(1, len(exhibit.weights) // EARLIER_LINES)]
    traces = filter(None, map(boundary, earlier))
    series = [Series("trace", "faint", t, "" if i else "earlier") for i, t in enumerate(traces)]
    if exhibit.weights:
        series.append(Series("line", "ink", boundary(exhibit.weights[-1]), "last line"))
    for sign, tone in TONES.items():
        own = [point for point, label in zip(points, labels, strict=True) if label == sign]
        series.append(Series("points", tone, own, f"{sign:+}"))
    caption = exhibit.caption
    if stride > 1:
        all_points = counted(len(exhibit.points), "point")
        caption = say("{} ({} of {})", caption, grouped(len(points)), all_points)
    return Chart(caption, x, y, series)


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
    if len(exhibit.rows) <= MOST_MARKS:
        exact = [(n, lower) for n, lower, upper in exhibit.rows if lower == upper]
        series.append(Series("points", "accepted", exact))
    heights = [0, 1, *(row[2] for row in rows)]
    x = axis(exhibit.parameter, [row[0] for row in rows], whole=True)
    return Chart(exhibit.caption, x, axis(exhibit.quantity, heights, whole=True), series)


def ranks(name: str, values: Sequence[int]) -> Axis:
    """An axis on which the values stand evenly spaced, whatever their distances."""
    label_width = 2 + max(len(str(value)) for value in values)
    step = ceil(len(values) * label_width / TICK_CHARACTERS)
    start = values.index(0) % step if 0 in values else 0
    ticks = [(i, str(values[i])) for i in range(start, len(values), step)]
    return Axis(name, -0.5, len(values) - 0.5, ticks)


def regions(exhibit: Regions) -> Chart:
    series = []
    for sign, tone in TONES.items():
        corners: list[Point] = []
        for j, row in enumerate(exhibit.signs):
            for own, stretch in groupby(range(len(row)), row.__getitem__):
                if own == sign:
                    places = list(stretch)
                    corners += [(places[0] - 0.5, j - 0.5), (places[-1] + 0.5, j + 0.5)]
        marks = [(i, j) for i, j in exhibit.marks if exhibit.signs[j][i] == sign]
        series += [Series("area", tone, corners), Series("points", tone, marks, tone)]
    x_name, y_name = exhibit.names
    return Chart(exhibit.caption, ranks(x_name, exhibit.xs), ranks(y_name, exhibit.ys), series)


def networks(exhibit: Networks) -> Chart:
    """A panel for each graph, with the vertices clockwise from the top of a circle."""
    shown, turn = exhibit.graphs[:MOST_PANELS], tau / len(exhibit.vertices)
    dots: list[Point] = []
    lines, labels = [], []
    for place, (label, edges) in enumerate(shown):
        row, column = divmod(place, PANELS_ACROSS)
        x, y = column + 0.5, -row - 0.4
        spots = {
            vertex: (x + 0.32 * sin(i * turn), y + 0.32 * cos(i * turn))
            for i, vertex in enumerate(exhibit.vertices)
        }
        tone: Tone = "rejected" if label.startswith("-") else "accepted"
        lines += [Series("line", tone, [spots[a], spots[b]]) for a, b in edges]
        dots += spots.values()
        labels.append(((x, y - 0.46), clip(label, LABEL_CHARACTERS)))
    caption = exhibit.caption
    if len(shown) < len(exhibit.graphs):
        caption = say("{} (the first {} of {})", caption, len(shown), len(exhibit.graphs))
    across = Axis("", 0, min(len(shown), PANELS_ACROSS), ())
    down = Axis("", -ceil(len(shown) / PANELS_ACROSS), 0, ())
    return Chart(caption, across, down, [*lines, Series("points", "ink", dots)], labels)
