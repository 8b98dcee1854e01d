"""Formulas in Python's expression syntax. They are parsed, and never executed.

Python's own parser is not used, as it overflows on a sum of a few thousand cells.
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from certificates import limits
from certificates.errors import InputError, TooLarge
from certificates.meaning.formula import INEQUALITIES, Formula, nodes, reach
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.topology import MEASURES
from certificates.meaning.wording import INFIX
from symbolic.language.tokens import Token, Tokens

BINARY = {symbol: (name, level) for name, (symbol, level) in INFIX.items()}
BINARY |= {"-": ("add", 9), "<<": ("mul", 8), ">>": ("div", 8), "in": ("eq", 4), "not": ("ne", 4)}
COMPARING, UNARY = 4, 11
KEYWORDS = ("and", "or", "not", "if", "else", "in", "for", "lambda", "is")
ASSOCIATIVE = ("add", "mul", "and", "or", "xor", "bitand", "bitor", "min", "max")
# An operator's own name is a function too, since the checker prints it so where it has no symbol for it.
FUNCTIONS = {"sum": "add", "any": "or", "all": "and"} | {
    n: n for n in ("abs", *MEASURES, "table", *ASSOCIATIVE)
}
TOO_DEEP = f"the formula nests past the limit of {limits.NESTING}"
FOLDING = 16  # Working out a constant takes as long as reading this many symbols.


def parse(text: str, blocks: Mapping[str, Block], constants: Mapping[str, int]) -> Formula:
    """A name that is neither a block nor a constant is one cell."""
    tokens = Tokens(text)
    formula = Parser(tokens, blocks, constants).whole()
    tokens.expect("")
    return formula


def names(formula: Formula) -> set[str]:
    return {part for part in nodes(formula) if isinstance(part, str)}


class Parser:
    def __init__(
        self, tokens: Tokens, blocks: Mapping[str, Block], constants: Mapping[str, int]
    ) -> None:
        self.tokens, self.blocks, self.constants, self.depth = tokens, blocks, constants, 0
        self.sizes = {block.name: block.size for block in blocks.values() if not block.width}

    def whole(self) -> Formula:
        try:
            return self.expression()
        except RecursionError:  # Operators of many levels between each pair of brackets.
            raise self.tokens.error(self.tokens.next, TOO_DEEP, TooLarge) from None

    def repeat(self, token: Token, formula: Formula, times: int) -> None:
        with self.tokens.at(token):
            parts = sum(1 for _ in nodes(formula))
        self.tokens.spend(token, times * parts)

    def boolean(self, formula: Formula) -> bool:
        if isinstance(formula, tuple):
            truths = ("and", "or", "not", "eq", "ne", "connected", *INEQUALITIES)
            parts = {"xor": formula[1:], "mul": formula[1:], "if": formula[2:]}.get(formula[0])
            if formula[0] in ("mod", "bitand") and formula[-1] == (2 if formula[0] == "mod" else 1):
                return True
            return formula[0] in truths if parts is None else all(map(self.boolean, parts))
        return formula in (0, 1) or (isinstance(formula, str) and self.sizes.get(formula, 1) == 1)

    def build(self, token: Token, name: str, *operands: Formula) -> Formula:
        """Flatten nested sums and the like, and work out constants."""
        if name in ("bitand", "bitor") and all(map(self.boolean, operands)):
            name = name.removeprefix("bit")
        if name in ASSOCIATIVE:
            nested = (o[1:] if isinstance(o, tuple) and o[0] == name else (o,) for o in operands)
            operands = tuple(part for parts in nested for part in parts)
            if len(operands) == 1:
                if name not in ("and", "or") or self.boolean(operands[0]):
                    return operands[0]
                name, operands = "ne", (operands[0], 0)
        formula = (name, *operands)
        if all(isinstance(operand, int) for operand in operands):
            with self.tokens.at(token):
                value = int(Predicate((), formula).values(formula, [])[0])
            self.tokens.spend(token, FOLDING + value.bit_length() // 64)
            return value
        if name in ("div", "mod", "pow") and not (isinstance(operands[1], int) and operands[1] > 0):
            self.require_defined(token, name, operands[1])
        return formula

    def require_defined(self, token: Token, name: str, operand: Formula) -> None:
        """The checker's test of a divisor or an exponent, made here, where its place is known."""
        self.repeat(token, operand, 4 * FOLDING)
        with self.tokens.at(token):
            Predicate(
                tuple(Block(axis, self.sizes.get(axis, 1)) for axis in names(operand)),
                (name, 1, operand),
            )

    def negative(self, token: Token, operand: Formula) -> Formula:
        return -operand if isinstance(operand, int) else self.build(token, "mul", -1, operand)

    def expression(self) -> Formula:
        formula, token = self.binary(1), self.tokens.next
        if not self.tokens.skip("if"):
            return formula
        test = self.binary(1)
        self.tokens.expect("else")
        return self.build(token, "if", test, formula, self.nested(0))

    def nested(self, level: int) -> Formula:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self.tokens.error(self.tokens.next, TOO_DEEP, TooLarge)
        formula = self.binary(level) if level else self.expression()
        self.depth -= 1
        return formula

    def binary(self, least: int) -> Formula:
        """Operators that bind at least this tightly."""
        formula, height = self.unary(least), 0
        while (level := BINARY.get(self.tokens.next.text, ("", 0))[1]) >= least:
            token, name = self.tokens.next, BINARY[self.tokens.next.text][0]
            if (height := height + 1) > limits.NESTING:
                raise self.tokens.error(token, TOO_DEEP, TooLarge)
            if level == COMPARING:
                formula = self.comparisons(formula)
                continue
            operands = [formula]
            while BINARY.get(self.tokens.next.text) == (name, level) and (
                name in ASSOCIATIVE or len(operands) < 2
            ):
                symbol = self.tokens.take()
                operand = self.nested(UNARY) if name == "pow" else self.binary(level + 1)
                if symbol.text == "-":
                    operand = self.negative(symbol, operand)
                elif symbol.text in ("<<", ">>"):
                    operand = self.build(symbol, "pow", 2, operand)
                operands.append(operand)
            formula = self.build(token, name, *operands)
        return formula

    def comparisons(self, left: Formula) -> Formula:
        """A chain such as 1 <= a < b, or a test of membership."""
        tests: list[Formula] = []
        while BINARY.get(self.tokens.next.text, ("", 0))[1] == COMPARING:
            token = self.tokens.take()
            name = BINARY[token.text][0]
            if token.text == "not":
                self.tokens.expect("in")
            if tests:
                self.repeat(token, left, 1)
            if token.kind == "name":
                items = self.collection()
                self.repeat(token, left, len(items))
                each = [self.build(token, name, left, item) for item in items]
                tests.append(self.build(token, "or" if name == "eq" else "and", *each))
                if BINARY.get(self.tokens.next.text, ("", 0))[1] >= COMPARING:
                    raise self.tokens.error(
                        self.tokens.next, "this would apply to the list; put the test in brackets"
                    )
                break
            right = self.binary(COMPARING + 1)
            tests.append(self.build(token, name, left, right))
            left = right
        return tests[0] if len(tests) == 1 else self.build(token, "and", *tests)

    def unary(self, least: int) -> Formula:
        token = self.tokens.next
        if least <= 3 and self.tokens.skip("not"):
            return self.build(token, "not", self.nested(3))
        if token.text not in ("-", "+", "~"):
            return self.atom()
        self.tokens.take()
        operand = self.nested(UNARY)
        if token.text != "~":
            return operand if token.text == "+" else self.negative(token, operand)
        if not self.boolean(operand):
            raise self.tokens.error(
                token, "~ negates a cell or a truth value, found a count; write not or -"
            )
        return self.build(token, "not", operand)

    def collection(self) -> list[Formula]:
        closing = {"(": ")", "[": "]", "{": "}"}.get(self.tokens.next.text)
        if closing is None:
            raise self.tokens.unexpected("a list such as (1, 2, 5)")
        self.tokens.take()
        items = [self.nested(0)]
        while self.tokens.skip(",") and self.tokens.next.text != closing:
            items.append(self.nested(0))
        self.tokens.expect(closing)
        return items

    def atom(self) -> Formula:
        token = self.tokens.next
        if self.tokens.skip("("):
            inner = self.nested(0)
            self.tokens.expect(")")
            return inner
        if token.text in FUNCTIONS and self.tokens.text.startswith(
            "(", token.start + len(token.text)
        ):
            return self.call(self.tokens.take())
        if token.kind not in ("number", "name", "quoted") or token.text in (*KEYWORDS, "NOT"):
            raise self.tokens.unexpected("a name, a number or '('")
        self.tokens.take()
        if token.kind == "number":
            return self.number(token)
        if token.kind == "quoted":
            with self.tokens.at(token):
                name = Block(token.text[1:-1]).name
            return self.named(token, name)
        if self.tokens.next.text == "(":
            return self.call(token)
        if re.search("[⁰¹²³⁴-⁹]", token.text):
            raise self.tokens.error(
                token, f"found a raised digit in {token.text[:30]!r}; write a power as x**2"
            )
        if token.text.lower() in ("true", "false"):
            return int(token.text.lower() == "true")
        if token.text in self.constants:
            return self.constants[token.text]
        if self.tokens.next.text == "[":
            return self.cell(token, self.blocks.get(token.text))
        return self.named(token, token.text)

    def number(self, token: Token) -> int:
        try:
            return int(token.text, 10 if token.text.isdigit() else 0)
        except ValueError:
            wanted = "at most 4,300 digits" if token.text.isdecimal() else "an integer"
            advice = (
                "; write a product as 2*x"
                if re.fullmatch(r"[1-9]\d*[^\W\de_]\w*", token.text)
                else ""
            )
            raise self.tokens.error(
                token, f"expected {wanted}, found {token.text[:30]!r}{advice}"
            ) from None

    def named(self, token: Token, name: str) -> Formula:
        """The name of a grid stands for its count, as that of a block does."""
        block = self.blocks.get(name)
        if not block or not block.width:
            return name
        self.tokens.spend(token, block.size)
        return ("add", *block.axes)

    def cell(self, token: Token, block: Block | None) -> str:
        place = self.collection()
        if not all(isinstance(index, int) and 0 <= index < limits.AXES for index in place):
            raise self.tokens.error(token, f"an index is a constant in 0..{limits.AXES - 1}")
        name = f"{token.text}[{','.join(map(str, place))}]"
        if block and name not in block.axes:
            cause = (
                f"its cells are {token.text}[0,0] to {list(block.axes)[-1]}"
                if block.width
                else "it is no grid"
            )
            raise self.tokens.error(token, f"{token.text} has no cell {name}: {cause}")
        return name

    def call(self, token: Token) -> Formula:
        if token.text.lower() not in FUNCTIONS:
            raise self.unknown(token)
        name = FUNCTIONS[token.text.lower()]
        self.tokens.take()
        first = self.tokens.next
        operands = self.collection() if first.text in ("[", "{") else [self.nested(0)]
        while self.tokens.skip(",") and self.tokens.next.text != ")":
            operands.append(self.nested(0))
        block = self.blocks.get(self.tokens.text[first.start : self.tokens.next.start].rstrip())
        self.tokens.expect(")")
        if block:  # Its name is the whole argument.
            if name in MEASURES and block.width:
                return (name, block.width, *block.axes)
            if token.text.lower() == "all" and block.size > 1:
                return ("eq", operands[0], block.size)
            if name in ("min", "max", "xor", "mul", "and") and block.size > 1:
                cause = (
                    f"{block.name} stands for a count, not a list of cells: write all({block.name})"
                )
                raise self.tokens.error(token, f"{cause}, any({block.name}) or {block.name} % 2")
        if name in MEASURES and not isinstance(operands[0], int):
            cause = f"expected the name of a grid, with a size such as --sizes X=4x4, found {first.text[:30]!r}"
            raise self.tokens.error(first, cause)
        if name == "table" and not isinstance(operands[0], int):
            raise self.tokens.error(
                first, "expected a table's bits first, as in table(0xe8, a, b, c)"
            )
        if name not in ASSOCIATIVE:
            with self.tokens.at(token):  # The checker's test of the number of operands.
                reach(
                    (name, *(operand if isinstance(operand, int) else 0 for operand in operands)),
                    {},
                )
        return self.build(token, name, *operands)

    def unknown(self, token: Token) -> InputError:
        from symbolic.language.families import FAMILIES

        if token.text.lower() in FAMILIES:
            return self.tokens.error(
                token, f"the family {token.text} stands alone, not inside a formula"
            )
        known = [*FAMILIES, *FUNCTIONS]
        close = get_close_matches(token.text[:30].lower(), known, 1)
        advice = f"did you mean {close[0]}?" if close else f"known: {', '.join(known)}"
        return self.tokens.error(token, f"unknown function {token.text[:30]!r}; {advice}")
