"""Separability and margins, for a reader."""

from collections.abc import Iterator
from decimal import Context
from fractions import Fraction

from certificates.checker import Verified
from certificates.separability import number_text
from proofs.api.learn import LearnResult
from proofs.api.separations import VERDICTS, Separation
from proofs.explanations.exhibits import Equation, Exhibit, Explanation, Folded, Lazy, Listing, Run
from proofs.notation import combination, counted, number, say, signs, symbol

DRAWN_UPDATES = 20_000
TERMS = 8  # A separator with more is shown as a table.


def explain(verified: Verified) -> Explanation:
    result = LearnResult(verified)
    data, overall, pairs = result.data, result.overall, list(result.pairs.values())
    argument: list[str | Exhibit] = [
        f"The data have {counted(len(data.labels), 'row')} of {counted(len(data.features), 'feature')}, "
        f"in {len(data.classes)} classes."
    ]
    if len(data.classes) == 2 and overall:
        return Explanation(verdict(overall), (*argument, *account(overall), *picture(overall)))
    header = ("classes", "verdict", "margin", "geometric", "update bound", "run (tested)")
    argument.append(
        Listing(
            "Pair by pair", header, Lazy(len(pairs), lambda i: pair_row(pairs[i])), len(pairs) <= 45
        )
    )
    if len(pairs) <= 3:
        argument += [part for pair in pairs for part in (*evidence(pair), *picture(pair))]
    else:
        argument.append(
            Folded(
                "Each pair's witness",
                lambda: [part for pair in pairs[:45] for part in evidence(pair)],
            )
        )
    if overall:
        blocked = [pair for pair in pairs if pair.separable is False]
        reason = "A linear machine, which picks the class of the highest score, would separate every pair."
        argument += [reason] if blocked else account(overall)
    share = f"{sum(pair.separable is True for pair in pairs)} of {len(pairs)} pairs are separable"
    return Explanation(f"{verdict(overall)}; {share}" if overall else share, tuple(argument))


def verdict(one: Separation) -> str:
    if len(one.classes) > 2:
        subject, manner = f"the {len(one.classes)} classes", "separable by a linear machine"
    else:
        subject, manner = f"the classes {' and '.join(one.classes)}", "linearly separable"
    if one.separable is None:
        return f"undecided whether {subject} are {manner}"
    return f"{subject} are {'' if one.separable else 'not '}{manner}"


def rounded(value: Fraction, digits: int = 7) -> str:
    """Exact, or marked as rounded."""
    short = Context(prec=digits).divide(value.numerator, value.denominator)
    return format(short, "g") if Fraction(short) == value else f"≈{short:g}"


def bounds(margin: tuple[Fraction, Fraction] | None) -> str:
    return " to ".join(dict.fromkeys(map(number_text, margin))) if margin else ""


def pair_row(one: Separation) -> tuple[str, ...]:
    most = "" if one.update_bound is None else number(one.update_bound)
    margins = [
        ""
        if not part or part.separable is False
        else rounded(part.margin[0], 4)
        if part.settled
        else bounds(part.margin)
        for part in (one, one.geometric)
    ]
    run = f"{one.run.outcome}: {one.run.updates:,}" if one.run else ""
    return "/".join(one.classes), VERDICTS[one.separable], *margins, most, run


def account(one: Separation) -> Iterator[str | Exhibit]:
    yield from evidence(one)
    rows = [] if one.separable is False else [("margin γ (bias included)", bounds(one.margin))]
    if one.geometric:
        rows.append(("geometric margin", bounds(one.geometric_margin)))
    if one.update_bound is not None:
        rows.append(("squared radius R^2", rounded(one.radius_squared)))
        rows.append(("update bound (R/γ)^2", number(one.update_bound)))
    listed = [(*row, "certificate") for row in rows]
    if one.run:
        verb = {"converged": "converges after", "cycles": "cycles after", "capped": "stopped at"}[
            one.run.outcome
        ]
        listed.append(
            ("the learning rule's run", f"{verb} {counted(one.run.updates, 'update')}", "tested")
        )
    yield Listing("Margin and learning", ("quantity", "value", "rests on"), listed)


def evidence(one: Separation) -> Iterator[str | Exhibit]:
    if one.weights:
        yield separator(one)
    elif point := one.common_point:
        yield say(
            "A mixture of rows of {} equals a mixture of rows of {}, so no hyperplane has them on opposite sides.",
            *one.classes,
        )
        shares = [
            (name, row + 1, share)
            for name, rows in one.mixtures.items()
            for row, share in rows.items()
        ]
        yield Listing(
            "The mixtures; the first row kept is 1",
            ("class", "row", "share"),
            [(*s[:2], exact(s[2])) for s in shares],
        )
        yield Listing(
            "The point in both convex hulls",
            ("feature", "value"),
            [*zip(one.data.features, map(exact, point), strict=True)],
        )
    elif one.separable is False:
        data, witness = one.data, one.witness
        yield "For any machine, these multiples of leads over rivals add up to zero, so some lead is not positive."
        parts = zip(witness.rows, witness.rivals, witness.multipliers, strict=True)
        rows = [
            (row + 1, data.classes[data.labels[row]], data.classes[rival], m)
            for row, rival, m in parts
        ]
        yield Listing(
            "The leads; the first row kept is 1", ("row", "class", "rival", "multiplier"), rows
        )


def exact(value: Fraction) -> str:
    """A fraction too long to read is rounded."""
    return number(value) if max(abs(value.numerator), value.denominator) < 10**6 else rounded(value)


def separator(one: Separation) -> Exhibit:
    features, weights = one.data.features, one.weights
    if len(weights) > 1:
        caption = "The machine: every row's own class has the highest score"
    else:
        caption = f"The separator: positive on every row of {one.classes[1]}, negative on every row of {one.classes[0]}"
    if len(weights) > 1 or len(features) >= TERMS:
        rows = [*zip(("(bias)", *features), *weights.values(), strict=True)]
        return Listing(caption, ("weight of", *weights), rows, whole=len(rows) <= 40)
    terms = zip(weights[one.classes[1]], [signs("1"), *map(symbol, features)], strict=True)
    return Equation(caption, (combination(term for term in terms if term[0]),))


def picture(one: Separation) -> Iterator[Run]:
    """For data in the plane: the lines that the learning rule tries."""
    data = one.data
    if len(data.features) != 2 or not one.run or one.run.updates > DRAWN_UPDATES:
        return
    rows = [row for row, label in enumerate(data.labels) if label in one.claim.classes]
    points = [[Fraction(column[row], data.denominator) for row in rows] for column in data.columns]
    trace = one.train(one.run.updates, trace=True).trace
    yield Run(
        f"The learning rule on {one.classes[1]} (+1) and {one.classes[0]} (-1)",
        tuple(zip(*points, strict=True)),
        tuple(1 if data.labels[row] == one.claim.classes[1] else -1 for row in rows),
        tuple((step.weights[0], step.weights[1], step.weights[2]) for step in trace),
        (data.features[0], data.features[1]),
    )
