"""Text with mathematics in it, light enough for every command: each formula is kept as plain text and as TeX.

A name that is not an identifier never enters TeX. A formula that has one is shown as text, in every format.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from certificates.meaning.formula import Formula, nodes
from certificates.meaning.predicate import Block
from certificates.meaning.topology import MEASURES
from certificates.meaning.wording import formula_text, name_text

Style: TypeAlias = Literal["plain", "math", "code", "strong", "link", "good", "bad", "open"]


class Span(NamedTuple):
    """The detail of mathematics is its TeX, and that of a link its anchor."""

    style: Style
    text: str
    detail: str = ""


class Prose(NamedTuple):
    spans: tuple[Span, ...]


Text: TypeAlias = str | Span | Prose

# Each sign's TeX, and what stands for it in ASCII.
SIGNS = {
    "≥": (r"\ge ", ">="),
    "≤": (r"\le ", "<="),
    "≠": (r"\ne ", "!="),
    "≈": (r"\approx ", "~"),
    "±": (r"\pm ", "+-"),
    "−": ("-", "-"),
    "×": (r"\times ", "x"),
    "·": (r"\cdot ", "*"),
    "…": (r"\ldots ", "..."),
    "→": (r"\to ", "->"),
    "Σ": (r"\sum ", "sum"),
    "γ": (r"\gamma ", "gamma"),
    "θ": (r"\theta ", "theta"),
    "Ω": (r"\Omega ", "Omega"),
}
DIGITS = 24  # Longer numbers are abridged.


def spans(text: Text | int | Fraction) -> tuple[Span, ...]:
    if isinstance(text, Prose):
        return text.spans
    if isinstance(text, Span):
        return (text,)
    return (Span("plain", number(text) if isinstance(text, int | Fraction) else str(text)),)


def plain(text: Text | int | Fraction) -> str:
    return "".join(span.text for span in spans(text))


def say(template: str, *values: Text | int | Fraction) -> Prose:
    """Fill each {} with a value, which stays as it is. In the template, $...$ is mathematics and *...* is strong."""
    found: list[Span] = []
    rest = iter(values)
    for part in filter(None, re.split(r"(\{\}|\$.*?\$|\*.*?\*)", template)):
        if part == "{}":
            found += spans(next(rest))
        elif part[0] in "$*":
            filled = part[1:-1].format(*map(plain, islice(rest, part.count("{}"))))
            found.append(signs(filled) if part[0] == "$" else Span("strong", filled))
        else:
            found.append(Span("plain", part))
    return Prose(tuple(found))


def listed(items: Sequence[Text], most: int = 12, between: str = ", ") -> Prose:
    shown = [*items] if len(items) <= most else [*items[: most - 2], "…", items[-1]]
    return Prose(
        tuple(span for item in shown for span in (Span("plain", between), *spans(item)))[1:]
    )


def clip(text: str, most: int) -> str:
    """The start and the end of a long text. Only a long word is cut."""
    if len(text) <= most:
        return text
    start, end = text[: most * 3 // 4], text[-most // 5 :]
    return re.sub(r" \S{0,16}$", "", start) + " … " + re.sub(r"^\S{0,16} ", "", end)


def counted(count: int, noun: str, plural: str = "") -> str:
    figure = f"{count:,}" if count < 10**15 else number(count)
    return f"{figure} {noun if count == 1 else plural or noun + 's'}"


def number(value: int | Fraction, signed: bool = False) -> str:
    """A number of any length. FLINT writes it, as Python refuses more than 4,300 digits."""
    if value.denominator != 1:
        return f"{number(value.numerator, signed)}/{number(value.denominator)}"
    if -(10**DIGITS) < value < 10**DIGITS:
        return f"{int(value):+}" if signed and value else str(int(value))
    from flint import fmpz

    digits = str(fmpz(abs(int(value))))
    return (
        f"{'-' if value < 0 else '+' * signed}{digits[:6]}…{digits[-3:]} ({len(digits):,} digits)"
    )


def maths(text: str, tex: str | None) -> Span:
    return Span("code", text) if tex is None else Span("math", text, tex)


def signs(text: str) -> Span:
    """Mathematics that is written alike as text and as TeX. Not for users' text."""
    return maths(text, "".join(SIGNS[c][0] if c in SIGNS else c for c in text))


def joined(parts: Iterable[Span], text: str = "", tex: str | None = None) -> Span:
    """One formula from several, with these separators."""
    parts = list(parts)
    typeset = all(part.style == "math" for part in parts)
    between = signs(text).detail if tex is None else tex
    return maths(
        text.join(p.text for p in parts), between.join(p.detail for p in parts) if typeset else None
    )


def around(before: str, inner: Span, after: str = "") -> Span:
    return joined([signs(before), inner, signs(after)])


def integer(value: int) -> Span:
    text = number(value)
    return maths(text, re.sub(r" (\(.*\))", r"\\,\\text{\1}", text).replace("…", r"\ldots "))


def symbol(name: str) -> Span:
    found = re.fullmatch(
        r"([A-Za-z]\w{0,23}?)(?:(\d{1,9})|\[(\d+,\d+)\]|(\[\d+\]))?", name, re.ASCII
    )
    if not found:
        return Span("code", clip(name_text(name), 60))
    stem, index, cell, bit = found.groups("")
    tex = stem if len(stem) == 1 else r"\mathit{" + stem.replace("_", r"\_") + "}"
    return maths(name_text(name), tex + (f"_{{{index or cell}}}" if index or cell else bit))


def term(names: Sequence[str], powers: Sequence[int]) -> Span:
    """The product of the binomials C(t_i, k_i)."""
    factors = []
    for name, k in zip(names, powers, strict=True):
        if k:
            t = symbol(name)
            tex = rf"\binom{{{t.detail}}}{{{k}}}" if t.style == "math" else None
            factors.append(t if k == 1 else maths(f"C({t.text},{k})", tex))
    return joined(elided(factors, 12), "*", r"\,") if factors else signs("1")


def elided(parts: Sequence[Span], most: int) -> list[Span]:
    return (
        [*parts] if len(parts) <= most else [*parts[: most - 2], maths("…", r"\cdots "), parts[-1]]
    )


def combination(terms: Iterable[tuple[int, Span]]) -> Span:
    """The sum of weight * term."""
    parts: list[Span] = []
    for weight, factor in terms:
        size = integer(abs(weight))
        product = (
            size
            if factor.text == "1"
            else factor
            if abs(weight) == 1
            else joined([size, factor], "*", r"\,")
        )
        parts.append(
            around((" - " if weight < 0 else " + ") if parts else "-" * (weight < 0), product)
        )
    return joined(parts) if parts else signs("0")


# Each operator's TeX, how tightly it binds, and how tightly its operands must.
INFIX = {
    "or": (r" \lor ", 1, 3),
    "and": (r" \land ", 2, 3),
    "eq": (" = ", 2, 5),
    "ne": (r" \ne ", 2, 5),
    "lt": (" < ", 2, 5),
    "le": (r" \le ", 2, 5),
    "gt": (" > ", 2, 5),
    "ge": (r" \ge ", 2, 5),
    "bitor": (r" \mid ", 4, 7),
    "xor": (r" \oplus ", 5, 7),
    "bitand": (r" \,\&\, ", 5, 7),
    "mod": (r" \bmod ", 5, 8),
    "add": (" + ", 6, 6),
    "mul": (r"\,", 7, 8),
}


def formula(value: Formula, grids: Sequence[Block] = ()) -> Span:
    if next(islice(nodes(value), 2**16, None), None) is not None:
        return Span("code", "…")
    text = formula_text(value, grids)
    if len(text) > 240:
        return Span("code", clip(text, 100))
    try:
        return maths(text, formula_tex(value, grids, 0))
    except LookupError:
        return Span("code", text)


def formula_tex(value: Formula, grids: Sequence[Block], binding: int) -> str:
    """Raises LookupError where mathematics has no notation."""
    if isinstance(value, str):
        if not symbol(value).detail:
            raise LookupError(value)
        return symbol(value).detail
    if isinstance(value, int):
        return f"({integer(value).detail})" if value < 0 and binding > 6 else integer(value).detail
    name, *operands = value
    for grid in grids:
        if name == "add" and operands == [*grid.axes]:
            return f"|{formula_tex(grid.name, (), 0)}|"
        if name in MEASURES and operands == [grid.width, *grid.axes]:
            return rf"\mathrm{{{name}}}({formula_tex(grid.name, (), 0)})"

    def parts(level: int) -> list[str]:
        return [formula_tex(operand, grids, level) for operand in operands]

    if name in ("min", "max"):
        return rf"\{name}({', '.join(parts(0))})"
    if name == "abs":
        return rf"\left|{parts(0)[0]}\right|"
    if name == "div":
        return r"\left\lfloor\frac{{{}}}{{{}}}\right\rfloor ".format(*parts(0))
    if name == "pow":
        tex, level = f"{{{parts(9)[0]}}}^{{{parts(0)[1]}}}", 8
    elif name == "not":
        tex, level = rf"\lnot {parts(8)[0]}", 3
    else:
        sign, level, inner = INFIX[name]
        tex = sign.join(parts(inner))
        if name == "mul":
            tex = re.sub(r"^\((-\d+)\)(?=\\,)", r"\1", tex).replace(
                "-1\\,", "-", tex.startswith("(-1)")
            )
            tex = re.sub(r"\\,(?=\{?\d)", r" \\cdot ", tex)
        tex = tex.replace(" + -", " - ")
    return f"({tex})" if level < binding else tex
