"""From an exhibit's formulas to mathematics that fits a page.

SymPy loads only if the formula is SymPy's.
"""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from proofs.notation import Span, clip, integer, maths, symbol

TERMS = 24  # Longer sums are abridged.
CHARACTERS = 1000  # A longer formula is clipped, and not typeset.
RELATIONS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}

OPENERS, CLOSERS = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
TOKEN = re.compile(
    r"\\left\b|\\right\b|\\begin|\\end|\\[{}]|[{}]"
    r"|(?P<sign> (?:[-+=]|\\(?:[lg]eq?|land|lor|oplus|cdot)) )"
)


def typeset(formula: Any) -> Span:
    if isinstance(formula, Span):
        return formula
    if isinstance(formula, str):
        return Span("code", formula)
    import sympy

    formula = sympy.sympify(formula, strict=True)
    text, tex = (printer().doprint(formula) for printer in printers())
    named = all(symbol(part.name).style == "math" for part in formula.atoms(sympy.Symbol))
    shown = clip(text.replace("**", "^"), CHARACTERS)
    return maths(shown, tex if named and len(text) <= CHARACTERS else None)


def degree(term: Any) -> int:
    """The degree of a SymPy product of powers and binomials."""
    import sympy

    powers = [
        part.args[1] if isinstance(part, sympy.binomial) else part.as_base_exp()[1]
        for part in sympy.Mul.make_args(term)
        if part.free_symbols
    ]
    return sum(int(power) for power in powers if power.is_Integer)


@cache
def printers() -> tuple[Any, Any]:
    """SymPy's printers of text and TeX, made to abridge and to write as people do.

    These are the classes: a printer has state, so threads must not share one.
    """
    import sympy
    from sympy.printing.latex import LatexPrinter
    from sympy.printing.str import StrPrinter

    class Abridging:
        dots = "…"

        def _as_ordered_terms(self, expression: Any, order: Any = None) -> Any:
            terms = expression.as_ordered_terms()
            if expression.has(sympy.binomial):
                terms.sort(key=degree)
            if len(terms) <= TERMS:
                return terms
            return [*terms[: TERMS // 2], sympy.Symbol(self.dots), terms[-1]]

    class Text(Abridging, StrPrinter):  # type: ignore[misc]
        def _print_Integer(self, value: Any) -> str:
            return integer(value.p).text

        def _print_Rational(self, value: Any) -> str:
            return f"{integer(value.p).text}/{integer(value.q).text}"

        def _print_binomial(self, value: Any) -> str:
            return f"C({self.stringify(value.args, ',')})"

        def _print_Relational(self, relation: Any) -> str:
            sign = RELATIONS.get(relation.rel_op, relation.rel_op)
            return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    class Tex(Abridging, LatexPrinter):  # type: ignore[misc]
        dots = r"\cdots"

        def _print_Integer(self, value: Any) -> str:
            return integer(value.p).detail

        def _print_Rational(self, value: Any) -> str:
            fraction = rf"\frac{{{integer(abs(value.p)).detail}}}{{{integer(value.q).detail}}}"
            return f"-{fraction}" if value.p < 0 else fraction

    return Text, Tex


def pieces(tex: str) -> list[str]:
    """A formula cut where a line may break: before a sign or a factor that is not in a group."""
    cuts, depth = [0], 0
    for token in TOKEN.finditer(tex):
        if depth == 0 and (token["sign"] or starts_next_factor(token)):
            cuts.append(token.start())
        if token[0] in OPENERS:
            depth += 1
        elif token[0] in CLOSERS:
            depth -= 1
    return [tex[start:end] for start, end in pairwise([*cuts, len(tex)]) if start < end]


def starts_next_factor(token: re.Match[str]) -> bool:
    if token[0] != r"\left":
        return False
    return token.string[: token.start()].rstrip().endswith((r"\right)", "}"))
