"""A certificate of least weights, retold: the weights, and why none are lighter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from certificates.checker import Verified
from certificates.meaning.predicate import Block, Predicate
from certificates.weights.objectives import NAMES
from certificates.weights.parts import Parts, divided
from certificates.weights.perceptrons import Weighted
from certificates.weights.statement import Proof, Statement
from certificates.weights.tallies import Halved, Tallied, votes
from certificates.weights.tree import Branch, Leaf, Parity, Tree
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Lazy, Listing, headed
from proofs.explanations.order import introduced
from proofs.explanations.order_lower import cells, columns, lower_bound
from proofs.explanations.order_steps import LISTED_NAMES, Reduced, named, point
from proofs.explanations.order_upper import perceptron
from proofs.explanations.roles import Roles, roles
from proofs.explanations.voters import Rule, Side, Trade, as_rule, members, part_counts, rule, trade
from proofs.notation import Span, Text, clip, counted, listed, number, say, symbol

WRITTEN_RULE = 2**11  # characters
WHOLE_LISTING = 64  # A table of more rows is cut short.


def headline(statement: Statement) -> str:
    order, lower = statement.order, number(statement.lower)
    measure = NAMES[statement.objective]
    if statement.needed > order:
        return f"There are no such weights: the order exceeds {order}."
    if statement.upper is None:
        unknown = f"No weights of order at most {order} have been found"
        return f"{unknown}; the {measure} would be at least {lower}."
    bounds = lower
    if statement.lower < statement.upper:
        bounds = f"between {lower} and {number(statement.upper)}"
    return f"The least {measure} at order {order} is {bounds}."


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    predicate, traded = statement.predicate, trade(verified)
    argument: list[str | Exhibit] = [introduced(predicate)]
    if proof.upper:
        if voting := rule(verified):
            steps = voted(voting, proof.upper, predicate)
        else:
            steps = weighted(statement, proof.upper)
        argument += headed(f"At most {number(statement.upper)}.", *steps)
    if own_roles := roles(verified):
        argument += headed("The members.", *cast_of(own_roles))
    if proof.lower:
        steps = branched(predicate, proof.lower, statement.lower, NAMES[statement.objective])
        argument += headed(f"At least {number(statement.lower)}.", *steps)
    if statement.unique is not None:
        argument += headed(
            "Unique." if statement.unique else "Not unique.", *rivals(statement, proof)
        )
    if traded:
        argument += headed("No voting rule.", *rearranged(traded, predicate))
    if statement.needed > evident_order(statement, traded):
        told = lower_bound(predicate, proof.needed, statement.needed)
        argument += headed(f"The order is at least {statement.needed}.", *told)
    return Explanation(headline(statement), tuple(argument))


def evident_order(statement: Statement, traded: Trade | None) -> int:
    """The lower bound on the order that needs no argument of its own."""
    if traded:
        return 2
    return 0 if statement.upper is None else 1


def voted(voting: Rule, upper: Weighted, predicate: Predicate) -> Iterator[Exhibit]:
    """The rule, and a row for the members of each given and each new weight."""
    checked = "tally of the given votes" if isinstance(upper.witness, Tallied) else "coalition"
    subject = "A coalition"
    if predicate.given != 1:
        subject, checked = "Within the promise, a coalition", "coalition there"
    yield say(
        "{} wins exactly if its weights reach the quota, as checked for every {}:", subject, checked
    )
    yield written(voting)
    own_votes = votes(predicate)
    given = dict(zip(predicate.axes, own_votes[1:], strict=True)) if own_votes else {}
    names: dict[tuple[int, ...], list[str]] = {}
    for name, weight in voting.weights.items():
        whole_name = name if name in predicate.axes else name.rpartition("#")[0]
        names.setdefault((given[whole_name], weight) if given else (weight,), []).append(name)
    rows: list[tuple[Text | int, ...]] = [
        (named(names[weights]), sum(voting.sizes[name] for name in names[weights]), *weights)
        for weights in sorted(names, reverse=True)
    ]
    if rows:
        header = ("members", "number", *(["given"] if given else []), "weight")
        yield Listing("", header, rows, whole=len(rows) <= WHOLE_LISTING)


def written(voting: Rule) -> Equation:
    return Equation("", (Span("code", clip(str(voting), WRITTEN_RULE)),))


def cast_of(cast: Roles) -> Iterator[Exhibit]:
    def names(own: Sequence[str]) -> Text:
        return listed([symbol(name) for name in own], WHOLE_LISTING)

    nobody = "nobody" if cast.complete else "none is known"
    yield say("These follow from the weights above.")
    rows = [
        ("veto: in every winning coalition", names(cast.vetoes) if cast.vetoes else "nobody"),
        ("dummy: never changes the outcome", names(cast.dummies) if cast.dummies else nobody),
        *(("interchangeable", names(own)) for own in cast.interchangeable),
    ]
    if not cast.interchangeable:  # Any two dummies are interchangeable.
        role = "interchangeable, dummies aside" if cast.dummies else "interchangeable"
        rows.append((role, nobody))
    yield Listing("", ("role", "members"), rows, whole=len(rows) <= WHOLE_LISTING)
    if not cast.complete:
        yield say("Members of unequal weights were not all compared, so there may be more.")


def rivals(statement: Statement, proof: Proof) -> Iterator[Exhibit]:
    if proof.unique:
        yield say(
            "A second tree has {}. In one, its branches leave each weight a single value."
            " In every other, the {} exceeds {}.",
            counted(sum(not isinstance(node, Branch) for node in proof.unique.nodes), "case"),
            NAMES[statement.objective],
            statement.lower,
        )
    if proof.second:
        yield say("These weights were checked in the same way, and are as light:")
        if voting := as_rule(statement.predicate, proof.second):
            yield written(voting)
        else:
            yield from weighted(statement, proof.second)


def parted(predicate: Predicate, parts: Parts) -> Reduced:
    """The retina that a witness speaks of. Parts bear the predicate's own names."""
    if not parts.sizes:
        return Reduced(predicate, parts.merges)
    retina = tuple(
        Block("+".join(part), sum(part.values())) for part in part_counts(predicate, parts)
    )
    return Reduced(Predicate(retina, 1, int(predicate.given == 1)), ())


def weighted(statement: Statement, upper: Weighted) -> Iterator[Exhibit]:
    reduced = parted(statement.predicate, upper.parts)
    yield from reduced.told()
    shown = upper.polynomial if isinstance(upper.witness, Tallied | Halved) else upper.witness
    yield from perceptron(reduced, shown, statement.order)
    counting = "The constant is not counted."
    if statement.objective == "quota":
        counting = "Only the constant is counted."
    if statement.objective == "sum" and has_blocks(reduced):
        counting += (
            " A term in a block's count is a sum of masks, and its weight counts once for each."
        )
    yield say(counting)


def has_blocks(reduced: Reduced) -> bool:
    return max(reduced.box.sizes, default=0) > 1


def merged_blocks(predicate: Predicate, parts: Parts) -> Iterator[Exhibit]:
    """Unlike the order, the least weights may need to tell the cells of a block apart."""
    blocks = members(predicate, parts.merges)
    if sum(map(len, blocks.values())) < len(predicate.axes):
        yield say("Cells that the predicate ignores are left white.")
    totals = [
        say("{} counts {}", symbol(name), named(own))
        for name, own in blocks.items()
        if own != [name]
    ]
    if totals:
        yield say("Interchangeable cells make one block: {}.", listed(totals, LISTED_NAMES, "; "))


def branched(predicate: Predicate, tree: Tree, lower: int, measure: str) -> Iterator[Exhibit]:
    reduced, root = parted(predicate, tree.parts), tree.nodes[0]
    yield say("An integer perceptron is $≥ 0$ on accepted figures and $≤ -1$ on rejected ones.")
    if not tree.parts.sizes:
        yield from merged_blocks(predicate, tree.parts)
    if has_blocks(reduced):
        yield say(
            "Averaging over the swaps within each block keeps those inequalities,"
            " and makes the weights no heavier."
        )
    if not tree.symmetries and any(len(sizes) > 1 for sizes in tree.parts.sizes):
        yield say(
            "Interchangeable cells may differ in weight,"
            " but equal parts of a block can be numbered so that their cells' weights fall."
        )
    if not isinstance(root, Leaf):
        subject = "the perceptron"
        if tree.symmetries:
            yield say(
                "Renaming the cells by a symmetry of the predicate takes a perceptron to another"
                " that is as heavy."
            )
            subject = "some such renaming of the perceptron"
        by_parity = sum(isinstance(node, Parity) for node in tree.nodes)
        yield say(
            "Sums of weights are integers, so {} falls into one of the {} of a tree. In each, a"
            " positive combination of the case's inequalities and those of {} shows{} that the {}"
            " exceeds {}.",
            subject,
            counted(sum(isinstance(node, Leaf) for node in tree.nodes), "case"),
            counted(len(tree.figures), "figure"),
            ", alone or with parity," if by_parity else "",
            measure,
            lower - 1,
        )
        if by_parity:
            yield say(
                "Parity is used in {}. Such a case fixes the sum of the weights, and the {} differs"
                " from that by an even number, so it is not {}.",
                counted(by_parity, "case"),
                measure,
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
        "The sum of these{} forces the {} above {}.",
        " and the falling order" if len(used) < len(root.rows) else "",
        measure,
        lower - 1,
    )


def figure_text(figure: Mapping[str, int], predicate: Predicate) -> Text:
    parts = [
        say("{}{}", symbol(name), "" if predicate.axes.get(name) == 1 else f"={count}")
        for name, count in figure.items()
    ]
    return say("{}{}{}", "{", listed(parts, WHOLE_LISTING), "}")


Coalition: TypeAlias = Counter[str]


def swapped(traded: Trade) -> tuple[Coalition, Coalition, Coalition] | None:
    """In a trade of two for two: the winning coalitions, and the losing one nearer to the first."""
    if sum(times for times, _ in traded.winning) != 2:
        return None
    first, second = (Counter(figure) for times, figure in traded.winning for _ in range(times))
    losing = (Counter(figure) for _, figure in traded.losing)
    return first, second, min(losing, key=lambda own: ((own - first) + (first - own)).total())


def exchanged(
    first: Coalition, second: Coalition, losing: Coalition, predicate: Predicate
) -> Iterator[Exhibit]:
    both, leaving, joining = first & second, first - losing, losing - first
    parts = {
        "A and B each have": both,
        "A also has": first - both,
        "B also has": second - both,
        "move from A to B": leaving,
        "move from B to A": joining,
    }
    yield say(
        "Coalitions A and B both win. Their members, rearranged as below, make two that lose:"
    )
    rows = [(label, figure_text(own, predicate)) for label, own in parts.items() if own]
    yield Listing("", ("", "members"), rows, whole=True)
    yield say(
        "The moves keep the two coalitions' total, whatever the weights. So it cannot fall from"
        " twice a quota to less. No trade is shorter than two coalitions for two."
    )


def rearranged(traded: Trade, predicate: Predicate) -> Iterator[Exhibit]:
    def rows(outcome: Span, side: Side) -> list[tuple[Text | int, ...]]:
        return [(outcome, times, figure_text(figure, predicate)) for times, figure in side]

    if swap := swapped(traded):
        yield from exchanged(*swap, predicate)
        return
    yield say("These winning sets, rearranged, are these losing sets:")
    listing = rows(Span("good", "winning"), traded.winning)
    listing += rows(Span("bad", "losing"), traded.losing)
    yield Listing("", ("outcome", "times", "set"), listing, whole=len(listing) <= WHOLE_LISTING)
    yield say(
        "Both sides have {} and hold the same cells, so any weights give them the same total."
        " The winning sets cannot all reach a quota that the losing ones all miss.",
        counted(sum(times for times, _ in traded.winning), "set"),
    )
