"""The witnesses of an order as tables, with nothing left out."""

from collections.abc import Iterator, Mapping, Sequence

from certificates.meaning.wording import name_text
from certificates.numerals import decimal
from proofs.explanations.exhibits import Listing
from proofs.notation import Span, Text, counted, say, symbol
from proofs.reports.document import Block, Verbatim
from proofs.witnesses.plain import Witnesses, figure, term_text
from symbolic.witnesses import terms
from symbolic.witnesses.duals import Point
from symbolic.witnesses.forms import BOOLEAN
from symbolic.witnesses.terms import Term

COLUMNS = 12  # With more cells and blocks, a figure is written as the set of its black cells.


def tables(witnesses: Witnesses) -> Iterator[Block]:
    form, blocks = witnesses.form, ""
    if max(witnesses.predicate.box.sizes, default=1) > 1:
        blocks = (
            f" A block's name stands for the sum of its cells, and {form.products}(t,k) for the"
            " sum of all products of k cells of t. A point's weight is shared evenly by its"
            " figures."
        )
    yield say("*The witnesses in full.* {}{}", form.convention, blocks)
    if witnesses.terms is not None:
        yield term_table(witnesses, witnesses.terms)
    if witnesses.points is not None:
        yield point_table(witnesses, witnesses.points)
    yield from witnesses.notes


def weight_cell(weight: int) -> Span:
    return Verbatim("plain", f"+{decimal(weight)}" if weight > 0 else decimal(weight))


def term_table(witnesses: Witnesses, weights: Mapping[Term, int]) -> Listing:
    names = list(witnesses.predicate.axes)
    symbols = [symbol(name) for name in names]

    def cell(term: Term) -> Span:
        text = term_text(term, names, witnesses.form)
        if any(symbols[axis].style != "math" for axis, _ in term):
            return Verbatim("code", text)
        template = r"\binom{%s}{%d}" if witnesses.form == BOOLEAN else "e(%s,%d)"
        factors = [(symbols[axis].detail, k) for axis, k in term]
        tex = r"\,".join(name if k == 1 else template % (name, k) for name, k in factors)
        return Verbatim("math", text, tex or "1")

    rows = [(weight_cell(weight), cell(term)) for term, weight in (weights or {(): 0}).items()]
    degree = max(map(terms.degree, weights), default=0)
    caption = f"The polynomial P has degree {degree}, and {counted(len(weights), 'term')}."
    return Listing(caption, ("weight", "term"), rows, whole=True)


def point_table(witnesses: Witnesses, weights: Mapping[Point, int]) -> Listing:
    predicate, form = witnesses.predicate, witnesses.form
    in_columns = len(predicate.axes) <= COLUMNS

    def cells(point: Point) -> Sequence[Text | int]:
        if in_columns:
            return [*map(form.value, point, predicate.box.sizes)]
        members = (
            name_text(name) if predicate.axes[name] == 1 else f"{name_text(name)}={count}"
            for name, count in figure(predicate, point).items()
        )
        return [Verbatim("code", "{" + ", ".join(members) + "}")]

    headings = [*map(heading, predicate.axes)] if in_columns else ["figure"]
    rows = [(*cells(point), weight_cell(weight)) for point, weight in weights.items()]
    accepted = "positive" if form.sign > 0 else "negative"
    caption = (
        f"The dual witness has {counted(len(weights), 'point')}, and is {accepted} on those that"
        " the predicate accepts."
    )
    if not in_columns:
        caption += " A figure lists its black cells."
    return Listing(caption, (*headings, "weight"), rows, whole=True)


def heading(name: str) -> Span:
    shown = symbol(name)
    return shown if shown.style == "math" else Span("code", name_text(name))
