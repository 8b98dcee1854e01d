"""Separability and margins, for a reader."""

from collections.abc import Iterator
from decimal import Context
from fractions import Fraction

from certificates.checker import Verified
from certificates.meaning.wording import number_text
from certificates.separability import COMPLETE, OVERLAP, WEAK
from proofs.api.separations import VERDICTS, Separation, run_text, separations_in
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Folded, Lazy, Listing, Run
from proofs.notation import combination, counted, number, say, signs, symbol

TERMS = 8  # A separator with more is shown as a table.
WHOLE_TABLE = 45  # rows of a table that is never abridged: the pairs of ten classes
OPEN_PAIRS = 3  # The witnesses of more pairs are folded away.
READABLE = 10**6  # A fraction with a larger numerator or denominator is rounded.

LOGISTIC_REGRESSION = {
    COMPLETE: "The separation is complete, so logistic regression without a penalty has no"
    " maximum-likelihood estimate: its coefficients grow without bound, and fit every row.",
    WEAK: "The separation is weak (quasi-complete), so logistic regression without a penalty has no"
    " maximum-likelihood estimate: the likelihood rises for ever along these weights.",
    OVERLAP: "The classes overlap, so logistic regression has a finite maximum-likelihood"
    " estimate.",
}


def explain(verified: Verified) -> Explanation:
    data, separations = verified.certificate.statement.data, separations_in(verified.certificate)
    overall = next((one for one in separations if one.is_overall), None)
    pairs = [one for one in separations if len(one.classes) == 2]
    size = f"{counted(len(data.labels), 'row')} of {counted(len(data.features), 'feature')}"
    argument: list[str | Exhibit] = [f"The data have {size}, in {len(data.classes)} classes."]
    if len(data.classes) == 2 and overall:
        return Explanation(headline(overall), (*argument, *account(overall), *picture(overall)))
    argument += pair_by_pair(pairs)
    share = f"{sum(pair.separable is True for pair in pairs)} of {len(pairs)} pairs are separable"
    if not overall:
        return Explanation(share, tuple(argument))
    if any(pair.separable is False for pair in pairs):
        argument.append(
            "A linear machine, which picks the class of the highest score, would separate every"
            " pair."
        )
        argument += [*short_of_separable(overall), *for_regression(overall)]
    else:
        argument += account(overall)
    return Explanation(f"{headline(overall)}; {share}", tuple(argument))


def headline(one: Separation) -> str:
    if len(one.classes) > 2:
        subject, manner = f"the {len(one.classes)} classes", "separable by a linear machine"
    else:
        subject, manner = f"the classes {' and '.join(one.classes)}", "linearly separable"
    if one.separable is None:
        return f"undecided whether {subject} are {manner}"
    if one.separable:
        return f"{subject} are {manner}"
    ending = {WEAK: ", but they are weakly separable", OVERLAP: ": they overlap"}
    return f"{subject} are not {manner}{ending.get(one.separation or '', '')}"


def pair_by_pair(pairs: list[Separation]) -> Iterator[str | Exhibit]:
    header = ("classes", "verdict", "margin", "geometric", "update bound", "run (tested)")
    rows = Lazy(len(pairs), lambda i: pair_row(pairs[i]))
    yield Listing("Pair by pair", header, rows, whole=len(pairs) <= WHOLE_TABLE)
    if len(pairs) > OPEN_PAIRS:
        shown = pairs[:WHOLE_TABLE]
        yield Folded("Each pair's witness", lambda: [e for pair in shown for e in evidence(pair)])
        return
    for pair in pairs:
        yield from evidence(pair)
        yield from picture(pair)


def pair_row(one: Separation) -> tuple[str, ...]:
    run = one.brief_run
    words = {WEAK: "weakly separable", OVERLAP: "overlap"}
    return (
        "/".join(one.classes),
        words.get(one.separation or "", VERDICTS[one.separable]),
        margin_cell(one),
        margin_cell(one.geometric) if one.geometric else "",
        "" if one.update_bound is None else number(one.update_bound),
        f"{run.outcome}: {run.updates:,}" if run else "",
    )


def margin_cell(one: Separation) -> str:
    if one.separable is False:
        return ""
    return rounded(one.margin[0], 4) if one.settled else bounds(one.margin)


def account(one: Separation) -> Iterator[str | Exhibit]:
    yield from evidence(one)
    yield from for_regression(one)
    quantities = []
    if one.separable is not False:
        quantities.append(("margin γ (bias included)", bounds(one.margin)))
    if one.geometric:
        quantities.append(("geometric margin", bounds(one.geometric.margin)))
    if one.update_bound is not None:
        quantities.append(("squared radius R^2", rounded(one.radius_squared)))
        quantities.append(("update bound (R/γ)^2", number(one.update_bound)))
    rows = [(name, value, "certificate") for name, value in quantities]
    if one.brief_run:
        rows.append(("the learning rule's run", run_text(one.brief_run), "tested"))
    if rows:
        yield Listing("Margin and learning", ("quantity", "value", "rests on"), rows)


def for_regression(one: Separation) -> list[str]:
    return [LOGISTIC_REGRESSION[one.separation]] if one.separation else []


def evidence(one: Separation) -> Iterator[str | Exhibit]:
    if one.weights:
        yield separator(one)
    elif one.separable is False:
        yield from mixtures(one) if len(one.classes) == 2 else cancelling_leads(one)
        yield from short_of_separable(one)


def separator(one: Separation) -> Exhibit:
    if len(one.classes) > 2:
        caption = "The machine: every row's own class has the highest score"
    else:
        negative, positive = one.classes
        caption = (
            f"The separator: positive on every row of {positive},"
            f" negative on every row of {negative}"
        )
    return weights_exhibit(caption, one.data.features, one.weights)


def short_of_separable(one: Separation) -> Iterator[str | Exhibit]:
    """Why inseparable classes are weakly separable, or overlap."""
    if one.separation == OVERLAP:
        yield (
            "The certificate gives every row a positive multiplier, so that the classes balance."
            " Thus any weights that favour one row's own class disfavour another's."
        )
    if not one.separated_rows:
        return
    rows = counted(len(one.separated_rows), "row")
    if len(one.classes) > 2:
        caption = f"The weak machine: no row's own class is outscored; it beats a rival on {rows}"
    else:
        negative, positive = one.classes
        caption = f"The weak separator: ≥ 0 on {positive}, ≤ 0 on {negative}, and not 0 on {rows}"
    yield weights_exhibit(caption, one.data.features, one.weak_weights)


def weights_exhibit(
    caption: str, features: tuple[str, ...], weights: dict[str, tuple[int, ...]]
) -> Exhibit:
    """Features without a weight are left out."""
    by_feature = zip(("(bias)", *features), *weights.values(), strict=True)
    rows = [row for row in by_feature if any(row[1:])]
    if len(weights) > 1 or len(rows) > TERMS:
        return Listing(caption, ("weight of", *weights), rows, whole=len(rows) <= WHOLE_TABLE)
    (vector,) = weights.values()
    terms = zip(vector, [signs("1"), *map(symbol, features)], strict=True)
    return Equation(caption, (combination(term for term in terms if term[0]),))


def mixtures(one: Separation) -> Iterator[str | Exhibit]:
    yield say(
        "A mixture of rows of {} equals a mixture of rows of {}, so no hyperplane has them on"
        " opposite sides.",
        *one.classes,
    )
    shares = [
        (name, row + 1, readable(share))
        for name, rows in one.mixtures.items()
        for row, share in rows.items()
    ]
    yield Listing("The mixtures; the first row kept is 1", ("class", "row", "share"), shares)
    point = zip(one.data.features, map(readable, one.common_point or ()), strict=True)
    yield Listing("The point in both convex hulls", ("feature", "value"), [*point])


def cancelling_leads(one: Separation) -> Iterator[str | Exhibit]:
    data, witness = one.data, one.witness
    yield (
        "For any machine, these multiples of leads over rivals add up to zero, so some lead is not"
        " positive."
    )
    listed = zip(witness.rows, witness.rivals, witness.multipliers, strict=True)
    rows = [
        (row + 1, data.classes[data.labels[row]], data.classes[rival], multiplier)
        for row, rival, multiplier in listed
    ]
    header = ("row", "class", "rival", "multiplier")
    yield Listing("The leads; the first row kept is 1", header, rows)


def picture(one: Separation) -> Iterator[Run]:
    """For data in the plane: the lines that the learning rule tries."""
    data, run = one.data, one.brief_run
    if len(data.features) != 2 or not run:
        return
    rows = [row for row, label in enumerate(data.labels) if label in one.claim.classes]
    xs, ys = ([Fraction(column[row], data.denominator) for row in rows] for column in data.columns)
    trace = one.train(run.updates, trace=True).trace
    yield Run(
        f"The learning rule on {one.classes[1]} (+1) and {one.classes[0]} (-1)",
        tuple(zip(xs, ys, strict=True)),
        tuple(1 if data.labels[row] == one.claim.classes[1] else -1 for row in rows),
        tuple((step.weights[0], step.weights[1], step.weights[2]) for step in trace),
        (data.features[0], data.features[1]),
    )


def bounds(margin: tuple[Fraction, Fraction]) -> str:
    lower, upper = map(number_text, margin)
    return lower if lower == upper else f"{lower} to {upper}"


def rounded(value: Fraction, digits: int = 7) -> str:
    """Exact, or marked as rounded."""
    short = Context(prec=digits).divide(value.numerator, value.denominator)
    return format(short, "g") if Fraction(short) == value else f"≈{short:g}"


def readable(value: Fraction) -> str:
    short = max(abs(value.numerator), value.denominator) < READABLE
    return number(value) if short else rounded(value)
