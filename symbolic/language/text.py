"""From what a user types to a predicate: a family, a formula, a truth table or a voting rule."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import signature
from types import MappingProxyType
from typing import TypeAlias

from certificates import limits
from certificates.errors import InputError, brief, within
from certificates.meaning.predicate import Block, Predicate
from symbolic.language.families import FAMILIES
from symbolic.language.formulas import Parser, names, parse
from symbolic.language.tables import from_literal
from symbolic.language.tokens import Tokens
from symbolic.language.voting import from_brackets

Sizes: TypeAlias = str | Mapping[str, int | str | tuple[int, int]]
Given: TypeAlias = str | Sequence[str]
NONE: Mapping[str, int] = MappingProxyType({})


def read(
    text: str, sizes: Sizes = "", given: Given = "", constants: Mapping[str, int] = NONE
) -> Predicate:
    """`constants` gives values to names, in the text, the sizes and the promise alike."""
    text = text.strip()
    with within("sizes"):
        blocks = read_sizes(sizes, constants)
    with within("predicate"):
        closed = closed_form(text, constants)
        formula = 0 if closed else parse(text, blocks, constants)
    if closed:
        if blocks:
            raise InputError("sizes belong to formulas: a family, table or voting rule has its own")
        return promised(closed, given, constants)
    with within("promise"):
        promise = parse(given_text(given), blocks, constants) if given_text(given) else 1
    used = names(formula) | names(promise)
    for block in blocks.values():
        if not used & block.axes.keys():
            raise InputError(f"sizes: the formula has no name {brief(block.name)}")
    cells = [Block(name) for name in used.difference(*(block.axes for block in blocks.values()))]
    return Predicate(tuple(sorted([*blocks.values(), *cells], key=natural)), formula, promise)


def given_text(given: Given) -> str:
    """Several promises as one text, which holds where they all do."""
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        kind = type(given).__name__
        raise InputError(f"given is the text of a formula, or a list of such, found {kind}")
    promises = [text.strip() for text in texts if text.strip()]
    return promises[0] if len(promises) == 1 else " and ".join(f"({text})" for text in promises)


def promised(predicate: Predicate, given: Given, constants: Mapping[str, int] = NONE) -> Predicate:
    """The predicate, left undefined where a formula on its own names fails."""
    if not given_text(given):
        return predicate
    with within("promise"):
        blocks = {block.name: block for block in predicate.retina}
        promise = parse(given_text(given), blocks, constants)
        for name in sorted(names(promise) - predicate.axes.keys()):
            known = ", ".join(block.name for block in predicate.retina[:24])
            raise InputError(f"the predicate has no name {brief(name)}; it has {known}")
        return replace(
            predicate, given=promise if predicate.given == 1 else ("and", predicate.given, promise)
        )


def natural(block: Block) -> tuple[list[str], str]:
    """A key that sorts x2 before x10, and x02 before x2."""
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", block.name)
    ], block.name


def closed_form(text: str, constants: Mapping[str, int]) -> Predicate | None:
    """The forms that bring their own retina."""
    if re.fullmatch(r"0[xXbB]\w*", text):
        return from_literal(text)
    if text.startswith("["):
        return from_brackets(text)
    head = re.match(r"(\w+)\s*(\(|$)", text)
    if not head or head[1].lower() not in FAMILIES:
        return None
    family, tokens = FAMILIES[head[1].lower()], Tokens(text)
    wanted, token = list(signature(family).parameters), tokens.take()
    tokens.expect("(")
    parser = Parser(tokens, {}, constants)
    arguments = [] if tokens.next.text == ")" else [parser.whole()]
    while tokens.skip(","):
        arguments.append(parser.whole())
    tokens.expect(")")
    if tokens.next.text:
        raise tokens.error(
            tokens.next, f"the family {token.text} stands alone, not inside a formula"
        )
    if len(arguments) != len(wanted) or not all(
        isinstance(argument, int) for argument in arguments
    ):
        raise tokens.error(
            token, f"expected {family.__name__}({', '.join(wanted)}) with whole numbers"
        )
    return family(*arguments)


def read_sizes(sizes: Sizes, constants: Mapping[str, int]) -> dict[str, Block]:
    """a=9,b=2*n,X=5x3: the sizes of blocks, and the width and height of grids."""
    if isinstance(sizes, str):
        items = re.split(r"[,;]|\s(?=\w+\s*=)", sizes)
        pairs = [item.partition("=")[::2] for item in items if item.strip()]
    else:
        pairs = [
            (k, "x".join(map(str, v)) if isinstance(v, tuple) else str(v)) for k, v in sizes.items()
        ]
    blocks: dict[str, Block] = {}
    for name, size in ((name.strip(), size.strip()) for name, size in pairs):
        if not name.isidentifier() or not size or name in blocks:
            raise InputError(
                f"expected distinct names with sizes, as in a=9,X=5x3, found {brief(f'{name}={size}')}"
            )
        with within(name):
            sides = [
                parse(side, {}, constants)
                for side in ([size] if size in constants else re.split("[xX×]", size))
            ]
            whole = [side for side in sides if isinstance(side, int) and side >= 1]
            if len(whole) != len(sides) or len(sides) > 2:
                raise InputError(
                    f"expected a whole number >= 1, or WIDTHxHEIGHT, found {brief(size)}"
                )
        blocks[name] = (
            Block(name, whole[0] * whole[1], whole[0]) if whole[1:] else Block(name, whole[0])
        )
    limits.require(
        "blocks and grid cells", sum(b.size if b.width else 1 for b in blocks.values()), limits.AXES
    )
    return blocks
