"""Formulas, predicates and points as the checker prints them."""

import json
import re
from collections.abc import Mapping, Sequence
from unicodedata import bidirectional, category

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
WORDS = ("and", "or", "not", "if", "else", "in", "given", "on", "True", "False")


def abridge(text: str, most: int = 200) -> str:
    """Shorten a long text. The digest keeps different texts different."""
    if len(text) <= most:
        return text
    from hashlib import sha256

    return f"{text[: most // 2]} ... {text[-most // 8 :]} [sha256 {sha256(text.encode()).hexdigest()[:32]}]"


def name_text(name: str) -> str:
    """A name, quoted unless it cannot be mistaken for a formula: some letters look like a space or an operator.

    Letters that run from right to left are escaped, as a terminal would reorder the operands around them.
    """
    stem = re.sub(r"\[[0-9,]+\]\Z", "", name)
    foreign = [c for c in name if not c.isascii()]
    leftward = any(bidirectional(c) in ("R", "AL", "AN") for c in foreign)
    plain = (
        stem.isidentifier()
        and stem not in WORDS
        and all(category(c) in ("Lu", "Ll") for c in foreign)
    )
    return name if plain and not leftward else json.dumps(name, ensure_ascii=leftward)


def formula_text(formula: Formula, grids: Sequence[Block] = ()) -> str:
    """A formula as in Python. A grid's name stands for all its cells in a measure, and elsewhere for their sum."""
    return part_text(formula, {next(reversed(grid.axes)): grid for grid in grids}, 0)


def part_text(formula: Formula, grid_ending_in: Mapping[str, Block], binding: int) -> str:
    if isinstance(formula, str):
        return name_text(formula)
    if isinstance(formula, int):
        number = str(formula) if formula.bit_length() <= 256 else hex(formula)
        return f"({number})" if formula < 0 and binding > INFIX["pow"][1] else number
    name, *operands = formula
    if (
        isinstance(formula[-1], str)
        and (grid := grid_ending_in.get(formula[-1]))
        and len(operands) >= grid.size
    ):
        if name == "add" and operands == [*grid.axes]:
            return name_text(grid.name)
        if name in MEASURES and operands == [grid.width, *grid.axes]:
            return f"{name}({name_text(grid.name)})"

    def texts(level: int) -> list[str]:
        return [part_text(operand, grid_ending_in, level) for operand in operands]

    if name == "not":
        text, level = f"not {texts(3)[0]}", 3
    elif name == "if":
        text, level = "{1} if {0} else {2}".format(*texts(1)), 0
    elif name == "table":
        return f"table({', '.join([hex(operands[0]), *texts(0)[1:]])})"
    elif name in INFIX and len(operands) > 1:
        symbol, level = INFIX[name]
        parts = texts(level + 1)
        if name == "add":
            text = parts[0] + "".join(
                f" - {p[1:]}" if p[0] == "-" and not divides(p) else f" + {p}" for p in parts[1:]
            )
        elif name == "mul":
            text = "-" * (operands[0] == -1) + "*".join(parts[operands[0] == -1 :])
        else:
            text = f" {symbol} ".join(parts)
    else:
        return f"{name}({', '.join(texts(0))})"
    return f"({text})" if level < binding else text


def divides(term: str) -> bool:
    """Adding -a // b is not subtracting a // b."""
    return "//" in term or "%" in term


def retina_text(retina: Sequence[Block]) -> str:
    cells = [name_text(block.name) for block in retina if block.size == 1 and not block.width]
    parts = [f"cell{'s' * (len(cells) > 1)} {', '.join(cells)}"] if cells else []
    blocks = [f"{name_text(b.name)}={b.size}" for b in retina if b.size > 1 and not b.width]
    parts += [f"block{'s' * (len(blocks) > 1)} {', '.join(blocks)}"] if blocks else []
    parts += [f"grid {name_text(b.name)}={b.width}x{b.size // b.width}" for b in retina if b.width]
    return abridge("; ".join(parts)) or "no cells"


def predicate_text(predicate: Predicate) -> str:
    formula, given = (
        abridge(formula_text(f, predicate.grids)) for f in (predicate.formula, predicate.given)
    )
    promise = "" if predicate.given == 1 else f" given [{given}]"
    return f"[{formula}]{promise} on {retina_text(predicate.retina)}"


def point_text(predicate: Predicate, point: Sequence[int]) -> str:
    """A figure: its cells, and the counts of its blocks."""
    named = zip(predicate.axes.items(), point, strict=True)
    parts = [
        name_text(name) + f"={brief(int(count))}" * (size > 1)
        for (name, size), count in named
        if count
    ]
    return abridge("{" + ", ".join(parts) + "}")
