"""Formulas as SMT-LIB terms in the counts t0, t1, ... A user's names never enter a term."""

from collections.abc import Sequence
from functools import reduce

from certificates import limits
from certificates.formula import Formula
from certificates.picture import MEASURES
from certificates.predicate import Predicate
from proofs.exports.text import numeral

PARTS = 2**16
EXPONENT = 2**10
TABLE_CELLS = 16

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
    return call(name, operands) if operands[1:] else operands[0]


class Terms:
    """Spells formulas, and collects the functions that they use and the work of evaluating them at one point."""

    def __init__(self, predicate: Predicate) -> None:
        self.predicate = predicate
        self.place = {name: i for i, name in enumerate(predicate.axes)}
        self.definitions: dict[str, str] = {}
        self.logic = "QF_NIA"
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
                grid = self.grid(width, len(cells))
                self.spend(10 * len(cells))
                return f"(connected{grid} {self.figure(width, cells)})"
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
            case ("add" | "mul" | "abs", *_):
                parts = list(map(self.number, operands))
                return call(name, parts) if name == "abs" else chain("+" if name == "add" else "*", parts)
            case ("if", test, then, otherwise):
                return call("ite", [self.truth(test), self.number(then), self.number(otherwise)])
            case ("pow", _, exponent):
                most = self.predicate.extent(exponent)[1]
                limits.require("an exponent", most, EXPONENT)
                factors = ["a" if isinstance(exponent, int) else f"(ite (> b {i}) a 1)" for i in range(most)]
                return self.fold(
                    f"power{most}{'' if isinstance(exponent, int) else 'at-most'}",
                    chain("*", factors or ["1"]),
                    operands,
                )
        return f"(ite {self.truth(formula)} 1 0)"

    def bitwise(self, name: str, operands: Sequence[Formula]) -> str:
        """Bit by bit, in two's complement: the top bit weighs negatively."""
        extents = [self.predicate.extent(operand) for operand in operands]
        signed = min(low for low, _ in extents) < 0
        top = max(1, *(abs(end).bit_length() for extent in extents for end in extent))
        limits.require("bits in a bitwise operation", top, EXPONENT)
        bits = [(f"(= (mod (div {{}} {1 << i}) 2) 1)", 1 << i) for i in range(top)] + [("(< {} 0)", -1 << top)] * signed
        parts = [f"(ite ({BITWISE[name]} {bit.format('a')} {bit.format('b')}) {numeral(w)} 0)" for bit, w in bits]
        return self.fold(f"{name}{top}{'signed' * signed}", chain("+", parts), operands)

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

    def figure(self, width: int, cells: Sequence[Formula]) -> str:
        """A bit vector, row by row from the lowest bit, with a white bit after each row to keep rows apart."""
        bits = [f"(ite {self.truth(cell)} #b1 #b0)" for cell in cells]
        spaced = [bit for start in range(0, len(bits), width) for bit in (*bits[start : start + width], "#b0")]
        return reduce(lambda low, high: f"(concat {high} {low})", spaced)

    def measure(self, name: str, width: int, cells: Sequence[Formula]) -> str:
        grid = self.grid(width, len(cells))
        self.spend(8 * len(cells) ** 2 * (1 + (name == "euler")))
        return f"({name}{grid} {self.figure(width, cells)})"

    def grid(self, width: int, cells: int) -> str:
        """Define a grid's measures by flood fills, and return the ending of their names."""
        self.logic, height = "ALL", cells // width
        grid, bits = f"{width}x{height}", cells + height
        sort, one, row, zero = f"(_ BitVec {bits})", f"(_ bv1 {bits})", f"(_ bv{width + 1} {bits})", f"(_ bv0 {bits})"
        limits.require("cells of a grid", cells, EXPONENT)

        def mask(inner: bool) -> str:
            on = [[inner or x in (0, width - 1) or y in (0, height - 1) for x in range(width)] for y in range(height)]
            return "#b" + "".join("0" + "".join("01"[cell] for cell in line) for line in on)

        x, both = f"(x {sort})", f"(x {sort}) (region {sort})"
        self.define(f"first{grid}", x, sort, "(bvand x (bvneg x))")
        self.define(f"across{grid}", x, sort, f"(bvor x (bvor (bvshl x {one}) (bvlshr x {one})))")
        self.define(f"along{grid}", x, sort, f"(bvor x (bvor (bvshl x {row}) (bvlshr x {row})))")
        steps = {"black": f"(bvor (across{grid} x) (along{grid} x))", "white": f"(along{grid} (across{grid} x))"}
        for colour, step in steps.items():
            grow = self.define(f"grow-{colour}{grid}", both, sort, f"(bvand region {step})")
            flood = self.define(f"flood-{colour}{grid}", both, sort, f"({grow} " * cells + "x" + " region)" * cells)
            peel = self.define(f"peel-{colour}{grid}", x, sort, f"(bvxor x ({flood} (first{grid} x) x))")
            most = (cells + 1) // 2
            left = "".join(f"(let ((x{i + 1} ({peel} x{i}))) " for i in range(most - 1))
            count = chain("+", [f"(ite (= x{i} {zero}) 0 1)" for i in range(most)])
            self.define(f"pieces-{colour}{grid}", f"(x0 {sort})", "Int", left + count + ")" * (most - 1))
        enclosed = f"(bvxor white (flood-white{grid} (bvand white {mask(False)}) white))"
        holes = f"(let ((white (bvxor x {mask(True)}))) (pieces-white{grid} {enclosed}))"
        self.define(f"connected{grid}", x, "Bool", f"(= (peel-black{grid} x) {zero})")
        self.define(f"components{grid}", x, "Int", f"(pieces-black{grid} x)")
        self.define(f"holes{grid}", x, "Int", holes)
        self.define(f"euler{grid}", x, "Int", f"(- (components{grid} x) (holes{grid} x))")
        return grid
