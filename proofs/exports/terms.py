"""Formulas as SMT-LIB terms in the counts t0, t1, ... A user's names never enter a term."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

from certificates import limits
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate
from certificates.meaning.topology import MEASURES
from proofs.exports.text import numeral

# Past these, solvers take too long to evaluate a formula.
PARTS = 2**16
EXPONENT = 2**10
TABLE_CELLS = 16

# The steps from a cell to those of its neighbours that come after it.
EDGES, CORNERS = ((1, 0), (0, 1)), ((-1, 1), (1, 1))

RELATIONS = {"eq": "=", "ne": "distinct", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
BITWISE = {"bitand": "and", "bitor": "or", "xor": "xor"}
# Python's quotient rounds down; that of SMT-LIB leaves a remainder >= 0.
QUOTIENT = "(ite (> b 0) (div a b) (div (- a) (- b)))"
PAIRS = {
    "min": ("least", "(ite (< a b) a b)"),
    "max": ("greatest", "(ite (< a b) b a)"),
    "div": ("quotient", QUOTIENT),
    "mod": ("remainder", f"(- a (* b {QUOTIENT}))"),
}


def call(name: str, operands: Sequence[str], separator: str = " ") -> str:
    return f"({separator.join([name, *operands])})" if operands else name


def chain(name: str, operands: Sequence[str]) -> str:
    """An associative operator, which SMT-LIB applies to two operands or more."""
    return call(name, operands) if len(operands) > 1 else operands[0]


class Terms:
    """Spells formulas. It collects the functions that they use, and the work for one point."""

    def __init__(self, predicate: Predicate) -> None:
        self.predicate = predicate
        self.place = {name: i for i, name in enumerate(predicate.axes)}
        self.definitions: dict[str, str] = {}
        self.work = 0

    def spend(self, parts: int) -> None:
        self.work += parts
        limits.require("parts of the formula in SMT-LIB", self.work, PARTS)

    def define(self, name: str, parameters: str, sort: str, body: str) -> str:
        self.definitions[name] = f"(define-fun {name} ({parameters}) {sort} {body})"
        return name

    def fold(self, name: str, body: str, operands: Sequence[Formula]) -> str:
        self.spend(len(operands) * body.count("("))
        self.define(name, "(a Int) (b Int)", "Int", body)
        return reduce(lambda a, b: call(name, [a, b]), map(self.number, operands))

    def truth(self, formula: Formula) -> str:
        self.spend(1)
        match formula:
            case int():
                return "true" if formula else "false"
            case ("and" | "or" as name, *operands):
                return chain(name, list(map(self.truth, operands)))
            case ("not", operand):
                return f"(not {self.truth(operand)})"
            case ("table", bits, *cells):
                return self.table(bits, cells)
            case ("connected", width, *cells):
                return f"(<= {self.measure('components', width, cells)} 1)"
            case (name, a, b) if name in RELATIONS:
                return call(RELATIONS[name], [self.number(a), self.number(b)])
        return f"(distinct {self.number(formula)} 0)"

    def number(self, formula: Formula) -> str:
        if not isinstance(formula, tuple):
            return f"t{self.place[formula]}" if isinstance(formula, str) else numeral(formula)
        self.spend(1)
        name, *operands = formula
        if name in PAIRS:
            return self.fold(*PAIRS[name], operands)
        if name in BITWISE:
            return self.bitwise(name, operands)
        if name in MEASURES and name != "connected":
            return self.measure(name, operands[0], operands[1:])
        match formula:
            case ("add", *_):
                return chain("+", list(map(self.number, operands)))
            case ("mul", *_):
                return chain("*", list(map(self.number, operands)))
            case ("abs", operand):
                return call("abs", [self.number(operand)])
            case ("if", test, then, otherwise):
                return call("ite", [self.truth(test), self.number(then), self.number(otherwise)])
            case ("pow", base, exponent):
                return self.power(base, exponent)
        return f"(ite {self.truth(formula)} 1 0)"

    def power(self, base: Formula, exponent: Formula) -> str:
        most = self.predicate.extent(exponent)[1]
        limits.require("an exponent", most, EXPONENT)
        if isinstance(exponent, int):
            self.spend(most)
            return f"(let ((a {self.number(base)})) {chain('*', ['a'] * most or ['1'])})"
        factors = [f"(ite (> b {i}) a 1)" for i in range(most)]
        return self.fold(f"power{most}", chain("*", factors or ["1"]), [base, exponent])

    def bitwise(self, name: str, operands: Sequence[Formula]) -> str:
        """Bit by bit, in two's complement: the top bit weighs negatively."""
        extents = [self.predicate.extent(operand) for operand in operands]
        signed = min(low for low, _ in extents) < 0
        top = max(1, *(abs(end).bit_length() for extent in extents for end in extent))
        limits.require("bits in a bitwise operation", top, EXPONENT)
        bits = [(f"(= (mod (div {{}} {1 << i}) 2) 1)", 1 << i) for i in range(top)]
        function = f"{name}{top}"
        if signed:
            bits.append(("(< {} 0)", -1 << top))
            function += "signed"
        parts = [
            f"(ite ({BITWISE[name]} {bit.format('a')} {bit.format('b')}) {numeral(weight)} 0)"
            for bit, weight in bits
        ]
        return self.fold(function, chain("+", parts), operands)

    def table(self, bits: int, cells: Sequence[Formula]) -> str:
        """A decision tree that tests the lowest bit of the row's number first."""
        limits.require("cells of a truth table", len(cells), TABLE_CELLS)

        def tree(rows: str, i: int) -> str:
            if len(set(rows)) == 1:
                return "true" if rows[0] == "1" else "false"
            return f"(ite b{i} {tree(rows[1::2], i + 1)} {tree(rows[::2], i + 1)})"

        self.spend(4 * len(cells))  # Points share most of the tree.
        body = tree(f"{bits:0{1 << len(cells)}b}"[::-1], 0)
        parameters = " ".join(f"(b{i} Bool)" for i in range(len(cells)))
        name = self.define(f"table{len(self.definitions)}", parameters, "Bool", body)
        return call(name, list(map(self.truth, cells)))

    def measure(self, name: str, width: int, cells: Sequence[Formula]) -> str:
        """The cells are reversed: the last are enumerated first, and so share the most work."""
        black = [self.truth(cell) for cell in reversed(cells)]
        if name == "euler":
            return f"(- {self.pieces(width, black, False)} {self.pieces(width, black, True)})"
        return self.pieces(width, black, name == "holes")

    def pieces(self, width: int, black: Sequence[str], holes: bool) -> str:
        """Remove each cell in turn, and join its neighbours. One that has none left ends a piece.

        Holes are pieces of white cells. These also join at corners, and at the edge to an outside
        that is never removed.
        """
        cells, height = len(black), len(black) // width
        self.spend(cells * min(width + 2, cells) ** 2 // 4)
        inside = [f"(not b{a})" if holes else f"b{a}" for a in range(cells)]
        joined: list[dict[int, str]] = [{} for _ in black]  # to later cells
        for a in range(cells):
            y, x = divmod(a, width)
            for dx, dy in (*EDGES, *CORNERS) if holes else EDGES:
                if 0 <= x + dx < width and y + dy < height:
                    b = a + dx + dy * width
                    joined[a][b] = f"(and {inside[a]} {inside[b]})"
            if holes and (x in (0, width - 1) or y in (0, height - 1)):
                joined[a][cells] = inside[a]
        lets, count = [], "0"
        for a, neighbours in enumerate(joined):
            bindings = [f"(j{a}-{b} {condition})" for b, condition in neighbours.items()]
            names = {b: f"j{a}-{b}" for b in sorted(neighbours)}
            lets.append(f"\n  (let ({' '.join([f'(n{a} {count})', *bindings])})")
            continues = chain("or", [*names.values()] or ["false"])
            count = f"(+ n{a} (ite (and {inside[a]} (not {continues})) 1 0))"
            for b, c in combinations(names, 2):
                through = f"(and {names[b]} {names[c]})"
                joined[b][c] = f"(or {joined[b][c]} {through})" if c in joined[b] else through
        parameters = " ".join(f"(b{a} Bool)" for a in range(cells))
        name = f"{'holes' if holes else 'components'}{width}x{height}"
        body = f"{''.join(lets)} {count}{')' * cells}"
        return call(self.define(name, parameters, "Int", body), black)
