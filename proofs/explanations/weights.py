"""A certificate of least weights, retold: the weights, and why none are lighter."""

from collections.abc import Iterator, Mapping

from certificates.checker import Verified
from certificates.meaning.predicate import Block, Predicate
from certificates.weights.parts import Parts, divided
from certificates.weights.perceptrons import Weighted
from certificates.weights.statement import Statement
from certificates.weights.tallies import Tallied
from certificates.weights.tree import Leaf, Tree
from proofs.api.voters import Rule, Side, Trade, part_counts, rule, trade
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Lazy, Listing, headed
from proofs.explanations.order import introduced
from proofs.explanations.order_lower import cells, columns, witness
from proofs.explanations.order_steps import Reduced, named, point
from proofs.explanations.order_upper import perceptron
from proofs.notation import Span, Text, clip, counted, listed, number, say, symbol

WRITTEN_RULE = 2**11  # characters
WHOLE_LISTING = 64  # A table of more rows is cut short.


def headline(statement: Statement) -> str:
    order, lower = statement.order, number(statement.lower)
    if statement.needed > order:
        return f"There are no such weights: the order exceeds {order}."
    if statement.upper is None:
        unknown = f"No weights of order at most {order} have been found"
        return f"{unknown}; their sum would be at least {lower}."
    bounds = lower
    if statement.lower < statement.upper:
        bounds = f"between {lower} and {number(statement.upper)}"
    return f"The least sum of |weights| at order {order} is {bounds}."


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    predicate, traded = statement.predicate, trade(verified)
    argument: list[str | Exhibit] = [introduced(predicate)]
    if proof.upper:
        if voting := rule(verified):
            steps = voted(voting, proof.upper)
        else:
            steps = weighted(predicate, proof.upper, statement.order)
        argument += headed(f"At most {number(statement.upper)}.", *steps)
    if proof.lower:
        steps = branched(predicate, proof.lower, statement.lower)
        argument += headed(f"At least {number(statement.lower)}.", *steps)
    if traded:
        argument += headed("No voting rule.", *rearranged(traded, predicate))
    if statement.needed > evident_order(statement, traded):
        reduced = Reduced(predicate, proof.needed[:-1])
        told = (*reduced.told(), *witness(reduced, proof.needed[-1], statement.needed))
        argument += headed(f"The order is at least {statement.needed}.", *told)
    return Explanation(headline(statement), tuple(argument))


def evident_order(statement: Statement, traded: Trade | None) -> int:
    """The lower bound on the order that needs no argument of its own."""
    if traded:
        return 2
    return 0 if statement.upper is None else 1


def voted(voting: Rule, upper: Weighted) -> Iterator[Exhibit]:
    checked = "tally of the given votes" if isinstance(upper.witness, Tallied) else "figure"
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
        yield Listing("", ("weight", "cells", "of"), rows, whole=len(rows) <= WHOLE_LISTING)


def parted(predicate: Predicate, parts: Parts) -> Reduced:
    """The retina that a witness speaks of. Parts bear the predicate's own names."""
    if not parts.sizes:
        return Reduced(predicate, parts.merges)
    retina = tuple(
        Block("+".join(part), sum(part.values())) for part in part_counts(predicate, parts)
    )
    return Reduced(Predicate(retina, 1, int(predicate.given == 1)), ())


def weighted(predicate: Predicate, upper: Weighted, order: int) -> Iterator[Exhibit]:
    reduced = parted(predicate, upper.parts)
    yield from reduced.told()
    shown = upper.polynomial if isinstance(upper.witness, Tallied) else upper.witness
    yield from perceptron(reduced, shown, order)
    counting = "The constant is not counted."
    if has_blocks(reduced):
        counting += (
            " A term in a block's count is a sum of masks, and its weight counts once for each."
        )
    yield say(counting)


def has_blocks(reduced: Reduced) -> bool:
    return max(reduced.box.sizes, default=0) > 1


def branched(predicate: Predicate, tree: Tree, lower: int) -> Iterator[Exhibit]:
    reduced, root = parted(predicate, tree.parts), tree.nodes[0]
    yield say("An integer perceptron is $≥ 0$ on accepted figures and $≤ -1$ on rejected ones.")
    yield from reduced.told()
    if has_blocks(reduced):
        yield say(
            "Averaging over the swaps within each block keeps that so,"
            " and makes the weights no heavier."
        )
    if any(len(sizes) > 1 for sizes in tree.parts.sizes):
        yield say(
            "Interchangeable cells may differ in weight,"
            " but can be numbered so that their weights fall."
        )
    if not isinstance(root, Leaf):
        yield say(
            "Sums of weights are integers, so they fall into one of the {} of a tree. In each, a"
            " positive combination of the case's inequalities and those of {} shows that the sum"
            " of |weights| exceeds {}.",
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
        "In the sum of these{} the constant cancels,"
        " and what is left forces the sum of |weights| above {}.",
        " and the falling order" if len(used) < len(root.rows) else "",
        lower - 1,
    )


def figure_text(figure: Mapping[str, int], predicate: Predicate) -> Text:
    parts = [
        say("{}{}", symbol(name), "" if predicate.axes.get(name) == 1 else f"={count}")
        for name, count in figure.items()
    ]
    return say("{}{}{}", "{", listed(parts, 32), "}")


def rearranged(traded: Trade, predicate: Predicate) -> Iterator[Exhibit]:
    def rows(outcome: Span, side: Side) -> list[tuple[Text | int, ...]]:
        return [(outcome, times, figure_text(figure, predicate)) for times, figure in side]

    yield say("These winning sets, rearranged, are these losing sets:")
    listing = rows(Span("good", "winning"), traded.winning)
    listing += rows(Span("bad", "losing"), traded.losing)
    yield Listing("", ("outcome", "times", "set"), listing, whole=len(listing) <= WHOLE_LISTING)
    yield say(
        "Both sides have {} and hold the same cells, so any weights give them the same total."
        " The winning sets cannot all reach a quota that the losing ones all miss.",
        counted(sum(times for times, _ in traded.winning), "set"),
    )
