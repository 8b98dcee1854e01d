"""Formulas in Python's expression syntax. They are parsed, and never executed.

Python's own parser is not used, as it overflows on a sum of a few thousand cells.
"""

from collections.abc import Mapping
from difflib import get_close_matches

from certificates import limits
from certificates.errors import InputError
from certificates.formula import INEQUALITIES, Formula
from certificates.picture import MEASURES
from certificates.predicate import Block, Predicate
from certificates.wording import INFIX
from symbolic.tokens import Token, Tokens

BINARY = {symbol: (name, level) for name, (symbol, level) in INFIX.items()}
BINARY |= {"-": ("add", 9), "<<": ("mul", 8), ">>": ("div", 8), "in": ("eq", 4), "not": ("ne", 4)}
COMPARING, UNARY = 4, 11
FUNCTIONS = {"sum": "add", "any": "or", "all": "and", "min": "min", "max": "max", "abs": "abs"}
KEYWORDS = ("and", "or", "not", "if", "else", "in", "for", "lambda", "is")
ASSOCIATIVE = ("add", "mul", "and", "or", "xor", "bitand", "bitor", "min", "max")


def parse(text: str, blocks: Mapping[str, Block], constants: Mapping[str, int]) -> Formula:
    """A name that is neither a block nor a constant is one cell."""
    tokens = Tokens(text)
    formula = Parser(tokens, blocks, constants).expression()
    tokens.expect("")
    return formula


class Parser:
    def __init__(self, tokens: Tokens, blocks: Mapping[str, Block], constants: Mapping[str, int]) -> None:
        self.tokens, self.blocks, self.constants, self.depth = tokens, blocks, constants, 0

    def boolean(self, formula: Formula) -> bool:
        if isinstance(formula, tuple):
            truths = ("and", "or", "not", "eq", "ne", "connected", *INEQUALITIES)
            parts = {"xor": formula[1:], "mul": formula[1:], "if": formula[2:]}.get(formula[0])
            if formula[0] in ("mod", "bitand") and formula[-1] == (2 if formula[0] == "mod" else 1):
                return True
            return formula[0] in truths if parts is None else all(map(self.boolean, parts))
        return formula in (0, 1) or (isinstance(formula, str) and self.blocks.get(formula, Block("_")).size == 1)

    def build(self, token: Token, name: str, *operands: Formula) -> Formula:
        """Flatten nested sums and the like, and work out constants."""
        if name in ("bitand", "bitor") and all(map(self.boolean, operands)):
            name = name.removeprefix("bit")
        if name in ASSOCIATIVE:
            nested = (o[1:] if isinstance(o, tuple) and o[0] == name else (o,) for o in operands)
            operands = tuple(part for parts in nested for part in parts)
        if not all(isinstance(operand, int) for operand in operands):
            return (name, *operands)
        with self.tokens.at(token):
            return int(Predicate((), (name, *operands)).values((name, *operands), [])[0])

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
            with self.tokens.at(self.tokens.next):
                limits.require("nesting of a formula", self.depth, limits.NESTING)
        formula = self.binary(level) if level else self.expression()
        self.depth -= 1
        return formula

    def binary(self, least: int) -> Formula:
        """Operators that bind at least this tightly."""
        formula, height = self.unary(least), 0
        while (level := BINARY.get(self.tokens.next.text, ("", 0))[1]) >= least:
            token, name = self.tokens.next, BINARY[self.tokens.next.text][0]
            if (height := height + 1) > limits.NESTING:
                raise self.tokens.error(token, f"the formula nests past the limit of {limits.NESTING}")
            if level == COMPARING:
                formula = self.comparisons(formula)
                continue
            operands = [formula]
            while BINARY.get(self.tokens.next.text) == (name, level) and (name in ASSOCIATIVE or len(operands) < 2):
                symbol = self.tokens.take().text
                operand = self.nested(UNARY) if name == "pow" else self.binary(level + 1)
                if symbol in ("-", "<<", ">>"):
                    operand = self.build(token, *(("mul", -1) if symbol == "-" else ("pow", 2)), operand)
                operands.append(operand)
            formula = self.build(token, name, *operands)
        return formula

    def comparisons(self, left: Formula) -> Formula:
        """A chain such as 1 <= a < b, or a test of membership."""
        tests = []
        while BINARY.get(self.tokens.next.text, ("", 0))[1] == COMPARING:
            token = self.tokens.take()
            name = BINARY[token.text][0]
            if token.text == "not":
                self.tokens.expect("in")
            if token.kind == "name":
                each = [self.build(token, name, left, item) for item in self.collection()]
                tests.append(self.build(token, "or" if name == "eq" else "and", *each))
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
        if token.text == "~" and not self.boolean(operand):
            raise self.tokens.error(token, "~ negates a cell or a truth value, found a count; write not or -")
        return (
            operand
            if token.text == "+"
            else self.build(token, *(("not",) if token.text == "~" else ("mul", -1)), operand)
        )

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
        if token.kind not in ("number", "name", "quoted") or token.text in KEYWORDS:
            raise self.tokens.unexpected("a name, a number or '('")
        self.tokens.take()
        if token.kind == "number":
            try:
                return int(token.text, 10 if token.text.isdigit() else 0)
            except ValueError:
                cause = f"expected an integer of at most 4,300 digits, found {token.text[:30]!r}"
                raise self.tokens.error(token, cause) from None
        if token.kind == "quoted":
            return token.text[1:-1]
        if self.tokens.next.text == "(" and token.text.lower() not in KEYWORDS:
            return self.call(token)
        if token.text.lower() in ("true", "false"):
            return int(token.text.lower() == "true")
        if token.text in self.constants:
            return self.constants[token.text]
        block = self.blocks.get(token.text)
        if self.tokens.next.text == "[":
            return self.cell(token, block)
        return ("add", *block.axes) if block and block.width else token.text

    def cell(self, token: Token, block: Block | None) -> str:
        place = self.collection()
        if not all(isinstance(index, int) and 0 <= index < limits.AXES for index in place):
            raise self.tokens.error(token, f"an index is a constant in 0..{limits.AXES - 1}")
        name = f"{token.text}[{','.join(map(str, place))}]"
        if block and name not in block.axes:
            cause = f"its cells are {token.text}[0,0] to {list(block.axes)[-1]}" if block.width else "it is no grid"
            raise self.tokens.error(token, f"{token.text} has no cell {name}: {cause}")
        return name

    def call(self, token: Token) -> Formula:
        name = token.text.lower()
        if name in MEASURES:
            self.tokens.take()
            grid = self.blocks.get(self.tokens.next.text)
            if not grid or not grid.width:
                raise self.tokens.unexpected("the name of a grid, with a size such as --sizes X=4x4")
            self.tokens.take()
            self.tokens.expect(")")
            return (name, grid.width, *grid.axes)
        if name not in FUNCTIONS:
            raise self.unknown(token)
        self.tokens.take()
        operands = self.collection() if self.tokens.next.text in ("[", "{") else [self.nested(0)]
        while self.tokens.skip(","):
            operands.append(self.nested(0))
        self.tokens.expect(")")
        if name == "abs" and len(operands) > 1:
            raise self.tokens.error(token, f"abs takes one operand, found {len(operands)}")
        return self.build(token, FUNCTIONS[name], *operands)

    def unknown(self, token: Token) -> InputError:
        from symbolic.families import FAMILIES

        if token.text.lower() in FAMILIES:
            return self.tokens.error(token, f"the family {token.text} stands alone, not inside a formula")
        known = [*FAMILIES, *MEASURES, *FUNCTIONS]
        close = get_close_matches(token.text.lower(), known, 1)
        advice = f"did you mean {close[0]}?" if close else f"known: {', '.join(known)}"
        return self.tokens.error(token, f"unknown function {token.text[:30]!r}; {advice}")
