"""From an exhibit's formulas to mathematics that fits a page. SymPy loads only if the formula is SymPy's."""

import re
from functools import cache
from typing import Any

from proofs.notation import Span, clip, integer, maths, symbol

TERMS = 24  # Longer sums and products are abridged.


def typeset(formula: Any) -> Span:
    if isinstance(formula, Span):
        return formula
    if isinstance(formula, str):
        return Span("code", formula)
    import sympy

    formula = sympy.sympify(formula, strict=True)
    text, tex = (printer.doprint(formula) for printer in printers())
    named = all(symbol(part.name).style == "math" for part in formula.atoms(sympy.Symbol))
    return maths(clip(text.replace("**", "^"), 1000), tex if named and len(text) <= 1000 else None)


@cache
def printers() -> tuple[Any, Any]:
    """SymPy's printers of text and TeX, made to abridge, and to write relations and binomials as people do."""
    import sympy
    from sympy.printing.latex import LatexPrinter
    from sympy.printing.str import StrPrinter

    def degree(term: Any) -> int:
        powers = [
            part.args[1] if isinstance(part, sympy.binomial) else part.as_base_exp()[1]
            for part in sympy.Mul.make_args(term)
            if part.free_symbols
        ]
        return sum(int(power) for power in powers if power.is_Integer)

    class Abridging:
        dots = "…"

        def _as_ordered_terms(self, expression: Any, order: Any = None) -> Any:
            terms = expression.as_ordered_terms()
            if expression.has(sympy.binomial):
                terms.sort(key=degree)
            return (
                terms
                if len(terms) <= TERMS
                else [*terms[: TERMS // 2], sympy.Symbol(self.dots), terms[-1]]
            )

    class Text(Abridging, StrPrinter):  # type: ignore[misc]
        def _print_Integer(self, value: Any) -> str:
            return integer(value.p).text

        def _print_Rational(self, value: Any) -> str:
            return f"{integer(value.p).text}/{integer(value.q).text}"

        def _print_binomial(self, value: Any) -> str:
            return f"C({self.stringify(value.args, ',')})"

        def _print_Relational(self, relation: Any) -> str:
            sign = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}.get(
                relation.rel_op, relation.rel_op
            )
            return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    class Tex(Abridging, LatexPrinter):  # type: ignore[misc]
        dots = r"\cdots"

        def _print_Integer(self, value: Any) -> str:
            return integer(value.p).detail

        def _print_Rational(self, value: Any) -> str:
            return (
                "-" if value.p < 0 else ""
            ) + rf"\frac{{{integer(abs(value.p)).detail}}}{{{integer(value.q).detail}}}"

    return Text(), Tex()


def pieces(tex: str) -> list[str]:
    """A formula cut where a line may break: before a sign or a factor that is not in a group."""
    cuts, depth = [0], 0
    for token in re.finditer(
        r"\\left\b|\\right\b|\\begin|\\end|\\[{}]|[{}]| (?:[-+=]|\\(?:[lg]eq?|land|lor|oplus|cdot)) ",
        tex,
    ):
        depth += (token[0] in ("{", r"\left", r"\begin")) - (token[0] in ("}", r"\right", r"\end"))
        factor = (
            token[0] == r"\left"
            and depth == 1
            and tex[: token.start()].rstrip().endswith((r"\right)", "}"))
        )
        if factor or (token[0][0] == " " and not depth):
            cuts.append(token.start())
    return [
        tex[start:end]
        for start, end in zip(cuts, [*cuts[1:], len(tex)], strict=True)
        if start < end
    ]
