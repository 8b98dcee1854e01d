"""Formulas and families in which the parameters stay names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from certificates.errors import InputError
from certificates.meaning.formula import Formula, names_in, substitute
from certificates.meaning.predicate import Block, Predicate
from certificates.theorem.families import Copies, Family, Sized
from symbolic.language import ambiguities
from symbolic.language.cells import Cells
from symbolic.language.expansion import Expansion, Scope
from symbolic.language.expressions import expression_of
from symbolic.language.formulas import conjunction, is_premature
from symbolic.language.functions import FUNCTIONS, Value, Workspace
from symbolic.language.juxtaposition import with_products
from symbolic.language.tokens import Fault, Token, placed, tokenize
from symbolic.language.trees import Definition, Node

SEVERAL = 2  # It stands in for a size that is a formula, so that the name counts as a block.
JOINED = "#copies"  # the value of a join over a number of copies that is a formula
WHOLE = "[:]"  # after the name of a list of cells that is taken as one block
# Functions of the number of black cells in a list, and their names for a block.
SYMMETRIC = {"xor": "parity"} | {word: word for word in ("sum", "parity", "majority", "any", "all")}
JOINS = {"all": "all", "any": "any", "xor": "xor", "parity": "xor"}


@dataclass(frozen=True)
class Context:
    """What names mean. A parameter's value is an integer, or its own name."""

    variables: Mapping[str, Value]
    definitions: Mapping[str, Sequence[Definition]]
    tables: Mapping[str, int]  # the cells of each parameter that ranges over predicates

    @property
    def parameters(self) -> set[str]:
        return {name for name, value in self.variables.items() if value == name}


class ParametricSpace(Workspace):
    def __init__(self, cells: Cells, parameters: set[str], sizes: Mapping[str, Formula]) -> None:
        super().__init__(cells)
        self.parameters, self.size_formulas = parameters, sizes

    def is_truth(self, formula: Formula) -> bool:
        return not self.is_parameter(formula) and super().is_truth(formula)

    def is_count(self, value: Value) -> bool:
        return not self.is_parameter(value) and super().is_count(value)

    def is_parameter(self, value: Value) -> bool:
        return isinstance(value, str) and value in self.parameters

    def size(self, value: Value) -> int:
        if isinstance(value, str) and not isinstance(self.size_formula(value), int):
            raise InputError(f"the size of {value} is no constant")
        return super().size(value)

    def size_formula(self, name: str) -> Formula:
        return self.size_formulas.get(name.partition("[")[0], 1)

    def build(self, name: str, *operands: Formula) -> Formula:
        """The bits under a constant mask are spelled as remainders, which the rules can read."""
        match name, *operands:
            case "bitand", (str() | tuple()) as value, int(mask) if mask > 0:
                weights = [2**i for i in range(mask.bit_length()) if mask >> i & 1]
                shifted = (value if one == 1 else ("div", value, one) for one in weights)
                bits = (("mod", one, 2) for one in shifted)
                return self.simplified("add", *map(partial(self.simplified, "mul"), weights, bits))
        return super().build(name, *operands)

    def alone(self, formula: tuple[Formula, ...]) -> Predicate:
        """Whether a divisor with names in it can be zero is left to the checker."""
        return Predicate((), 0) if names_in(formula) else super().alone(formula)


class Parametric(Expansion):
    """An expansion of text that has parameters in it, and blocks whose sizes are formulas."""

    space: ParametricSpace

    def __init__(self, context: Context, sizes: Mapping[str, Formula]) -> None:
        blocks = {
            name: Block(name, size if isinstance(size, int) and size > 0 else SEVERAL)
            for name, size in sizes.items()
        }
        super().__init__(Cells(blocks), context.variables, cautious=False)
        self.space = ParametricSpace(self.cells, context.parameters, sizes)
        self.context, self.definitions = context, context.definitions

    def are_cells(self, arguments: list[Value]) -> bool:
        """In majority(n), a parameter is a size, as a number would be."""
        is_size = len(arguments) == 1 and self.space.is_parameter(arguments[0])
        return not is_size and super().are_cells(arguments)

    def require_no_power(self, node: Node, scope: Scope, operands: list[Value]) -> None:
        """Claims, ranges and sizes have no other reader that would refuse n^2."""
        if not scope.in_library:
            numbers = [SEVERAL if self.space.is_parameter(one) else one for one in operands]
            ambiguities.require_no_power(node, numbers)

    def read(self, text: str) -> Value:
        with placed(text):
            known = {*self.cells.blocks, *self.context.variables}
            tokens = with_products(tokenize(text), known)
            self.space.allow(len(tokens))
            return self.value(expression_of(tokens), self.top)


class FamilyExpansion(Parametric):
    def __init__(self, context: Context, sizes: Mapping[str, Formula]) -> None:
        super().__init__(context, sizes)
        self.copies: Copies | None = None
        self.in_one_copy: Formula = 0
        self.wholes: dict[str, Formula] = {}  # the length of each list that is taken as a block

    def value(self, node: Node, scope: Scope) -> Value:
        word = node.token.text
        is_table = word in self.context.tables and scope.variables.get(word) == word
        if is_table and node.kind in ("name", "call"):
            return self.table(node, scope)
        if self.copies and node.kind == "index" and self.is_index(node.parts[1:], scope):
            return self.in_each_copy(node.parts[0], scope)
        is_builtin = node.kind == "call" and word not in self.definitions
        if is_builtin and word in SYMMETRIC and (block := self.as_block(node, scope)):
            call = Node("call", node.token._replace(text=SYMMETRIC[word]), (Node("name", block),))
            return self.value(call, scope._replace(variables={block.text: block.text}))
        if is_builtin and word in JOINS and (count := self.count(node, scope)) is not None:
            return self.joined(node, scope, count)
        if is_builtin and word in ("size", "len", "all", "parity"):
            arguments = self.listing(node, scope)
            operands = arguments if word == "len" else self.space.operands(arguments)
            if (formula := self.of_blocks(word, operands)) is not None:
                return formula
        return super().value(node, scope)

    def table(self, node: Node, scope: Scope) -> Formula:
        """The predicate f is on cells f[0], f[1], ... of its own, unless it is called on others."""
        name = node.token.text
        cells = self.context.tables[name]
        operands = self.space.operands(self.listing(node, scope))
        if node.kind == "name":
            operands = [f"{name}[{i}]" for i in range(cells)]
        if len(operands) != cells:
            raise Fault(node.token, f"{name} takes {cells} cells, found {len(operands)}")
        return ("table", name, *map(self.space.formula, operands))

    def of_blocks(self, word: str, operands: Sequence[Value]) -> Formula | None:
        """The functions that need sizes. None if every size is a constant."""
        space = self.space
        sizes = [space.size_formula(one) if isinstance(one, str) else 1 for one in operands]
        if all(isinstance(size, int) for size in sizes):
            return None
        formulas = [space.formula(operand) for operand in operands]
        if word == "parity":
            return space.build("eq", space.build("mod", space.build("add", *formulas), 2), 1)
        if word == "all":
            pairs = zip(formulas, sizes, strict=True)
            tests = (one if size == 1 else space.build("eq", one, size) for one, size in pairs)
            return space.simplified("and", *tests)
        return space.simplified("add", *sizes)

    def as_block(self, call: Node, scope: Scope) -> Token | None:
        """The cells x[:n], or x[i] for i in range(n), as one block of n cells."""
        match call.parts:
            case [Node("index", _, (Node("name", stem), Node("slice", _, (start, stop, step))))]:
                is_whole = step.kind == "absent" != stop.kind
                is_whole &= start.kind == "absent" or self.value(start, scope) == 0
                size = self.space.formula(self.value(stop, scope)) if is_whole else 0
            case [Node("comprehension", _, (Node("index", _, (Node("name", stem), index)), loop))]:
                target, pool = loop.parts
                is_whole = index.kind == "name" and index.token.text == target.token.text
                is_whole &= len(pool.parts) == 1 and call.token.text not in JOINS
                size = (self.count(call, scope) or 0) if is_whole else 0
            case _:
                return None
        if not names_in(size) or stem.text in scope.variables:
            return None
        name = stem.text + WHOLE
        if stem.text in self.cells.blocks or self.wholes.setdefault(stem.text, size) != size:
            raise InputError(f"the cells {stem.text} are not taken all together")
        self.space.size_formulas = {**self.space.size_formulas, stem.text: size}
        self.cells.blocks[name], self.cells.sizes[name] = Block(name, SEVERAL), SEVERAL
        return stem._replace(text=name)

    def in_each_copy(self, base: Node, scope: Scope) -> str:
        """The block base[i]. A variable may stand for the name."""
        is_stem = base.kind == "name" and base.token.text not in scope.variables
        stem = base.token.text if is_stem else self.value(base, scope)
        if not isinstance(stem, str) or not stem.isidentifier() or self.space.is_parameter(stem):
            raise InputError("the index of the copies follows a plain name")
        name = f"{stem}[#]"
        self.cells.declare(Block(name, self.cells.sizes.get(stem, 1)))
        return name

    def is_index(self, indices: Sequence[Node], scope: Scope) -> bool:
        kinds = [index.kind for index in indices]
        return kinds == ["name"] and scope.variables.get(indices[0].token.text) == JOINED

    def count(self, node: Node, scope: Scope) -> Formula | None:
        """The number of items in `f(ITEM for i in range(...))`, if it depends on a parameter."""
        match node.parts:
            case [Node("comprehension", _, (_, Node("for", _, (Node("name"), pool))))]:
                if (pool.kind, pool.token.text) != ("call", "range") or len(pool.parts) > 2:
                    return None
                *start, stop = map(self.space.formula, self.listing(pool, scope))
                count = self.space.simplified("add", stop, *(("mul", -1, one) for one in start))
                return count if names_in(count) else None
        return None

    def joined(self, node: Node, scope: Scope, count: Formula) -> Formula:
        if self.copies:
            raise InputError("a family has one join over a number of copies that varies")
        word = node.token.text
        item, clause = node.parts[0].parts
        index = clause.parts[0].token.text
        self.copies = Copies(JOINS[word], index, count)
        value = self.value(item, Scope(scope.variables | {index: JOINED}, generated=True))
        if word == "parity" and self.space.is_count(value):
            value = self.space.build("mod", self.space.formula(value), 2)
        if word == "all":
            value = self.of_blocks(word, [value]) or FUNCTIONS[word](self.space, value)
        self.in_one_copy = self.space.formula(value)
        return JOINED


def formula_in_parameters(text: str, context: Context) -> Formula:
    expansion = Parametric(context, {})
    formula = expansion.space.formula(expansion.read(text))
    if strangers := names_in(formula) - context.parameters:
        raise InputError(f"{min(strangers)} is no parameter")
    return formula


def family_of(text: str, sizes: Mapping[str, Formula], given: str, context: Context) -> Family:
    """Raises InputError if the text cannot be written out while the parameters are unknown."""
    if not sizes and not given and (named := named_family(text, context)):
        return named
    expansion = FamilyExpansion(context, sizes)
    formula = expansion.space.formula(expansion.read(text))
    if given:
        expansion.space.promises.append(expansion.space.formula(expansion.read(given)))
    promise = conjunction(expansion)
    if is_premature(expansion):
        raise InputError("a list of cells is used before its cells")
    if expansion.copies:
        return family_of_copies(expansion, expansion.copies, formula, promise)
    used = (names_in(formula) | names_in(promise)) - context.parameters
    if not used.isdisjoint(expansion.wholes):
        raise InputError("a list whose length varies is also named alone")
    if any(name.startswith("#") for name in used):
        raise InputError("a measure cannot stand inside a predicate")
    blocks = expansion.cells.retina(used)
    if any(block.width for block in blocks):
        raise InputError("a grid is written out for each size")
    stems = [block.name.partition("[")[0] for block in blocks]
    if any(stems.count(stem) > 1 for stem in expansion.wholes):
        raise InputError("a list whose length varies is used whole, and also in part")
    renamed = {stem + WHOLE: stem for stem in expansion.wholes}
    retina = tuple(
        Sized(
            renamed.get(block.name, block.name), expansion.space.size_formulas.get(stem, block.size)
        )
        for block, stem in zip(blocks, stems, strict=True)
    )
    return Family(retina, substitute(formula, renamed), substitute(promise, renamed))


def family_of_copies(
    expansion: FamilyExpansion, copies: Copies, formula: Formula, promise: Formula
) -> Family:
    single = expansion.in_one_copy
    if formula == ("not", JOINED) and copies.join != "xor":
        copies = replace(copies, join="any" if copies.join == "all" else "all")
        formula, single = JOINED, ("not", single)
    indexed = sorted(names_in(single) - expansion.context.parameters)
    if formula != JOINED or promise != 1 or not all(name.endswith("[#]") for name in indexed):
        raise InputError("a family of copies is one all, any or xor over blocks with one index")
    stems = {name: name.removesuffix("[#]") for name in indexed}
    if not expansion.family_sizes.keys().isdisjoint(expansion.cells.members):
        raise InputError("a copy's test reads the list of all the copies")
    retina = tuple(Sized(stem, expansion.space.size_formula(stem)) for stem in stems.values())
    return Family(retina, substitute(single, stems), copies=copies)


def on_blocks(blocks: str, size: Formula, formula: Formula) -> Family:
    return Family(tuple(Sized(name, size) for name in blocks), formula)


def in_copies(join: str, count: Formula, single: Family) -> Family:
    return replace(single, copies=Copies(join, "i", count))


# The library's predicates that have a form for all sizes.
NAMED: dict[tuple[str, int], Callable[..., Family]] = {
    ("parity", 1): lambda n: on_blocks("t", n, ("eq", ("mod", "t", 2), 1)),
    ("majority", 1): lambda n: on_blocks("t", n, ("gt", ("mul", 2, "t"), n)),
    ("two_majorities", 1): lambda n: on_blocks(
        "abc", n, ("and", ("gt", "a", "c"), ("gt", "b", "c"))
    ),
    ("one_in_a_box", 2): lambda m, n: in_copies("all", m, on_blocks("t", n, ("gt", "t", 0))),
    ("and_or", 2): lambda m, n: in_copies("all", m, on_blocks("t", n, ("gt", "t", 0))),
    ("tribes", 2): lambda m, n: in_copies("any", m, on_blocks("t", n, ("eq", "t", n))),
    ("inner_product", 1): lambda n: in_copies("xor", n, on_blocks("xy", 1, ("and", "x", "y"))),
    ("equality", 1): lambda n: in_copies("all", n, on_blocks("xy", 1, ("eq", "x", "y"))),
    ("disjointness", 1): lambda n: in_copies(
        "all", n, on_blocks("xy", 1, ("not", ("and", "x", "y")))
    ),
}


def named_family(text: str, context: Context) -> Family | None:
    with placed(text):
        node = expression_of(with_products(tokenize(text), context.variables))
        key = node.token.text, len(node.parts)
        if node.kind != "call" or key not in NAMED or node.token.text in context.definitions:
            return None
        if any(part.kind in ("comprehension", "index", "keyword", "spread") for part in node.parts):
            return None
        expansion = Parametric(context, {})
        sizes = [*map(expansion.space.formula, expansion.listing(node, expansion.top))]
    are_sizes = all(names_in(size) <= context.parameters - context.tables.keys() for size in sizes)
    return NAMED[key](*sizes) if are_sizes else None
