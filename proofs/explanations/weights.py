"""A certificate of least weights, retold: the weights, why none are lighter, and why no order is lower."""

from collections.abc import Iterator, Mapping

from certificates.checker import Verified
from certificates.meaning.predicate import Block, Predicate
from certificates.weights.statement import Leaf, Parts, Statement, Tree, Weighted, divided
from certificates.weights.tallies import Tallied
from proofs.api.voters import Rule, Side, Trade, part_counts, rule, trade
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Lazy, Listing, headed
from proofs.explanations.order import introduced
from proofs.explanations.order_lower import cells, columns, witness
from proofs.explanations.order_steps import Reduced, named, point
from proofs.explanations.order_upper import perceptron
from proofs.notation import Span, Text, clip, counted, listed, number, say, symbol

WRITTEN_RULE = 2**11  # characters


def headline(statement: Statement) -> str:
    order, lower = statement.order, number(statement.lower)
    if statement.needed > order:
        return f"There are no such weights: the order exceeds {order}."
    if statement.upper is None:
        return f"No weights of order at most {order} have been found; their sum would be at least {lower}."
    bounds = (
        lower
        if statement.lower == statement.upper
        else f"between {lower} and {number(statement.upper)}"
    )
    return f"The least sum of |weights| at order {order} is {bounds}."


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    predicate, traded = statement.predicate, trade(verified)
    argument: list[str | Exhibit] = [introduced(predicate)]
    if proof.upper:
        voting = rule(verified)
        steps = (
            voted(voting, proof.upper)
            if voting
            else weighted(predicate, proof.upper, statement.order)
        )
        argument += headed(f"At most {number(statement.upper)}.", *steps)
    if proof.lower:
        argument += headed(
            f"At least {number(statement.lower)}.",
            *branched(predicate, proof.lower, statement.lower),
        )
    if traded:
        argument += headed("No voting rule.", *rearranged(traded, predicate))
    if statement.needed > (2 if traded else 1 if proof.upper else 0):
        reduced = Reduced(predicate, proof.needed[:-1])
        told = (*reduced.told(), *witness(reduced, proof.needed[-1], statement.needed))
        argument += headed(f"The order is at least {statement.needed}.", *told)
    return Explanation(headline(statement), tuple(argument))


def voted(voting: Rule, found: Weighted) -> Iterator[Exhibit]:
    checked = "tally of the given votes" if isinstance(found.witness, Tallied) else "figure"
    yield say(
        "The predicate holds exactly where the weights reach the quota, as checked for every {}:",
        checked,
    )
    yield Equation("", (Span("code", clip(str(voting), WRITTEN_RULE)),))
    names: dict[int, list[str]] = {}
    for name, weight in voting.weights.items():
        names.setdefault(weight, []).append(name)
    rows = [
        (w, sum(voting.sizes[name] for name in names[w]), named(names[w]))
        for w in sorted(names, reverse=True)
    ]
    if rows:
        yield Listing("", ("weight", "cells", "of"), rows, whole=len(rows) <= 64)


def parted(predicate: Predicate, parts: Parts) -> Reduced:
    """The retina that a witness speaks of. Parts bear the predicate's own names."""
    if not parts.sizes:
        return Reduced(predicate, parts.merges)
    retina = tuple(
        Block("+".join(part), sum(part.values())) for part in part_counts(predicate, parts)
    )
    return Reduced(Predicate(retina, 1, int(predicate.given == 1)), ())


def weighted(predicate: Predicate, found: Weighted, order: int) -> Iterator[Exhibit]:
    reduced = parted(predicate, found.parts)
    yield from reduced.told()
    yield from perceptron(
        reduced, found.polynomial if isinstance(found.witness, Tallied) else found.witness, order
    )
    each = " A term in a block's count is a sum of masks, and its weight counts once for each."
    yield say("The constant is not counted.{}", each * (max(reduced.box.sizes, default=0) > 1))


def branched(predicate: Predicate, tree: Tree, lower: int) -> Iterator[Exhibit]:
    reduced, root = parted(predicate, tree.parts), tree.nodes[0]
    yield say("An integer perceptron is $≥ 0$ on accepted figures and $≤ -1$ on rejected ones.")
    yield from reduced.told()
    if max(reduced.box.sizes, default=0) > 1:
        yield say(
            "Averaging over the swaps within each block keeps that so, and makes the weights no heavier."
        )
    if any(len(sizes) > 1 for sizes in tree.parts.sizes):
        yield say(
            "Interchangeable cells may differ in weight, but can be numbered so that their weights fall."
        )
    if not isinstance(root, Leaf):
        yield say(
            "Sums of weights are integers, so they fall into one of the {} of a tree. In each, a positive combination"
            " of the case's inequalities and those of {} shows that the sum of |weights| exceeds {}.",
            counted(sum(isinstance(node, Leaf) for node in tree.nodes), "case"),
            counted(len(tree.figures), "figure"),
            lower - 1,
        )
        return
    used = [
        (tree.figures[row], m)
        for row, m in zip(root.rows, root.multipliers, strict=True)
        if row < len(tree.figures)
    ]
    signs = divided(predicate, tree.parts).at(reduced.box.points([figure for figure, _ in used]))

    def row(i: int) -> tuple[Text | int, ...]:
        inequality = say("$P ≥ 0$" if signs[i] > 0 else "$-P ≥ 1$")
        return (*cells(reduced, point(reduced.box, used[i][0])), inequality, used[i][1])

    yield Listing("", (*columns(reduced), "inequality", "times"), Lazy(len(used), row))
    yield say(
        "In the sum of these{} the constant cancels, and what is left forces the sum of |weights| above {}.",
        " and the falling order" * (len(used) < len(root.rows)),
        lower - 1,
    )


def figure_text(figure: Mapping[str, int], predicate: Predicate) -> Text:
    parts = [
        say("{}{}", symbol(name), f"={count}" * (predicate.axes.get(name) != 1))
        for name, count in figure.items()
    ]
    return say("{}{}{}", "{", listed(parts, 32), "}")


def rearranged(traded: Trade, predicate: Predicate) -> Iterator[Exhibit]:
    def rows(outcome: Span, side: Side) -> list[tuple[Text | int, ...]]:
        return [(outcome, times, figure_text(figure, predicate)) for times, figure in side]

    yield say("These winning sets, rearranged, are these losing sets:")
    listing = rows(Span("good", "winning"), traded.winning) + rows(
        Span("bad", "losing"), traded.losing
    )
    yield Listing("", ("outcome", "times", "set"), listing, whole=len(listing) <= 64)
    yield say(
        "Both sides have {} and hold the same cells, so any weights give them the same total. The winning sets cannot"
        " all reach a quota that the losing ones all miss.",
        counted(sum(times for times, _ in traded.winning), "set"),
    )
