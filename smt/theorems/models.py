"""The least values of the parameters at which a formula can be true, by Z3."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

import z3

from certificates.errors import Rejected
from certificates.meaning.formula import Formula, substitute
from certificates.numerals import decimal
from certificates.theorem.branches import number
from certificates.theorem.families import Family
from certificates.theorem.formulas import every, names_in
from certificates.theorem.sentences import Parameter, Sentence, Values
from certificates.theorem.statement import in_domain
from smt.theorems.terms import is_truth, nonlinear_names, tidied, value_at
from smt.z3_bridge import Undecided, fraction, is_satisfiable

STEPS = 2_000_000  # in Z3's own count: about a second
SYMBOLS = {"eq": "=", "ne": "distinct", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
MOST_CASES = 32
HIGHEST_POWER = 64
NO_BLOCKS = Family((), 0)


def ranks(sentence: Sentence) -> list[Formula]:
    """Values are ordered by these in turn, so that finitely many come before any one.

    First is the sum of the sizes of the parameters that have no limit, and then each parameter.
    """
    endless = [one for one in sentence.parameters if None in (one.low, one.high)]
    if not endless or (endless == [*sentence.parameters[:1]] and endless[0].low is not None):
        return [*sentence.names]
    sizes = [one.name if is_natural(one) else ("abs", one.name) for one in endless]
    return [tidied(("add", *sizes)), *sentence.names]


def is_natural(parameter: Parameter) -> bool:
    return isinstance(parameter.low, int) and parameter.low >= 0


def least(sentence: Sentence, formula: Formula) -> Values | None:
    """Raises Undecided. The formula implies that the parameters are in the domain."""
    formula = by_values(sentence, formula)
    question = Question(every(formula, *(("eq", name, name) for name in sentence.names)))
    if not question.allows(1):
        return None
    for rank in ranks(sentence):
        question.minimise(rank)
    values = {name: question.value(name) for name in sentence.names}
    if not in_domain(sentence, values):
        raise Undecided("Z3 gave values outside the range")
    return values


def by_values(sentence: Sentence, formula: Formula) -> Formula:
    """With a case for each value of a parameter that has few, and keeps it from being linear."""
    cases, nonlinear = 1, nonlinear_names(formula)
    for one in sentence.parameters:
        if one.name in nonlinear and isinstance(one.low, int) and isinstance(one.high, int):
            count = one.high + 1 - one.low
            if cases * count <= MOST_CASES:
                values, cases = range(one.low, one.high + 1), cases * count
                fixed = (
                    every(("eq", one.name, v), substitute(formula, {one.name: v})) for v in values
                )
                formula = ("or", 0, *fixed)
    return formula


def is_always_true(formula: Formula) -> bool:
    try:
        return not Question(("not", formula)).allows(1)
    except Undecided:
        return False


class Question:
    """A formula, and the last solution of it."""

    def __init__(self, formula: Formula) -> None:
        self.symbols = {name: f"v{place}" for place, name in enumerate(sorted(names_in(formula)))}
        self.solver = z3.SimpleSolver(ctx=z3.Context())
        self.solver.from_string("".join(f"(declare-const {v} Int)" for v in self.symbols.values()))
        self.require(formula)
        self.solution: dict[str, int] = {}

    def require(self, formula: Formula) -> None:
        self.solver.from_string(f"(assert {self.truth(formula)})")

    def allows(self, formula: Formula) -> bool:
        self.solver.push()
        self.require(formula)
        if answer := is_satisfiable(self.solver, STEPS):
            model, context = self.solver.model(), self.solver.ctx
            for name, symbol in self.symbols.items():
                value = model.eval(z3.ToReal(z3.Int(symbol, context)), model_completion=True)
                self.solution[name] = int(fraction(value))
        self.solver.pop()
        return answer

    def value(self, formula: Formula) -> int:
        return value_at(formula, self.solution)

    def minimise(self, rank: Formula) -> None:
        """Steps down that double, and then bisection. The rank stays at its least."""
        step = 1
        while self.allows(("le", rank, self.value(rank) - step)):
            step *= 2
        impossible = self.value(rank) - step
        while self.value(rank) - impossible > 1:
            middle = (self.value(rank) + impossible) // 2
            if not self.allows(("le", rank, middle)):
                impossible = middle
        self.require(("eq", rank, self.value(rank)))

    def truth(self, formula: Formula) -> str:
        match formula:
            case ("and" | "or" | "not" as name, *operands):
                return f"({name} {' '.join(map(self.truth, operands))})"
            case (name, a, b) if name in SYMBOLS:
                return f"({SYMBOLS[name]} {self.term(a)} {self.term(b)})"
        return f"(distinct {self.term(formula)} 0)"

    def term(self, formula: Formula) -> str:
        if isinstance(formula, str):
            return self.symbols[formula]
        if isinstance(formula, int):
            return decimal(formula) if formula >= 0 else f"(- {decimal(-formula)})"
        name, *operands = formula
        if name in ("and", "or", "not", *SYMBOLS):
            return f"(ite {self.truth(formula)} 1 0)"
        if name == "if":
            test, then, otherwise = operands
            return f"(ite {self.truth(test)} {self.term(then)} {self.term(otherwise)})"
        if name == "xor" and is_truth(formula, NO_BLOCKS):
            return self.term(("mod", ("add", *operands), 2))
        if name == "pow" and operands[1] in range(HIGHEST_POWER + 1):
            return self.term(("mul", 1, *[operands[0]] * operands[1]))
        if not names_in(formula):
            with suppress(Rejected):  # A divisor is zero, perhaps where it does not matter.
                return self.term(number(formula))
        return operation(name, [self.term(operand) for operand in operands])


def operation(name: str, terms: Sequence[str]) -> str:
    match name, *terms:
        case "add" | "mul", *_:
            return f"({'+' if name == 'add' else '*'} {' '.join(terms)})"
        case "div" | "mod", a, b if b.isdecimal():
            return f"({name} {a} {b})"
        case "div", a, b:
            return f"(let ((a {a}) (b {b})) (ite (> b 0) (div a b) (div (- a) (- b))))"
        case "mod", a, b:
            return f"(let ((a {a}) (b {b})) (ite (> b 0) (mod a b) (- (mod (- a) (- b)))))"
        case "abs", a:
            return f"(abs {a})"
        case "min" | "max", *_:
            choice = "(ite (< a b) a b)" if name == "min" else "(ite (< a b) b a)"
            return reduce(lambda a, b: f"(let ((a {a}) (b {b})) {choice})", terms)
    raise Undecided(f"there is no rule for {name} with a parameter in it")
