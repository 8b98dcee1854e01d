"""Formulas and witnesses as SymPy expressions. No text is ever given to SymPy's parser."""

from collections.abc import Iterable, Mapping, Sequence

import sympy

from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from certificates.meaning.relations import against_zero
from certificates.order.cover import Cover
from certificates.order.reductions import Merge, rewritten
from certificates.order.steps import Step
from certificates.order.swaps import Sorted
from certificates.order.upper import Comparison, Perceptron, Roots


def symbols(predicate: Predicate) -> dict[str, sympy.Expr]:
    return {name: sympy.Symbol(name) for name in predicate.axes}


def expression(formula: Formula, counts: Mapping[str, sympy.Expr]) -> sympy.Expr:
    """A formula of sums, products and powers."""
    if not isinstance(formula, tuple):
        return counts[formula] if isinstance(formula, str) else sympy.Integer(formula)
    operator = {"add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow}[formula[0]]
    return operator(*(expression(operand, counts) for operand in formula[1:]))


def term(counts: Iterable[sympy.Expr], powers: Iterable[int]) -> sympy.Expr:
    """The product of the binomials C(t_i, k_i)."""
    factors = zip(counts, powers, strict=True)
    return sympy.Mul(
        *(t if k == 1 else sympy.binomial(t, k, evaluate=False) for t, k in factors if k)
    )


def upper_polynomial(predicate: Predicate, steps: Sequence[Step]) -> sympy.Expr | None:
    """The polynomial behind an upper bound, in the predicate's own names."""
    counts = symbols(predicate)
    for step in steps[:-1]:
        if isinstance(step, Merge):
            counts = {
                group.name: sympy.Add(*(counts[name] for name in group.members))
                for group in step.groups
            }
            predicate = rewritten(predicate, step)[0]
    witness = steps[-1]
    match witness.polynomial if isinstance(witness, Cover | Sorted) else witness:
        case Perceptron() as perceptron:
            terms = zip(perceptron.weights, perceptron.powers(predicate.box).tolist(), strict=True)
            return sympy.Add(*(weight * term(counts.values(), powers) for weight, powers in terms))
        case Roots(sign, roots):
            (t,) = counts.values()
            return sympy.Mul(sign, *(2 * root + 1 - 2 * t for root in roots))
        case Comparison() if isinstance(predicate.formula, tuple):
            difference, sense = against_zero(predicate.formula)
            least = 1 if sense == "gt" else 0  # On integers, f > 0 is f - 1 >= 0.
            return expression(difference, counts) - least
    return None
