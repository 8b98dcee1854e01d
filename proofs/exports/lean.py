"""A self-contained Lean file: definitions and lemmas, then the predicate, its witnesses and the theorem."""

import re
from collections.abc import Iterator
from importlib.resources import files
from math import prod
from textwrap import fill

from certificates import limits
from certificates.checker import Verified
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from certificates.meaning.wording import name_text
from certificates.order.statement import Proof, Statement
from proofs.exports.flattening import (
    AXES,
    Weights,
    difference,
    horner,
    plain_dual,
    plain_polynomial,
)
from proofs.exports.kernel import CHUNK, Budget, binary
from proofs.exports.text import comment, digits
from proofs.lean.audit import LIBRARY
from proofs.lean.toolchain import SUPPORTED

OWN = files("proofs.exports") / "prelude"
PRELUDE = (
    LIBRARY / "Definitions.lean",
    OWN / "Formulas.lean",
    *(LIBRARY / f"{module}.lean" for module in ("Degree", "Order", "Symmetrisation")),
    *(OWN / f"{module}.lean" for module in ("Sets", "Upper", "Lower")),
)
NAMES = {"connected": "isConnected", "abs": "absolute", "if": "ifThenElse"}
DECIDE = "by decide +kernel"


def lean(verified: Verified) -> str:
    certificate = verified.certificate
    own = instance(certificate.statement, certificate.proof)
    head = [
        f"Theorem `order`, at the end: {verified.text}",
        f"Check it with `lean FILE` (Lean {SUPPORTED}; no library is needed).",
        "Its words are defined in the sections Definitions, Formulas and The predicate. All the rest is proof.",
    ]
    return f"{comment('--', head)}\n{prelude()}\n{own}"


def prelude() -> str:
    modules = (
        re.sub(r"(?m)^import .*\n", "", module.read_text(encoding="utf-8")).strip()
        for module in PRELUDE
    )
    return "".join(f"\n{module}\n" for module in modules)


def instance(statement: Statement, proof: Proof, namespace: str = "Export") -> str:
    """Everything after the prelude."""
    predicate, lower, upper = statement.predicate, statement.lower, statement.upper
    limits.require("blocks and grid cells", len(predicate.axes), AXES)
    budget, place = Budget(predicate), {name: i for i, name in enumerate(predicate.axes)}
    holds, kept = "(formula.holds sizes)", "(promise.holds sizes)"
    below, above = (
        f"OrderAtLeastGiven {kept} {holds} {lower}",
        f"OrderAtMostGiven {kept} {holds} {upper}",
    )
    if predicate.given != 1:
        claim = f"theorem order :\n    {below} ∧\n    {above} :=\n  ⟨lower, upper⟩"
    else:
        both = f"OrderAtLeast {holds} {lower} ∧ OrderAtMost {holds} {upper}"
        claim = f"theorem order : {f'HasOrder {holds} {lower}' if lower == upper else both} := ⟨lower.total, upper.total⟩"
    parts = [
        f"namespace {namespace}\nopen Perceptrons Formula Polynomial",
        "set_option maxRecDepth 1000000\nset_option maxHeartbeats 0\nset_option Elab.async false",
        "/-! # The predicate -/",
        comment("--", (f"block {i} is {name_text(name)}" for name, i in place.items())),
        definition("sizes : List Nat", str(list(predicate.box.sizes))),
        definition("formula : Formula", spelled(binary(predicate.formula), place)),
        definition("promise : Formula", spelled(binary(predicate.given), place)),
        "/-! # The witnesses -/",
        *upper_bound(predicate, proof, upper, above, budget),
        *lower_bound(predicate, proof, lower, below, budget),
        "/-! # The theorem -/",
        claim,
        "#print axioms order",
        f"end {namespace}\n",
    ]
    return "\n\n".join(parts)


def definition(head: str, value: str) -> str:
    return fill(
        f"noncomputable def {head} := {value}",
        118,
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def integer(number: int) -> str:
    return digits(number) if number >= 0 else f"({digits(number)})"


def spelled(formula: Formula, place: dict[str, int]) -> str:
    if isinstance(formula, str):
        return f"block {place[formula]}"
    if isinstance(formula, int):
        return f"number {integer(formula)}"
    name, *operands = formula
    if name == "table":
        return f"table {hex(operands[0])} [{', '.join(spelled(cell, place) for cell in operands[:0:-1])}]"
    if name in ("connected", "components", "holes", "euler"):
        return f"{NAMES.get(name, name)} {operands[0]} [{', '.join(spelled(cell, place) for cell in operands[1:])}]"
    return " ".join(
        [
            NAMES.get(name, f"apply .{name}"),
            *(f"({spelled(operand, place)})" for operand in operands),
        ]
    )


def upper_bound(
    predicate: Predicate, proof: Proof, order: int, claim: str, budget: Budget
) -> Iterator[str]:
    if order == predicate.cells:
        reason = f"atMost_cells _ _ ({DECIDE})"
    elif difference(predicate.formula, order):
        reason = f"atMost_comparison _ ({DECIDE})"
    else:
        budget.require_box()
        terms = plain_polynomial(predicate, proof.upper)
        top = peak(terms, predicate).bit_length()
        budget.lanes(terms, top + 1)
        text = horner(
            terms,
            lambda w: f"(term {integer(w)})",
            lambda _, p, q: f"(split {p} {q})" if q else f"(skip {p})",
        )
        yield definition("polynomial : Polynomial", text[1:-1])
        reason = f"atMost_polynomial (P := polynomial) (top := {top}) ({DECIDE})"
    yield f"theorem upper : {claim} :=\n  {reason}"


def peak(terms: Weights, predicate: Predicate) -> int:
    """A bound on the polynomial's positive part and on its negative part."""
    return sum(
        abs(weight) * prod(map(pow, predicate.box.sizes, term)) for term, weight in terms.items()
    )


def lower_bound(
    predicate: Predicate, proof: Proof, order: int, claim: str, budget: Budget
) -> Iterator[str]:
    if not order:
        yield f"theorem lower : {claim} :=\n  fun _ _ => Nat.zero_le _"
        return
    dual = plain_dual(predicate, proof.lower, order)
    numbered = sorted(zip(predicate.box.numbers(list(dual)), dual.values(), strict=True))
    yield "-- Pairs of a point's number and its weight."
    for side, sign, truth in (("accepted", 1, "true"), ("rejected", -1, "false")):
        pairs = [(number, sign * weight) for number, weight in numbered if sign * weight > 0]
        budget.witness(pairs, order - 1)
        chunks = {f"{side}{i // CHUNK}": pairs[i : i + CHUNK] for i in range(0, len(pairs), CHUNK)}
        for name, chunk in chunks.items():
            yield definition(
                f"{name} : Weights",
                f"[{', '.join(f'({digits(n)},{digits(w)})' for n, w in chunk)}]",
            )
        yield definition(f"{side} : List Weights", f"[{', '.join(chunks)}]")
        yield f"theorem all_{side} : {side}.all (allAre sizes promise formula {truth}) := {DECIDE}"
    yield f"theorem lower : {claim} :=\n  atLeast_dual (d := {order - 1}) all_accepted all_rejected ({DECIDE})"
