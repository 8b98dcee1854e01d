"""The contradiction behind a lower bound on an order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from certificates.arrays import Array
from certificates.meaning.formula import INEQUALITIES, Formula, degree, substitute
from certificates.meaning.predicate import Block
from certificates.order.lower import Curve, Dual
from certificates.order.statement import Step
from certificates.order.swaps import Averaged
from proofs.explanations.exhibits import Balance, Equation, Exhibit, Figures, Lazy, Listing, Regions
from proofs.explanations.order_steps import (
    Reduced,
    named,
    noun,
    picture,
    point,
    swaps,
    up_to_symmetry,
)
from proofs.notation import (
    Span,
    Text,
    clip,
    combination,
    counted,
    elided,
    formula,
    joined,
    listed,
    number,
    say,
    signs,
    symbol,
)

SUMMED_POINTS = 2**12  # The weights of a larger witness are neither added up nor drawn.
WRITTEN_POINTS, LISTED_POINTS, COLUMNS, MAPPED_VALUES = 8, 16, 6, 41
FOLLOWED_WORK = 2**28  # The sign changes of a costlier curve are not counted again.
STATES = {1: Span("good", "accepted"), -1: Span("bad", "rejected"), 0: Span("open", "undefined")}


def witness(reduced: Reduced, step: Step, order: int) -> Iterator[Exhibit]:
    match step:
        case Dual():
            yield from dual(reduced, step, order, "polynomial")
        case Averaged():
            yield say(
                "Swaps of {} leave the predicate unchanged, so a perceptron summed over them is a symmetric one.",
                swaps(step.classes),
            )
            yield from dual(reduced, step.witness, order, "symmetric polynomial")
        case Curve():
            yield from curve(reduced, step, order)


def columns(reduced: Reduced) -> tuple[Text, ...]:
    """A column for each count, or one for all."""
    if len(reduced.names) <= COLUMNS and sum(map(len, reduced.names)) <= 40:
        return tuple(map(symbol, reduced.names))
    return (
        say(
            "{} ({})",
            noun(reduced.retina),
            listed(elided([*map(symbol, reduced.names[:2] + reduced.names[2:][-2:])], 3)),
        ),
    )


def cells(reduced: Reduced, counts: Sequence[int]) -> tuple[Text | int, ...]:
    if len(columns(reduced)) == len(counts):
        return tuple(counts)
    between = "" if noun(reduced.retina) == "figure" else " "
    return (Span("code", clip(between.join(map(str, counts)), 40)),)


def dual(reduced: Reduced, step: Dual, order: int, kind: str) -> Iterator[Exhibit]:
    count, word = len(step.points), "figure" if reduced.grid else noun(reduced.retina)
    small = count <= SUMMED_POINTS
    places = sorted(range(count), key=step.points.__getitem__) if small else range(count)
    accepted, rejected = (
        [i for i in places[: count * small] if step.weights[i] * sign > 0] for sign in (1, -1)
    )

    def row(i: int) -> tuple[Text | int, ...]:
        weight = step.weights[i]
        return (
            *cells(reduced, point(reduced.box, step.points[i])),
            STATES[1 if weight > 0 else -1],
            number(weight, True),
        )

    def value(i: int) -> tuple[int, Span]:
        return abs(step.weights[i]), signs(
            f"P({','.join(map(str, point(reduced.box, step.points[i])))})"
        )

    cancel = (
        say("every {} $P$ of degree $≤ {}$", kind, order - 1)
        if order > 1
        else say("every constant polynomial $P$")
    )
    if count <= WRITTEN_POINTS and len(reduced.names) <= COLUMNS and not reduced.grid:
        sides = [combination(map(value, side)) for side in (accepted, rejected)]
        yield say(
            "For {}{},",
            cancel,
            say(" in {}", named(reduced.names)) if order > 1 or len(reduced.names) > 1 else "",
        )
        yield Equation("", (joined(sides, " = "),))
        yield say(
            "The predicate accepts the {} on the left and rejects {} on the right, so a perceptron would make the"
            " left side $≥ 0$ and the right side $< 0$.",
            word + "s" * (len(accepted) > 1),
            "those" if len(rejected) > 1 else "that",
        )
        return
    weigh = f"Weigh {counted(count, word)}, the accepted ones positively and the rejected ones negatively."
    if reduced.grid and small:
        whole = count <= WRITTEN_POINTS or reduced.stages
        shown, note = (
            (places, "")
            if whole
            else up_to_symmetry(reduced.grid, step.points, step.weights, places)
        )
        yield say("{}{}", weigh, note)
        halves = ([i for i in shown if step.weights[i] * sign > 0] for sign in (1, -1))
        yield Balance(*(drawn(reduced, reduced.grid, step, half) for half in halves))
    else:
        if small and count > LISTED_POINTS:  # An abridged table should show points of both signs.
            pairs = zip_longest(
                *sorted((accepted, rejected), key=lambda side: step.points[side[0]])
            )
            places = [i for pair in pairs for i in pair if i is not None]
        yield say("{}", weigh)
        yield Listing(
            "", (*columns(reduced), "predicate", "weight"), Lazy(count, lambda i: row(places[i]))
        )
        if small and (plane := regions(reduced, step)):
            yield plane
    total = sum(step.weights[i] for i in accepted)
    yield say(
        "With these weights $w$, $Σ w·P = 0$ for {}{}. But a perceptron has $P ≥ 0$ where $w > 0$ and $P < 0$ where"
        " $w < 0$, so its sum is positive.",
        cancel,
        say(" (for $P = 1$ it is ${} - {}$)", total, total) if small and total < 10**9 else "",
    )


def drawn(reduced: Reduced, grid: Block, step: Dual, side: Sequence[int]) -> Figures:
    def figure(k: int) -> tuple[str, str]:
        counts = reduced.lift(reduced.box.points([step.points[side[k]]]))[0].tolist()
        return number(step.weights[side[k]], signed=True), picture(grid, counts)

    return Figures("accepted" if step.weights[side[0]] > 0 else "rejected", Lazy(len(side), figure))


def compares_counts(part: Formula) -> bool:
    """Whether a formula only compares counts with one another, and so sees only their differences."""
    if not isinstance(part, tuple):
        return isinstance(part, int)
    if part[0] in (*INEQUALITIES, "eq", "ne") and all(
        isinstance(operand, str) for operand in part[1:]
    ):
        return True
    return all(map(compares_counts, part[1:]))


def regions(reduced: Reduced, step: Dual) -> Regions | None:
    """The witness in a plane: that of two counts, or of two counts less a third."""
    names, sizes, predicate = reduced.names, reduced.box.sizes, reduced.predicate
    relative = (
        len(names) == 3
        and not reduced.stages
        and compares_counts(("and", predicate.formula, predicate.given))
    )
    if (
        not (len(names) == 2 or relative)
        or min(sizes) < 3
        or predicate.work * MAPPED_VALUES**2 > FOLLOWED_WORK
    ):
        return None
    points = reduced.box.points(step.points)
    spots = points[:, :2] - points[:, 2:] if relative else points
    ranges = [range(int(column.min()), int(column.max()) + 1) for column in spots.T]
    even = max(map(len, ranges)) <= MAPPED_VALUES
    xs, ys = (
        tuple(r) if even else tuple(np.unique(c).tolist())
        for r, c in zip(ranges, spots.T, strict=True)
    )
    if max(len(xs), len(ys)) > MAPPED_VALUES:
        return None
    plane = np.array([(x, y, 0)[: len(names)] for y in ys for x in xs])
    plane -= plane.min(axis=1, keepdims=True) * relative
    inside = (plane <= np.array(sizes)).all(axis=1)
    found = np.zeros(len(plane), int)
    found[inside] = predicate.at(reduced.lift(plane[inside]))
    marks = tuple(sorted({(xs.index(x), ys.index(y)) for x, y in spots.tolist()}))
    x, y = (clip(name, 16) + f" - {clip(names[-1], 16)}" * relative for name in names[:2])
    caption = "The predicate's signs, and the witness's points" + (
        "." if even else " (not to scale)."
    )
    return Regions(
        caption, (x, y), xs, ys, tuple(map(tuple, found.reshape(len(ys), -1).tolist())), marks
    )


def curve(reduced: Reduced, step: Curve, order: int) -> Iterator[Exhibit]:
    bend = max(1, *(degree(coordinate) or 0 for coordinate in step.coordinates))
    straight = step.coordinates == ("t",)
    t = (
        reduced.names[0]
        if straight
        else next(
            name for name in ("t", "s", "t0", "s0") if name not in reduced.axes or name == "s0"
        )
    )
    whole = (step.length + 1) * max(reduced.predicate.work, 64) <= FOLLOWED_WORK
    points = (
        (step if whole else replace(step, length=min(step.length, 7))).points().astype(np.int64)
    )
    lifted = reduced.lift(points)
    states = reduced.predicate.at(lifted)
    changes = int(np.count_nonzero(np.diff(states[states != 0])))
    times = (
        {1: "once", 2: "twice"}.get(changes, f"{changes} times")
        if whole
        else f"more than {(order - 1) * bend} times"
    )
    travel = say("{} goes from 0 to {}", symbol(t), step.length)
    if straight:
        yield say("As {}, the predicate changes value {}:", travel, times)
    else:

        def coordinate(i: int) -> Span:
            return joined(
                [symbol(reduced.names[i]), formula(substitute(step.coordinates[i], {"t": t}))],
                " = ",
            )

        yield say("Follow the curve {}.", listed(Lazy(len(reduced.names), coordinate), 5))
        yield say("As {}, it stays in range, and the predicate changes value {}:", travel, times)
    if grid := reduced.grid:
        yield Figures(
            "",
            Lazy(
                len(points),
                lambda i: (
                    f"{t} = {i}: {STATES[states[i]].text}",
                    picture(grid, lifted[i].tolist()),
                ),
            ),
        )
    elif straight:
        yield runs(t, states)
    else:
        rows = Lazy(
            len(points), lambda i: (i, *cells(reduced, points[i].tolist()), STATES[states[i]])
        )
        yield Listing("", (symbol(t), *columns(reduced), "predicate"), rows)
    along = (
        say(" has degree $≤ {}$ along this curve of degree {}, and so", (order - 1) * bend, bend)
        if bend > 1
        else ""
    )
    if order == 1:
        yield say("A constant does not change sign.")
    else:
        most = "once" if (order - 1) * bend == 1 else f"{(order - 1) * bend} times"
        yield say(
            "A polynomial of degree $≤ {}${} changes sign at most {}.", order - 1, along, most
        )


def runs(name: str, states: Array) -> Listing:
    """The stretches of one count on which the predicate is constant."""
    starts = np.concatenate([[0], np.flatnonzero(np.diff(states)) + 1, [len(states)]])

    def row(i: int) -> tuple[Text, ...]:
        first, last = int(starts[i]), int(starts[i + 1]) - 1
        return str(first) if first == last else f"{first} to {last}", STATES[states[first]]

    return Listing("", (symbol(name), "predicate"), Lazy(len(starts) - 1, row))
