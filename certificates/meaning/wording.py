"""Formulas, predicates and points as the checker prints them."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Context
from fractions import Fraction
from typing import Any
from unicodedata import bidirectional, category

from certificates.arrays import Array
from certificates.errors import brief
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.topology import MEASURES

# Each operator's symbol and how tightly it binds, as in Python.
INFIX = {
    "or": ("or", 1),
    "and": ("and", 2),
    "bitor": ("|", 5),
    "xor": ("^", 6),
    "bitand": ("&", 7),
    "eq": ("==", 4),
    "ne": ("!=", 4),
    "lt": ("<", 4),
    "le": ("<=", 4),
    "gt": (">", 4),
    "ge": (">=", 4),
    "add": ("+", 9),
    "mul": ("*", 10),
    "div": ("//", 10),
    "mod": ("%", 10),
    "pow": ("**", 12),
}
CONDITIONAL, NEGATION = 0, 3  # how tightly `if` and `not` bind
# Between counts, people and typed text read & | ^ as logic. There they are printed as functions.
BITWISE = {"bitand": "bitand", "bitor": "bitor", "xor": "bitxor"}
WORDS = ("and", "or", "not", "if", "else", "in", "given", "on", "True", "False")


def abridge(text: str, most: int = 200) -> str:
    """Shorten a long text. The digest keeps different texts different."""
    if len(text) <= most:
        return text
    from hashlib import sha256

    digest = sha256(text.encode()).hexdigest()[:32]
    return f"{text[: most // 2]} ... {text[-most // 8 :]} [sha256 {digest}]"


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def name_text(name: str) -> str:
    """A name, quoted unless it cannot be mistaken for a formula.

    Some letters look like a space or an operator. Those that run from right to left are escaped,
    as a terminal would reorder the operands around them.
    """
    stem = re.sub(r"\[[0-9,]+\]\Z", "", name)
    foreign = [c for c in name if not c.isascii()]
    leftward = any(bidirectional(c) in ("R", "AL", "AN") for c in foreign)
    cased = all(category(c) in ("Lu", "Ll") for c in foreign)
    plain = stem.isidentifier() and stem not in WORDS and cased
    return name if plain and not leftward else json.dumps(name, ensure_ascii=leftward)


def formula_text(
    formula: Formula, grids: Sequence[Block] = (), counts: Collection[Formula] = ()
) -> str:
    """A formula as in Python, but for `BITWISE` operators on these counts.

    A grid's name stands for all its cells in a measure, and elsewhere for their sum.
    """
    grid_ending_in = {next(reversed(grid.axes)): grid for grid in grids}
    return part_text(formula, grid_ending_in, counts, 0)


def counts_of(retina: Sequence[Block]) -> set[Formula]:
    """The count of each block or grid of several cells."""
    return {("add", *one.axes) if one.width else one.name for one in retina if one.size > 1}


def part_text(
    formula: Formula, grid_ending_in: Mapping[str, Block], counts: Collection[Formula], binding: int
) -> str:
    """A part of a formula, in brackets if it binds less tightly than `binding`."""
    if isinstance(formula, str):
        return name_text(formula)
    if isinstance(formula, int):
        number = str(formula) if formula.bit_length() <= 256 else hex(formula)
        return f"({number})" if formula < 0 and binding > INFIX["pow"][1] else number
    if (short := grid_text(formula, grid_ending_in)) is not None:
        return short
    name, *operands = formula

    def texts(level: int) -> list[str]:
        return [part_text(operand, grid_ending_in, counts, level) for operand in operands]

    if name == "not":
        level = NEGATION
        text = f"not {texts(level)[0]}"
    elif name == "if":
        level = CONDITIONAL
        test, then, otherwise = texts(level + 1)
        text = f"{then} if {test} else {otherwise}"
    elif name in BITWISE and reads_as_logic(operands, counts):
        return f"{BITWISE[name]}({', '.join(texts(0))})"
    elif name in INFIX and len(operands) > 1:
        level = INFIX[name][1]
        text = infix_text(name, operands, texts(level + 1))
    elif name == "table" and isinstance(operands[0], int):
        return f"table({', '.join([hex(operands[0]), *texts(0)[1:]])})"
    else:
        return f"{name}({', '.join(texts(0))})"
    return f"({text})" if level < binding else text


def reads_as_logic(operands: Sequence[Formula], counts: Collection[Formula]) -> bool:
    """As in `a & b` on blocks, but not in `a & 1`."""
    varying = [operand for operand in operands if not isinstance(operand, int)]
    return len(varying) > 1 and any(operand in counts for operand in varying)


def grid_text(formula: tuple[Any, ...], grid_ending_in: Mapping[str, Block]) -> str | None:
    """The short form of the sum, or of a measure, of a whole grid."""
    name, *operands = formula
    grid = grid_ending_in.get(formula[-1]) if isinstance(formula[-1], str) else None
    if grid is None or len(operands) < grid.size:
        return None
    if name == "add" and operands == [*grid.axes]:
        return name_text(grid.name)
    if name in MEASURES and operands == [grid.width, *grid.axes]:
        return f"{name}({name_text(grid.name)})"
    return None


def infix_text(name: str, operands: Sequence[Formula], texts: Sequence[str]) -> str:
    if name == "add":
        return texts[0] + "".join(map(summand_text, texts[1:]))
    if name == "mul":
        return "-" + "*".join(texts[1:]) if operands[0] == -1 else "*".join(texts)
    return f" {INFIX[name][0]} ".join(texts)


def summand_text(term: str) -> str:
    divides = "//" in term or "%" in term  # Adding -a // b is not subtracting a // b.
    return f" - {term[1:]}" if term.startswith("-") and not divides else f" + {term}"


def retina_text(retina: Sequence[Block]) -> str:
    cells = [name_text(b.name) for b in retina if b.size == 1 and not b.width]
    blocks = [f"{name_text(b.name)}={b.size}" for b in retina if b.size > 1 and not b.width]
    grids = [f"grid {name_text(b.name)}={b.width}x{b.size // b.width}" for b in retina if b.width]
    lists = [
        f"{plural(noun, len(names))} {', '.join(names)}"
        for noun, names in (("cell", cells), ("block", blocks))
        if names
    ]
    return abridge("; ".join(lists + grids)) or "no cells"


def bounds_text(lower: int, upper: int | None) -> str:
    if upper is None:
        return f">= {formula_text(lower)}"
    return interval_text(formula_text(lower), formula_text(upper))


def interval_text(lower: str, upper: str) -> str:
    return f"= {lower}" if lower == upper else f"is between {lower} and {upper}"


def predicate_text(predicate: Predicate, always_infix: bool = False) -> str:
    """`always_infix` is for statements without bounds, which baselines may know by their words."""
    counts = () if always_infix else counts_of(predicate.retina)
    formula = abridge(formula_text(predicate.formula, predicate.grids, counts))
    given = abridge(formula_text(predicate.given, predicate.grids, counts))
    promise = "" if predicate.given == 1 else f" given [{given}]"
    return f"[{formula}]{promise} on {retina_text(predicate.retina)}"


def point_text(predicate: Predicate, point: Sequence[int] | Array) -> str:
    """A figure: its cells, and the counts of its blocks."""
    parts = [
        name_text(name) if size == 1 else f"{name_text(name)}={brief(int(count))}"
        for (name, size), count in zip(predicate.axes.items(), point, strict=True)
        if count
    ]
    return abridge("{" + ", ".join(parts) + "}")


def number_text(number: Fraction) -> str:
    """Exactly: as a decimal if that is short."""
    quotient = Context(prec=30).divide(number.numerator, number.denominator)
    if Fraction(quotient) == number:
        return format(quotient, "g")
    return "/".join(map(formula_text, number.as_integer_ratio()))
