"""From the text of a formula, with its definitions and promises, to a predicate."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula, names_in
from certificates.meaning.predicate import Block, Predicate
from symbolic.language import ambiguities
from symbolic.language.cells import Cells, natural
from symbolic.language.expansion import Expansion
from symbolic.language.expressions import expression_of
from symbolic.language.functions import Value
from symbolic.language.juxtaposition import is_literal, with_products
from symbolic.language.programs import program_of
from symbolic.language.tokens import Fault, Token, placed, tokenize
from symbolic.language.trees import Node, Program

SHOWN_NAMES = 24  # in a message


def parse(text: str, blocks: Mapping[str, Block], constants: Mapping[str, int]) -> Formula:
    """An expression whose names may be any unknowns, read with no test for ambiguity."""
    with placed(text):
        tokens = tokenize(text)
        expansion = Expansion(Cells(blocks), mentioned(constants, tokens), cautious=False)
        expansion.space.allow(len(tokens))
        words = {token.text for token in tokens}
        return expansion.truth(expression_of(with_products(tokens, words)))


def mentioned(constants: Mapping[str, int], tokens: list[Token]) -> dict[str, Value]:
    return {token.text: constants[token.text] for token in tokens if token.text in constants}


def from_formula(
    text: str, blocks: Mapping[str, Block], promises: Sequence[str], constants: Mapping[str, int]
) -> Predicate:
    """A name that is neither a block nor a constant is one cell."""
    with within("predicate"), placed(text):
        tokens = with_products(tokenize(text), {*blocks, *constants})
        program = program_of(tokens)
        values = mentioned(constants, tokens)
        expansion, formula = expanded(program, Cells(blocks), values, len(tokens))
        if is_premature(expansion):
            expansion, formula = expanded(program, expansion.cells, values, len(tokens))
        require_no_suspicion(expansion)
        used = names_in(formula)
        if program.head:
            require_head(program, expansion, used)
        if not (promises or used - {tokens[0].text} or expansion.cells.blocks):
            require_question(tokens)
    if promises:
        # If the text names none of its cells, then a rule or the library brought the retina.
        stems = {name.partition("[")[0] for name in used}
        is_closed = bool(used) and stems.isdisjoint(token.text.strip("'\"") for token in tokens)
        add_promises(promises, expansion, used, constants, is_closed)
    given = conjunction(expansion)
    used |= names_in(given)
    if program.head and program.head.token.text in used:
        name = program.head.token.text
        raise InputError(f"promise: {name} is the predicate's title, and no cell")
    require_used_sizes(blocks, expansion.cells, used, tokens, ("and", formula, given))
    return Predicate(expansion.cells.retina(used), formula, given)


def with_promises(
    predicate: Predicate, promises: Sequence[str], constants: Mapping[str, int]
) -> Predicate:
    """The predicate, left undefined where a formula on its own names fails."""
    cells = Cells({block.name: block for block in predicate.retina})
    expansion = Expansion(cells, {}, cautious=True)
    add_promises(promises, expansion, set(), constants, is_closed=True)
    given = conjunction(expansion)
    if predicate.given != 1:
        given = ("and", predicate.given, given)
    return Predicate(predicate.retina, predicate.formula, given)


def expanded(
    program: Program, cells: Cells, constants: Mapping[str, Value], symbols: int
) -> tuple[Expansion, Formula]:
    if program.result is None:
        raise InputError("found only definitions: end with the formula to ask about")
    expansion = Expansion(cells, constants, cautious=True)
    expansion.space.allow(symbols)
    expansion.definitions = program.definitions
    require_use(program, program.result)
    for target, value in program.assignments:
        if target.token.text in constants:
            raise Fault(target.token, f"{target.token.text} is a parameter: remove this assignment")
        expansion.assign(target, expansion.value(value, expansion.top), expansion.top)
    return expansion, expansion.truth(program.result)


def is_premature(expansion: Expansion) -> bool:
    """Whether a stem x was expanded before all of x[0], x[1], ... were met."""
    members = expansion.cells.members
    return any(
        size != len(members[stem])
        for stem, size in expansion.family_sizes.items()
        if stem in members
    )


def require_no_suspicion(expansion: Expansion) -> None:
    if expansion.suspicions:
        raise expansion.suspicions[0]


def require_use(program: Program, result: Node) -> None:
    """In `S = a ^ b; C = a & b`, it is not clear that only C is asked about."""
    if not program.assignments:
        return
    pending = [result, *(value for _, value in program.assignments)]
    pending += [one.body for overloads in program.definitions.values() for one in overloads]
    words = set()
    while pending:
        node = pending.pop()
        words.add(node.token.text)
        pending += node.parts
    for target, _ in program.assignments:
        if target.kind == "name" and target.token.text not in words:
            cause = f"{target.token.text} is never used, as only the last formula is asked about"
            raise Fault(target.token, f"{cause}: ask about one output at a time")


def require_head(program: Program, expansion: Expansion, used: set[str]) -> None:
    """`F = ...` gives a title, and `F(A, B) = ...` the cells too; but = may be meant as ==."""
    head, body, cells = program.head, program.result, expansion.cells
    assert head is not None and body is not None
    title = head.token.text
    is_known = title in used or title in cells.blocks or title in expansion.top.variables
    is_equation = head.kind == "name" and body.kind == "name" and not program.assignments
    if is_known or is_equation or head.kind == "list":
        cause = f"{title} = may give a title or compare: write == to compare"
        raise Fault(head.token, f"{cause}, or leave the title out")
    if head.kind == "call":
        declared = [part.token.text for part in head.parts]
        strangers = [name for name in sorted(used) if name.partition("[")[0] not in declared]
        if strangers:
            cause = f"{title}({', '.join(declared)}) has no cell {strangers[0]}"
            raise Fault(head.token, f"{cause}: add it, or write == to compare")
        plain = (name for name in declared if name not in cells.members)
        cells.enlist(cells.blocks.get(name, Block(name)) for name in plain)


def require_question(tokens: list[Token]) -> None:
    """A lone word or a formula of numbers alone was surely meant as something else."""
    first, alone = tokens[0], len(tokens) == 2
    if alone and first.kind == "name" and first.text.lower() not in ("true", "false"):
        is_hexadecimal = not first.text.strip("0123456789abcdefABCDEF")
        if is_hexadecimal and len(first.text) > 1:
            word = first.text[:30]
            cause = f'write 0x{word} for a truth table, or "{word}" for a cell'
            raise Fault(first, f"this may be a truth table or one cell: {cause}")
        if not is_literal(first):
            cause = f"a function needs its arguments, as in {first.text[:30]}(3)"
            raise Fault(first, f"this would be one cell: {cause}; a file its suffix; a cell quotes")
    kinds = [token.kind for token in tokens if token.text.lower() not in ("true", "false")]
    calls = sum(a.kind == "name" and b.text == "(" for a, b in pairwise(tokens))
    has_names = kinds.count("name") > calls or "quoted" in kinds or "rule" in kinds
    if not has_names and not (alone and first.text.lower() in ("0", "1", "true", "false")):
        cause = "the formula has no cell, so is a constant"
        raise Fault(first, f"{cause}: write m(1,3,5) for minterms, or 0x2a for a truth table")


def add_promises(
    promises: Sequence[str],
    expansion: Expansion,
    used: set[str],
    constants: Mapping[str, int],
    is_closed: bool,
) -> None:
    """On a closed retina, a promise may bring no name of its own."""
    blocks = list(expansion.cells.blocks.values())
    known = used.union(*(block.axes for block in blocks), expansion.cells.blocks)
    variables = expansion.top.variables
    for text in promises:
        with within("promise"), placed(text):
            tokens = with_products(tokenize(text), {*known, *constants, *variables})
            expansion.space.allow(len(tokens))
            variables |= mentioned(constants, tokens)
            for stem in {token.text for token in tokens if token.kind == "name"} - known:
                if members := numbered(stem, known):
                    variables.setdefault(stem, list(members))
            promise = expansion.truth(expression_of(tokens))
            if is_closed and (strangers := sorted(names_in(promise) - known)):
                listed = ", ".join(block.name for block in blocks[:SHOWN_NAMES])
                raise InputError(
                    f"the predicate has no name {brief(strangers[0])}; it has {listed}"
                )
            require_no_suspicion(expansion)
            expansion.space.promises.append(promise)


def numbered(stem: str, used: set[str]) -> list[str]:
    """The names x0, x1, ... or x_0, x_1, ..., if there are several."""
    members = [
        Block(name)
        for name in used
        if name.startswith(stem) and name[len(stem) :].removeprefix("_").isdecimal()
    ]
    return [block.name for block in sorted(members, key=natural)] if len(members) > 1 else []


def conjunction(expansion: Expansion) -> Formula:
    promises = list(dict.fromkeys(expansion.space.promises))
    return promises[0] if len(promises) == 1 else expansion.space.build("and", *promises)


def require_used_sizes(
    blocks: Mapping[str, Block], cells: Cells, used: set[str], tokens: list[Token], whole: Formula
) -> None:
    words = {token.text for token in tokens}
    for name, block in blocks.items():
        stem = name.removesuffix("[]")
        if stem in cells.members:
            if stem == name and block.size > 1:
                with within("sizes"):
                    ambiguities.require_indexed_blocks(cells, stem, whole)
        elif stem != name or (name not in words and used.isdisjoint(block.axes)):
            raise InputError(f"sizes: the formula has no name {brief(name)}")
