"""A user's own polynomial or dual witness, made into a certificate for the checker."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from certificates.arithmetic.moments import nonzero_moment
from certificates.checker import Verified, conjoin, verify
from certificates.errors import InputError, Rejected, TooLarge, within
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import abridge, name_text
from certificates.order.lower import Dual
from proofs.api.inputs import Question, as_path
from proofs.witnesses.plain import dual_step, lower_certificate, upper_certificate
from symbolic.readers.files import file_text
from symbolic.symmetry.blocks import evident_merge, tabulable
from symbolic.symmetry.reduction import reduced
from symbolic.witnesses import duals, polynomials, tables
from symbolic.witnesses.forms import BOOLEAN, FORMS, Form, form_named
from symbolic.witnesses.spelling import Names
from symbolic.witnesses.terms import Term

STATED_FORM = re.compile(rf"In\s+the\s+({'|'.join(FORMS)})\s+form")  # as our reports say it
OUR_REPORT = re.compile(r"\brecheck\b")
NOT_LISTED = "this output of ours does not list it; print it with --witnesses"


@dataclass(frozen=True)
class Submitted:
    """A witness as text or as Python values, and the form in which it is written."""

    content: Any
    form: Form
    label: str  # tells it from others, in the name of a certificate's file


def submitted(source: Any, key: str, form: str | None) -> Submitted:
    """`key` names the witness in our JSON. Our own output states its form."""
    if isinstance(source, Iterator):
        source = list(source)
    label = f"{form} {source}" if isinstance(source, str | os.PathLike) else "a value"
    if path := as_path(source):
        with within(str(path)):
            source = file_text(path)
    stated = None
    if isinstance(source, str):
        stated = match[1] if (match := STATED_FORM.search(source)) else None
        source = decoded(source)
    if isinstance(source, Mapping) and ({"statement", "convention", key} & source.keys()):
        listed = source.get("witnesses", source)
        if not isinstance(listed, Mapping) or listed.get(key) is None:
            raise InputError(NOT_LISTED)
        source, stated = listed[key], listed.get("form")
    return Submitted(source, form_named(stated or form or BOOLEAN.name), label)


def is_abridged_report(text: str) -> bool:
    return bool(OUR_REPORT.search(text)) and not STATED_FORM.search(text)


def decoded(text: str) -> Any:
    """The value, if the text is a JSON list or object. Its numbers stay text, and so exact."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text, parse_int=str, parse_float=str)
        if isinstance(value, list | dict):
            return value
    return text


def verified_bounds(
    asked: Question, polynomial: Submitted | None = None, dual: Submitted | None = None
) -> Iterator[Verified]:
    """One result, so that a witness that cannot be checked is never passed over."""
    sides = []
    if dual:
        with within("dual"):
            sides.append(verified_dual(asked, dual))
    if polynomial:
        with within("polynomial"):
            sides.append(verified_polynomial(asked, polynomial))
    yield conjoin(sides[0], sides[-1])


def shortfall(verified: Verified) -> str:
    """Why the bounds from a user's witnesses do not meet."""
    certificate = verified.certificate
    step = certificate.proof.lower[0]
    if not isinstance(step, Dual):
        return "no dual witness was handed in"
    predicate, order = certificate.statement.predicate, certificate.statement.lower
    points = predicate.box.points(step.points)
    term = nonzero_moment(predicate, step.points, points, step.weights, order)
    return f"the dual's weights do not sum the term {term} to zero"


def verified_polynomial(asked: Question, polynomial: Submitted) -> Verified:
    names = Names(asked.predicate)
    formula = formula_of(polynomial.content, names)
    masks = polynomials.perceptron(formula, names, polynomial.form)
    try:
        return verify(upper_certificate(asked.predicate, masks, asked.title))
    except Rejected as rejection:
        reason = reason_of(rejection) + totals_text(asked.predicate, str(rejection))
        raise Rejected(reason + likely_slip(formula, names, polynomial.form)) from None


def reason_of(rejection: Rejected) -> str:
    """The checker's words, but for the place in a certificate that the user never saw."""
    return re.sub(r"^\w+ bound, step \d+ \(\w+\): ", "", str(rejection))


def totals_text(predicate: Predicate, reason: str) -> str:
    """What the merged counts in a figure stand for."""
    merges = () if tabulable(predicate) else reduced(predicate, evident_merge).merges
    totals = [
        f"{group.name} = {abridge(' + '.join(map(name_text, group.members)))}"
        for merge in merges
        for group in merge.groups
        if len(group.members) > 1 and f"{group.name}=" in reason
    ]
    return f" ({', '.join(totals)})" if totals else ""


def formula_of(content: Any, names: Names) -> Any:
    """A table of terms and weights stands for their sum."""
    if isinstance(content, Mapping | list | tuple):
        pairs = content.items() if isinstance(content, Mapping) else map(term_pair, content)
        return " + ".join(f"({weight})*({term})" for term, weight in pairs)
    if not isinstance(content, str):
        return content
    if table := tables.last_table(content, is_term_heading):
        return "\n+ ".join(f"({row.weight})*({row_term(row, names)})" for row in table.rows)
    if OUR_REPORT.search(content):
        raise InputError(NOT_LISTED)
    if tables.ABRIDGED.search(content):
        raise InputError(tables.UNABRIDGED)
    return content


def term_pair(entry: Any) -> tuple[Any, Any]:
    if isinstance(entry, Mapping) and {"term", "weight"} <= entry.keys():
        return entry["term"], entry["weight"]
    if not isinstance(entry, list | tuple) or len(entry) != 2:
        raise InputError("expected a formula, or pairs of a term and its weight")
    return entry[0], entry[1]


def is_term_heading(headings: Sequence[str]) -> bool:
    return [heading.lower() for heading in headings] in (["term"], ["mask"], ["monomial"])


def row_term(row: tables.Row, names: Names) -> str:
    """A field that is one name has lost its quotes."""
    factors = (name_text(field) if field in names.exact else field for field in row.fields)
    return " ".join(factors) or "1"


def likely_slip(formula: Any, names: Names, form: Form) -> str:
    """Advice, if the polynomial is right under another convention."""
    for other in FORMS.values():
        if other != form and is_right(formula, names, other):
            return f"; it is right with --form {other.name}"
    polynomial, relation = polynomials.read(formula, names, form)
    for other_relation in polynomials.INEQUALITIES:
        masks = polynomials.accepting(polynomial, other_relation)
        if other_relation != relation and represents(names.predicate, masks):
            return f"; it is right as an inequality with {other_relation}, in place of {relation}"
    return ""


def is_right(formula: Any, names: Names, form: Form) -> bool:
    with suppress(TooLarge):
        return represents(names.predicate, polynomials.perceptron(formula, names, form))
    return False


def represents(predicate: Predicate, masks: Mapping[Term, int]) -> bool:
    with suppress(Rejected, TooLarge):
        verify(upper_certificate(predicate, masks))
        return True
    return False


def verified_dual(asked: Question, dual: Submitted) -> Verified:
    """The greatest lower bound that the dual proves. It has to prove at least 1."""
    predicate, content = asked.predicate, dual.content
    try:
        weights = duals.dual(content, Names(predicate), dual.form)
    except InputError:
        if isinstance(content, str) and is_abridged_report(content):
            raise InputError(NOT_LISTED) from None
        raise
    step = oriented(predicate, dual_step(predicate, weights))
    order = max(1, least_uncancelled_degree(predicate, step))
    try:
        return verify(lower_certificate(predicate, order, step, asked.title))
    except Rejected as rejection:
        raise Rejected(reason_of(rejection)) from None


def oriented(predicate: Predicate, step: Dual) -> Dual:
    """Positive weights are a distribution, and get the predicate's signs.

    Others are negated if most of them then have its signs, as conventions differ.
    """
    signs = predicate.at(predicate.box.points(step.points)).astype(object)
    weights = np.array(step.weights, object)
    if (weights > 0).all():
        return Dual(step.points, tuple(np.where(signs < 0, -weights, weights).tolist()))
    mostly_opposite = np.count_nonzero(weights * signs < 0) > np.count_nonzero(weights * signs > 0)
    return Dual(step.points, tuple((-weights).tolist())) if mostly_opposite else step


def least_uncancelled_degree(predicate: Predicate, step: Dual) -> int:
    """Only weights that are all zero cancel every mask."""
    points, degree = predicate.box.points(step.points), 0
    while not nonzero_moment(predicate, step.points, points, step.weights, degree):
        degree += 1
    return degree
