"""The perceptron behind an upper bound on an order."""

from collections.abc import Iterator, Sequence

from certificates.meaning.box import Box
from certificates.meaning.predicate import Block
from certificates.order.cover import Cover
from certificates.order.statement import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Comparison, Perceptron, Roots
from proofs.explanations.exhibits import Equation, Exhibit, Figures, Folded, Lazy, Listing
from proofs.explanations.order_steps import (
    Reduced,
    everywhere,
    noun,
    picture,
    point,
    swaps,
    up_to_symmetry,
)
from proofs.notation import (
    Span,
    around,
    combination,
    counted,
    elided,
    formula,
    joined,
    number,
    say,
    signs,
    symbol,
    term,
)

SORTED_TERMS = 2**12  # A longer polynomial is shown in the order of its file.
WRITTEN_TERMS, WRITTEN_CHARACTERS = 32, 480


def perceptron(reduced: Reduced, step: Step, order: int) -> Iterator[Exhibit]:
    promised = " (within the promise)" * (reduced.predicate.given != 1)
    right = say("$P ≥ 0$ exactly where the predicate holds{}", promised)
    match step:
        case Perceptron():
            yield say("{}, as checked at {}:", right, everywhere(reduced.retina))
            yield from polynomial(reduced, step)
        case Sorted():
            yield say(
                "{}. Swaps of {} change neither, so the checker visited each {} whose counts are in falling order:",
                *(right, swaps(step.classes), noun(reduced.retina)),
            )
            yield from polynomial(reduced, step.polynomial)
        case Cover():
            yield say(
                "{}. The checker cut the range into {}; on each the predicate is constant, and {} fix the sign:",
                right,
                counted(step.axes.count(-1), "part"),
                "the Bernstein coefficients"
                if step.bound == "bernstein"
                else "bounds on the terms",
            )
            yield from polynomial(reduced, step.polynomial)
        case Roots():
            yield say("{}, as each factor changes sign once, between two counts:", right)
            yield Equation("", (around("P = ", product(reduced.names[0], step)),))
        case Comparison():
            yield say(
                "The predicate is one inequality between polynomials of degree $≤ {}$, so it is a perceptron.",
                order,
            )
            if reduced.names_kept and isinstance(stated := reduced.predicate.formula, tuple):
                name, left, other = stated
                large, small = (left, other) if name[0] == "g" else (other, left)
                sides = ((1, large), (-1, small), (-1, int(name[1] == "t")))
                constant = sum(sign * side for sign, side in sides if isinstance(side, int))
                parts = [
                    side if sign > 0 else ("mul", -1, side)
                    for sign, side in sides
                    if not isinstance(side, int)
                ]
                if (
                    parts
                    and isinstance(parts[0], tuple)
                    and parts[0][0] == "add"
                    and not reduced.predicate.grids
                ):
                    parts[:1] = parts[0][1:]
                parts += [constant] * bool(constant or not parts)
                difference = ("add", *parts) if len(parts) > 1 else parts[0]
                yield Equation("", (around("P = ", formula(difference, reduced.predicate.grids)),))
        case _:
            yield say("Every predicate on {} is a sum of masks on them.", counted(order, "cell"))


def product(name: str, step: Roots) -> Span:
    def factor(i: int) -> Span:
        return around(f"({2 * step.roots[i] + 1} - ", combination([(2, symbol(name))]), ")")

    if not step.roots:
        return signs(str(step.sign))
    return around(
        "-" * (step.sign < 0), joined(elided(Lazy(len(step.roots), factor), 5), "*", r" \cdot ")
    )


def ordered(box: Box, step: Perceptron) -> Sequence[int]:
    """The places of the terms, by degree."""
    if len(step.terms) > SORTED_TERMS or len(step.terms) * len(box.sizes) > 2**18:
        return range(len(step.terms))
    degrees = box.points(step.terms).sum(axis=1).tolist()
    return sorted(range(len(degrees)), key=lambda i: (degrees[i], step.terms[i]))


def polynomial(reduced: Reduced, step: Perceptron) -> Iterator[Exhibit]:
    places = ordered(reduced.box, step)

    def weighted(i: int) -> tuple[int, Span]:
        return step.weights[places[i]], term(
            reduced.names, point(reduced.box, step.terms[places[i]])
        )

    if reduced.grid and not reduced.stages and len(places) > 1:
        yield masks(reduced.grid, reduced.box, step, places)
        return
    terms = Lazy(len(places), weighted)
    written = terms[: WRITTEN_TERMS if len(terms) <= WRITTEN_TERMS else WRITTEN_TERMS // 4]
    while len(written) > 2 and len(combination(written).text) > WRITTEN_CHARACTERS:
        written = written[: len(written) // 2]
    if len(written) == len(terms):
        yield Equation("", (around("P = ", combination(written)),))
        return
    count = f"({len(terms):,} terms)"
    yield Equation(
        "",
        (
            joined(
                [
                    around("P = ", combination(written)),
                    Span("math", f" + … {count}", rf" + \cdots \quad \text{{{count}}}"),
                ]
            ),
        ),
    )
    yield Folded("The terms of P", lambda: [Listing("", ("weight", "term"), terms)])


def masks(grid: Block, box: Box, step: Perceptron, places: Sequence[int]) -> Exhibit:
    """Each mask on the grid, over its weight."""
    shown, note = up_to_symmetry(grid, step.terms, step.weights, places)

    def mask(i: int) -> tuple[str, str]:
        return number(step.weights[shown[i]], signed=True), picture(
            grid, point(box, step.terms[shown[i]])
        )

    caption = say(
        "$P$ has {} masks, and adds the weights of those that lie in the figure.{}",
        f"{len(places):,}",
        note,
    )
    return Figures(caption, Lazy(len(shown), mask))
