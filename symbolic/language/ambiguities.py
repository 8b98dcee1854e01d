"""Formulas with two sensible readings. Each test here stops, and shows how to spell each one."""

import re
from collections.abc import Sequence

from certificates.errors import InputError
from certificates.meaning.formula import INEQUALITIES, Formula, degree, names_in, nodes
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import abridge, formula_text
from symbolic.language.cells import Cells
from symbolic.language.functions import Value, Workspace
from symbolic.language.tokens import Fault
from symbolic.language.trees import Node, sides_of

BITWISE = {"&": "bitand", "|": "bitor", "^": "bitxor"}
WORDS = {"&": "and", "|": "or", "^": "xor"}
# Conventions differ on whether each operator binds more loosely than these, as it does here.
UNSETTLED_ORDER = {
    "and": ("|", "+"),
    "xor": ("|", "+"),
    "xnor": ("|", "+"),
    "or": ("xor", "xnor", "nand", "nor"),
    "nand": ("and", "or", "xor", "xnor", "nand", "nor", "&", "|", "^", "+"),
    "nor": ("and", "or", "xor", "xnor", "nand", "nor", "&", "|", "^", "+"),
    "<->": ("<->",),
    "not": ("&", "|", "+", "*"),
}
LARGE_BLOCK = 2**20  # A comparison that is constant on blocks of this size lacks no size.
SMALL_FORMULA = 200  # parts; a longer comparison was not typed, so has no slip of this kind


def require_clear_order(node: Node) -> None:
    """`not a & b`, `a | b and c`, `a nand b nand c` and the like."""
    for part in node.parts:
        if part.bracketed or part.kind not in UNSETTLED_ORDER[node.kind]:
            continue
        if any(operand.kind in ("number", "minus") for operand in part.parts):
            continue  # This is arithmetic, as in `not t & 1`.
        outer, inner = node.kind, part.kind
        if outer == "not":
            spellings = f"(not a) {inner} b or not (a {inner} b)"
        elif part is node.parts[0]:
            spellings = f"(a {inner} b) {outer} c or a {inner} (b {outer} c)"
        else:
            spellings = f"(a {outer} b) {inner} c or a {outer} (b {inner} c)"
        cause = f"conventions differ on whether {outer} or {inner} comes first"
        raise Fault(part.token, f"{cause}: add brackets, as in {spellings}")


def edge(node: Node, side: int) -> Node:
    """The first (0) or last (-1) operand of a sum or product that has no brackets."""
    while node.kind in ("+", "*", "minus", "/", "//", "%") and not node.bracketed:
        node = node.parts[side]
    return node


def require_no_power(node: Node, operands: Sequence[Value]) -> None:
    """x^2, 2^n and (-1)^t."""
    beside = [edge(part, -1) for part in node.parts[:-1]]
    beside += [edge(part, 0) for part in node.parts[1:]]
    typed = any(
        re.fullmatch(r"[2-9]|[1-9][\d.]+", part.token.text)
        for part in beside
        if part.kind == "number"
    )
    computed = any(
        isinstance(operand, int) and operand not in (0, 1) and part.kind != "number"
        for part, operand in zip(node.parts, operands, strict=True)
    )
    if typed or computed:
        raise InputError("^ is exclusive or: write x**2 for a power, or bitxor(x, 2) for bits")


def is_tally(space: Workspace, value: Value) -> bool:
    """Whether the value is a sum of names, or is made of such. Logic reads + as OR."""
    if not isinstance(value, tuple) or value[0] not in ("add", "mul") or space.is_truth(value):
        return False
    numbers = [term for term in value[1:] if not (isinstance(term, str) or space.is_truth(term))]
    has_a_sum = value[0] == "add" or bool(numbers)
    return has_a_sum and all(is_tally(space, term) for term in numbers)


def require_no_logical_sum(space: Workspace, node: Node, operands: Sequence[Value]) -> None:
    """(A + B) & C and -A | B, but not (a + b) & 1."""
    if node.kind == "&" and any(isinstance(operand, int) for operand in operands):
        return
    symbol, word = node.kind, WORDS[node.kind]
    for part, operand in zip(node.parts, operands, strict=True):
        if part.kind == "minus" and not isinstance(operand, int):
            raise Fault(part.token, f"write ~a for not, or {BITWISE[symbol]}(-a, b) for bits")
        if part.kind in ("+", "*") and is_tally(space, operand):
            cause = f"+ beside {symbol} may be OR or a sum"
            spellings = f"(a or b) {word} c for logic, or {BITWISE[symbol]}(a + b, c) for bits"
            raise Fault(part.token, f"{cause}: write {spellings}")


def counts_as_number(node: Node) -> Fault:
    symbol = node.kind
    if symbol == "~":
        spellings = "(not a) for logic, or (-a - 1) for bits"
    else:
        spellings = f"(a {WORDS[symbol]} b) for logic, or {BITWISE[symbol]}(a, b) for bits"
    cause = f"{symbol} on blocks is logic, but here its result is used as a number"
    return Fault(node.token, f"{cause}: write {spellings}, and put comparisons in brackets")


def is_logical(space: Workspace, value: Value) -> bool:
    """Whether the value is a truth value or a count, and no constant."""
    return space.is_count(value) or (isinstance(value, str | tuple) and space.is_truth(value))


def require_no_implication(space: Workspace, node: Node, operands: Sequence[Value]) -> None:
    """SymPy reads a >> b as an implication."""
    if all(is_logical(space, operand) for operand in operands):
        spellings = "a -> b or a // 2**b" if node.kind == ">>" else "b -> a or a * 2**b"
        raise InputError(f"{node.kind} may be an implication or a shift: write {spellings}")


def require_no_inequality(node: Node) -> None:
    """a + b => 2."""
    if node.parts[1].kind == "number" or any(part.kind in ("+", "*") for part in node.parts):
        raise InputError("an implication joins truth values: write >= to compare, or (a or b) -> c")


def require_bracketed_comparisons(space: Workspace, node: Node, sides: Sequence[Value]) -> None:
    """In Python | binds more tightly than >=, so `a >= 1 | b >= 1` is one chain."""
    parts = sides_of(node)
    for place, part in enumerate(parts):
        if part.kind not in BITWISE or part.bracketed:
            continue
        in_the_middle = 0 < place < len(parts) - 1
        after_a_number = place > 0 and edge(part.parts[0], 0).kind == "number"
        side = sides[place]
        of_truths = isinstance(side, tuple) and space.is_truth(side) and side[0] != "bitand"
        are_truths = (isinstance(one, int | str | tuple) and space.is_truth(one) for one in sides)
        is_equivalence = node.token.text in ("==", "!=", "=") and all(are_truths)
        if in_the_middle or after_a_number or (of_truths and not is_equivalence):
            symbol = part.kind
            cause = f"{symbol} binds more tightly than a comparison"
            spellings = f"(a >= 1) {symbol} (b >= 1) or a >= (1 {symbol} b)"
            raise Fault(part.token, f"{cause}: add brackets, as in {spellings}")


def require_no_sign(space: Workspace, node: Node, formula: Formula) -> None:
    """-a, 2*a + b - 2 or 1 + a as a truth value, which is true wherever it is not 0."""
    if not isinstance(formula, tuple) or space.shape(formula).parts > SMALL_FORMULA:
        return
    if node.kind == "minus":
        raise Fault(node.token, "found a negative number as a truth value: write not, or != 0")
    if not any(isinstance(part, int) for part in nodes(formula)):
        return
    least, _ = space.alone(formula).extent(formula)
    if least > 0:
        raise Fault(
            node.token, "this sum is never 0, so is always true: write ^ for a sum modulo 2"
        )
    if least < 0 and degree(formula) == 1:
        cause = "this sum can be negative, and is used as a truth value"
        raise Fault(node.token, f"{cause}: expected one inequality, ending in >= 0 or != 0")


def unsized(cells: Cells, formula: Formula) -> list[str]:
    """The names that are single cells only because they were given no size."""
    return sorted(
        name for name in names_in(formula) if name not in cells.blocks and "[" not in name
    )


def size_advice(name: str) -> str:
    return f"give its size, as in --sizes {name}=9, or --sizes {name}=1 if it is one cell"


def forgotten_size(space: Workspace, test: Formula) -> str:
    """A message, if the test is constant only because some names were given no size."""
    if not isinstance(test, tuple) or space.shape(test).parts > SMALL_FORMULA:
        return ""
    single = unsized(space.cells, test)
    if not single:
        return ""
    sizes = {name: space.sizes.get(name, 1) for name in names_in(test)}
    low, high = extent(test, sizes)
    if low != high:
        return ""
    try:
        if extent(test, sizes | dict.fromkeys(single, LARGE_BLOCK)) == (low, high):
            return ""
    except InputError:  # On large blocks it is past a limit, so it surely depends on the sizes.
        pass
    verdict = f"{abridge(formula_text(test), 80)} holds {'everywhere' if low else 'nowhere'}"
    return f"{verdict}, as a name such as {single[0]} is one cell: {size_advice(single[0])}"


def extent(formula: Formula, sizes: dict[str, int]) -> tuple[int, int]:
    retina = tuple(Block(name, size) for name, size in sizes.items())
    return Predicate(retina, formula).extent(formula)


def require_indexed_blocks(cells: Cells, stem: str, whole: Formula) -> None:
    """With --sizes x=8, each x[i] is a block of 8. Some users mean that x has 8 cells."""
    members, size = cells.members[stem], cells.blocks[stem].size
    counted = used_as_truth = False
    for part in nodes(("and", whole)):
        if not isinstance(part, tuple):
            if part == stem:
                raise InputError(
                    f"{stem} is used both as a block and with an index: for {size} cells,"
                    f" drop its size and write {stem}[0:{size}]"
                )
        elif any(isinstance(operand, str) and operand in members for operand in part[1:]):
            constants = [operand for operand in part[1:] if isinstance(operand, int)]
            counted |= part[0] in (*INEQUALITIES, "mod") and bool(constants)
            counted |= part[0] in ("eq", "ne") and max(constants, default=0) not in (0, 1, size)
            used_as_truth |= part[0] in ("and", "or", "not", "if")
            used_as_truth |= part[0] == "ne" and constants == [0]
    if not counted and (used_as_truth or len(members) == size):
        raise InputError(
            f"{stem}={size} may give the cells of {stem}, or of each {stem}[i]: drop the size if"
            f" each is one cell, or write {stem}[]={size} if each is a block"
        )
