"""From a syntax tree to one of the checker's formulas. Nothing in the text is ever executed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from certificates import limits
from certificates.errors import InputError, TooLarge
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Block
from symbolic.language import ambiguities
from symbolic.language.arithmetic import (
    Build,
    Number,
    calculate,
    divide,
    over_one_denominator,
    ratio,
    read_number,
)
from symbolic.language.building import names
from symbolic.language.cells import Cells
from symbolic.language.definitions import bound, library, usage
from symbolic.language.families import FAMILIES
from symbolic.language.functions import FUNCTIONS, Value, Workspace, whole
from symbolic.language.syntax import Definition, Node
from symbolic.language.tokens import TOO_DEEP, Fault

Result = TypeVar("Result")

ARITHMETIC = {"+": "add", "*": "mul", "//": "div", "%": "mod", "**": "pow"}
RELATIONS = {"==": "eq", "=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
CONNECTIVES = {name: name for name in ("xor", "xnor", "nand", "nor")} | {"->": "implies"}
OF_CELLS = ("sum", "any", "all", "xor", "parity", "majority")  # pointless on one cell
CALLS = limits.NESTING  # in progress at once
SIZE_TESTS = 200  # comparisons that are tested for a forgotten size, as each test is slow


class Family(list[Value]):
    """The cells x[1], x[2], ... for which the name x stands."""

    def __init__(self, stem: str, members: Sequence[str]) -> None:
        super().__init__(members)
        self.stem = stem


class Scope(NamedTuple):
    variables: dict[str, Value]
    generated: bool = False  # in a comprehension or a definition, where constants are simplified
    in_library: bool = False


class Expansion:
    """With `cautious`, text with two readings is an error; without, precedence alone decides."""

    def __init__(self, cells: Cells, constants: Mapping[str, Value], cautious: bool) -> None:
        self.cells, self.space, self.cautious = cells, Workspace(cells), cautious
        self.top = Scope(dict(constants))
        self.definitions: Mapping[str, Sequence[Definition]] = {}
        self.calls, self.size_tests = 0, 0
        # Signs of a forgotten size. They wait for the end, as x may prove to stand for x[0], ...
        self.suspicions: list[Fault] = []
        self.family_sizes: dict[str, int] = {}  # how many members each stem had when first used
        self.logic_on_counts: set[int] = set()  # the ids of nodes such as a & b on blocks
        self.voters: set[int | None] = set()  # in each voting rule; None if they have names

    def truth(self, node: Node) -> Formula:
        """The formula of a whole predicate or promise."""
        try:
            return self.test(node, self.top)
        except RecursionError:
            raise Fault(node.token, TOO_DEEP, TooLarge) from None

    def value(self, node: Node, scope: Scope) -> Value:
        try:
            self.space.spend(1)
            return HANDLERS[node.kind](self, node, scope)
        except InputError as error:
            raise Fault(node.token, str(error), type(error)) from None

    def wary(self, scope: Scope) -> bool:
        return self.cautious and not scope.in_library

    def builder(self, scope: Scope) -> Build:
        return self.space.simplified if scope.generated else self.space.build

    def test(self, node: Node, scope: Scope) -> Formula:
        """A value of which only the truth matters."""
        value = self.value(node, scope)
        try:
            formula = self.space.formula(value)
            if node.kind in ("+", "minus") and self.wary(scope):
                ambiguities.require_no_sign(self.space, node, formula)
        except InputError as error:
            raise Fault(node.token, str(error), type(error)) from None
        return formula

    def number(self, node: Node, value: Value) -> Number:
        if self.cautious and id(node) in self.logic_on_counts:
            raise ambiguities.counts_as_number(node)
        return self.space.number(value)

    def suspect(self, node: Node, scope: Scope, operand: Value, operation: str) -> None:
        """An operation that makes sense only on a block is applied to a name without a size."""
        if (
            self.wary(scope)
            and isinstance(operand, str)
            and ambiguities.unsized(self.cells, operand)
        ):
            cause = f"{operation} is applied to the single cell {operand}"
            self.suspicions.append(
                Fault(node.token, f"{cause}: {ambiguities.size_advice(operand)}")
            )

    # Names, numbers and lists

    def literal(self, node: Node, scope: Scope) -> Value:
        return read_number(node.token.text)

    def name(self, node: Node, scope: Scope) -> Value:
        text = node.token.text
        if text in scope.variables:
            return scope.variables[text]
        if text.lower() in ("true", "false"):
            return int(text.lower() == "true")
        if not text.isascii():
            require_plain_letters(text)
        if text not in self.cells.blocks:
            family = self.cells.family(text)
            self.family_sizes.setdefault(text, len(family))
            if family:
                self.space.spend(len(family))
                return Family(text, family)
        return self.named(text)

    def quoted(self, node: Node, scope: Scope) -> Value:
        block = Block(node.token.text[1:-1])
        return self.named(block.name)

    def named(self, name: str) -> Value:
        block = self.cells.blocks.get(name)
        return block if block and block.width else name

    def rule(self, node: Node, scope: Scope) -> Value:
        from symbolic.language.voting import read_rule

        rule, is_named = read_rule(node.token.text)
        self.space.spend(len(rule.retina))
        self.voters.add(None if is_named else rule.cells)
        if len(self.voters) > 1:
            raise InputError(
                "these rules do not list the same voters: give each voter a weight in each rule,"
                " 0 if need be, or name the voters in all, as in [3; Ann=2, Bo=1]"
            )
        self.cells.enlist(rule.retina)
        return rule.formula

    def listing(self, node: Node, scope: Scope) -> list[Value]:
        values: list[Value] = []
        for part in node.parts:
            if part.kind == "spread":
                values += self.space.items(self.value(part.parts[0], scope))
            elif part.kind != "keyword":
                values.append(self.value(part, scope))
        return values

    def index(self, node: Node, scope: Scope) -> Value:
        base, *indices = node.parts
        is_stem = base.kind == "name" and base.token.text not in scope.variables
        owner = self.named(base.token.text) if is_stem else self.value(base, scope)
        if isinstance(owner, Family) and not scope.in_library:
            owner = owner.stem  # Its first cell need not be x[0].
        places = [self.place(index, scope) for index in indices]
        if isinstance(owner, list):
            for place in places:
                owner = item_at(self.space.items(owner) if type(place) is slice else owner, place)
            return owner
        if not isinstance(owner, str | Block) or not places:
            raise InputError("expected a name or a list, and then an index in brackets")
        stem = owner if isinstance(owner, str) else owner.name
        numbers = [place for place in places if isinstance(place, int)]
        if len(numbers) == len(places):
            return self.cells.member(stem, numbers)
        sides = [owner.width, owner.size // owner.width] if isinstance(owner, Block) else []
        ranges = [indices_of(place, sides[i : i + 1]) for i, place in enumerate(places)]
        chosen = self.space.collect(product(*ranges), 4 * len(ranges))
        return [self.cells.member(stem, numbers) for numbers in chosen]

    def place(self, node: Node, scope: Scope) -> int | slice:
        if node.kind == "slice":
            ends = [None if p.kind == "absent" else whole(self.value(p, scope)) for p in node.parts]
            if ends[2] == 0:
                raise InputError("the step of a slice cannot be 0")
            return slice(*ends)
        index = self.value(node, scope)
        if not isinstance(index, int):
            raise InputError("an index is a constant, or a variable that `for` or a sweep sets")
        return index

    def comprehension(self, node: Node, scope: Scope) -> Value:
        inner = Scope(dict(scope.variables), True, scope.in_library)
        item, *clauses = node.parts
        return [self.value(item, inner) for _ in self.rounds(clauses, inner)]

    def rounds(self, clauses: list[Node], scope: Scope) -> Iterator[None]:
        """Set the clauses' variables in the scope, to each combination in turn."""
        if not clauses:
            yield
            return
        clause, *rest = clauses
        if clause.kind == "for":
            for item in self.space.items(self.value(clause.parts[1], scope)):
                self.assign(clause.parts[0], item, scope)
                yield from self.rounds(rest, scope)
            return
        holds = self.test(clause.parts[0], scope)
        if not isinstance(holds, int):
            cause = "a filter cannot depend on cells: move the test into the item, as in"
            raise Fault(clause.token, f"{cause} any(test and item for ...)")
        if holds:
            yield from self.rounds(rest, scope)

    def assign(self, target: Node, value: Value, scope: Scope) -> None:
        self.space.spend(1)
        if target.kind == "name":
            scope.variables[target.token.text] = value
            return
        if target.kind == "call":
            raise Fault(target.token, "write def before a function that the formula uses")
        if not isinstance(value, list) or len(value) != len(target.parts):
            raise Fault(target.token, f"expected a list of {len(target.parts)} for these names")
        for part, item in zip(target.parts, value, strict=True):
            self.assign(part, item, scope)

    # Arithmetic and comparisons

    def arithmetic(self, node: Node, scope: Scope) -> Value:
        values = [self.value(part, scope) for part in node.parts]
        if node.kind == "+" and all(isinstance(value, list) for value in values):
            return self.space.collect(item for value in values for item in self.space.items(value))
        operands = list(map(self.number, node.parts, values))
        build = self.builder(scope)
        if node.kind == "minus":
            return calculate(build, "mul", -1, *operands)
        if node.kind == "/":
            return divide(build, *operands)
        if node.kind in ("<<", ">>"):
            if self.wary(scope):
                ambiguities.require_no_implication(self.space, node, values)
            power = calculate(build, "pow", 2, operands[1])
            return calculate(build, "mul" if node.kind == "<<" else "div", operands[0], power)
        if node.kind in ("%", "//") and isinstance(operands[1], int) and operands[1] > 1:
            self.suspect(node, scope, operands[0], f"{node.kind} {operands[1]}")
        return calculate(build, ARITHMETIC[node.kind], *operands)

    def compare(self, node: Node, scope: Scope) -> Value:
        first, *relations = node.parts
        parts = [first, *(relation.parts[0] for relation in relations)]
        values = [self.value(part, scope) for part in parts]
        if self.wary(scope):
            ambiguities.require_bracketed_comparisons(self.space, node, values)
        sides = [
            value if isinstance(value, list) else self.number(part, value)
            for part, value in zip(parts, values, strict=True)
        ]
        build, tests = self.builder(scope), []
        for relation, left, right in zip(relations, sides, sides[1:], strict=False):
            symbol = relation.token.text
            if symbol in RELATIONS:
                tests.append([self.related(build, RELATIONS[symbol], left, right)])
                continue
            is_single = relation.parts[0].bracketed and not isinstance(right, list)
            items = [right] if is_single else self.space.items(right)
            name = "eq" if symbol == "in" else "ne"
            tests.append([self.related(build, name, left, item) for item in items])
        links = [
            build("or" if relation.token.text == "in" else "and", *each)
            for relation, each in zip(relations, tests, strict=True)
        ]
        chain = links[0] if len(links) == 1 else build("and", *links)
        if self.wary(scope) and isinstance(chain, tuple):
            self.suspect_sizes(node, scope, chain, [test for each in tests for test in each])
        return chain

    def related(self, build: Build, name: str, left: Value, right: Value) -> Formula:
        """Two lists are equal if they are so item by item."""
        if isinstance(left, list) and isinstance(right, list) and name in ("eq", "ne"):
            if len(left) != len(right):
                raise InputError(
                    f"expected lists of one length, found {len(left)} and {len(right)}"
                )
            tests = [self.related(build, name, a, b) for a, b in zip(left, right, strict=True)]
            return self.space.simplified("and" if name == "eq" else "or", *tests)
        numbers = self.space.number(left), self.space.number(right)
        return self.space.formula(calculate(build, name, *numbers))

    def suspect_sizes(self, node: Node, scope: Scope, chain: Formula, tests: list[Formula]) -> None:
        """A test of one name must not be constant; of several, only the whole chain must not."""
        self.size_tests += len(tests)
        if self.size_tests > SIZE_TESTS:
            return
        doubtful = [test for test in tests if self.has_one_name(test)]
        if not scope.variables and not doubtful:  # With a parameter, some cases may be trivial.
            doubtful = [chain]
        for test in doubtful:
            if cause := ambiguities.forgotten_size(self.space, test):
                self.suspicions.append(Fault(node.token, cause))

    def has_one_name(self, test: Formula) -> bool:
        if not isinstance(test, tuple):
            return False
        return self.space.shape(test).parts <= ambiguities.SMALL_FORMULA and len(names(test)) == 1

    # Logic

    def junction(self, node: Node, scope: Scope) -> Value:
        """and, or. In generated code a constant that decides ends it, as in `i > 0 and x[i-1]`."""
        if self.wary(scope):
            ambiguities.require_clear_order(node)
        operands = []
        for part in node.parts:
            operand = self.test(part, scope)
            if (
                scope.generated
                and isinstance(operand, int)
                and bool(operand) == (node.kind == "or")
            ):
                return int(bool(operand))
            operands.append(operand)
        return self.builder(scope)(node.kind, *operands)

    def connective(self, node: Node, scope: Scope) -> Value:
        if self.wary(scope):
            if node.kind == "->":
                ambiguities.require_no_inequality(node)
            else:
                ambiguities.require_clear_order(node)
        operands = [self.test(part, scope) for part in node.parts]
        if node.kind == "<->":
            return self.builder(scope)("eq", *map(self.space.truth, operands))
        if node.kind == "not":
            return self.builder(scope)("not", *operands)
        return self.space.connective(CONNECTIVES[node.kind], *operands)

    def complement(self, node: Node, scope: Scope) -> Value:
        value = self.value(node.parts[0], scope)
        formula = self.space.formula(value)
        is_logic = self.space.is_truth(formula) or self.space.is_count(value)
        if node.token.text == "~" and not (is_logic or ambiguities.is_tally(self.space, value)):
            raise InputError("~ negates a truth value, found a number; write not or -")
        if node.token.text == "~" and self.space.is_count(value):
            self.logic_on_counts.add(id(node))
        return self.builder(scope)("not", formula)

    def bits(self, node: Node, scope: Scope) -> Value:
        """& | ^ are logic on truth values and blocks, and act on the bits of other numbers."""
        values = [self.value(part, scope) for part in node.parts]
        space, word = self.space, ambiguities.WORDS[node.kind]
        if node.kind == "^":
            self.require_no_power(node, scope, values)
        if self.wary(scope):
            ambiguities.require_no_logical_sum(space, node, values)
        if all(ambiguities.is_logical(space, value) for value in values):
            inherited = any(id(part) in self.logic_on_counts for part in node.parts)
            if inherited or any(map(space.is_count, values)):
                self.logic_on_counts.add(id(node))
            return space.connective(word, *map(space.formula, values))
        name = word if word == "xor" else f"bit{word}"
        operands = [
            space.formula(self.number(*pair)) for pair in zip(node.parts, values, strict=True)
        ]
        if scope.generated and all(map(space.is_truth, operands)):
            name = word
        return self.builder(scope)(name, *operands)

    def require_no_power(self, node: Node, scope: Scope, operands: list[Value]) -> None:
        if self.wary(scope):
            ambiguities.require_no_power(node, operands)

    def conditional(self, node: Node, scope: Scope) -> Value:
        """A branch that a constant test rules out is not expanded, so that recursion can end."""
        tests, values, last = [], [], node.parts[-1]
        for place in range(0, len(node.parts) - 1, 2):
            test = self.test(node.parts[place], scope)
            if not isinstance(test, int):
                tests.append(test)
                values.append(self.value(node.parts[place + 1], scope))
            elif test:
                last = node.parts[place + 1]
                break
        values.append(self.value(last, scope))
        if not tests:
            return values[0]
        numbers = [self.space.number(value) for value in values]
        (*results, otherwise), denominator = over_one_denominator(self.space.build, numbers)
        branches = list(zip(tests, results, strict=True))
        return ratio(self.space.conditional(branches, otherwise), denominator)

    # Functions

    def let(self, node: Node, scope: Scope) -> Value:
        target, value, rest = node.parts
        inner = scope._replace(variables=dict(scope.variables))
        self.assign(target, self.value(value, scope), inner)
        return self.value(rest, inner)

    def assertion(self, node: Node, scope: Scope) -> Value:
        test, message, rest = node.parts
        if not whole(self.value(test, scope)):
            raise InputError(message.token.text[1:-1] if message.kind == "quoted" else "this fails")
        return self.value(rest, scope)

    def call(self, node: Node, scope: Scope) -> Value:
        name = node.token.text
        if isinstance(passed := scope.variables.get(name), str):  # A function as an argument.
            name, scope_of_name = passed, self.top
        else:
            scope_of_name = scope
        arguments = self.listing(node, scope)
        keywords = {
            part.token.text: self.value(part.parts[0], scope)
            for part in node.parts
            if part.kind == "keyword"
        }
        if name in self.definitions and not scope_of_name.in_library:
            return self.defined(self.definitions[name], arguments, keywords, in_library=False)
        word = name.lower()
        takes_cells = word in OF_CELLS
        if takes_cells and len(arguments) == 1 and not scope.generated:
            self.suspect(node, scope, arguments[0], name)
        if word in FUNCTIONS:
            return applied(word, FUNCTIONS[word], [self.space, *arguments], keywords)
        sizes = [*arguments, *keywords.values()]
        if word in FAMILIES and not (takes_cells and self.are_cells(sizes)):
            return self.family(word, arguments, keywords)
        if word not in library():
            raise unknown_function(name, self.definitions)
        try:
            return self.defined(library()[word], arguments, keywords, in_library=True)
        except Fault as fault:  # Its place is in the library; show the call instead.
            raise fault.kind(fault.cause) from None

    def are_cells(self, arguments: list[Value]) -> bool:
        """majority(a, b, c) rather than majority(9)."""
        return len(arguments) > 1 or any(not isinstance(value, int) for value in arguments)

    def family(self, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        predicate = applied(name, FAMILIES[name], arguments, keywords)
        self.space.spend(len(predicate.axes))
        for block in predicate.retina:
            self.cells.declare(block)
        return predicate.formula

    def defined(
        self,
        definitions: Sequence[Definition],
        arguments: list[Value],
        keywords: dict[str, Value],
        in_library: bool,
    ) -> Value:
        """The body of the first definition that fits the arguments."""
        for definition in definitions:
            if (values := bound(definition, arguments, keywords)) is not None:
                break
        else:
            raise InputError(usage(definitions))
        self.space.spend(4)
        self.calls += 1
        if self.calls > CALLS:
            raise TooLarge(f"calls nest past the limit of {CALLS}: does the recursion end?")
        variables = values if in_library else self.top.variables | values
        result = self.value(definition.body, Scope(variables, True, in_library))
        self.calls -= 1
        return result


HANDLERS: dict[str, Callable[[Expansion, Node, Scope], Value]] = {
    "number": Expansion.literal,
    "name": Expansion.name,
    "quoted": Expansion.quoted,
    "rule": Expansion.rule,
    "list": Expansion.listing,
    "index": Expansion.index,
    "comprehension": Expansion.comprehension,
    "compare": Expansion.compare,
    "~": Expansion.complement,
    "if": Expansion.conditional,
    "let": Expansion.let,
    "assert": Expansion.assertion,
    "call": Expansion.call,
    **dict.fromkeys((*ARITHMETIC, "minus", "/", "<<", ">>"), Expansion.arithmetic),
    **dict.fromkeys(("and", "or"), Expansion.junction),
    **dict.fromkeys((*CONNECTIVES, "<->", "not"), Expansion.connective),
    **dict.fromkeys("&|^", Expansion.bits),
}


def require_plain_letters(name: str) -> None:
    if re.search("[⁰¹²³⁴-⁹]", name):
        raise InputError(f"found a raised digit in {name[:30]!r}; write a power as x**2")
    if re.search("[ĀĒĪŌŪȲ]|^[āēīōūȳ]$", name):
        raise InputError(f"found a bar in {name[:30]!r}; write A' for not, or quote the name")


def item_at(items: Value, place: int | slice) -> Value:
    if not isinstance(items, list):
        raise InputError("found more indices than the list has levels")
    if isinstance(place, int) and not -len(items) <= place < len(items):
        raise InputError(f"a list of {len(items)} has no item {place}")
    item: Value = items[place]
    return item


def indices_of(place: int | slice, side: list[int]) -> range:
    """The indices in x[2:5]. Only a grid has a side, and so an end that may be left out."""
    if isinstance(place, int):
        return range(place, place + 1)
    if side:
        return range(side[0])[place]
    if place.stop is None:
        raise InputError("a slice of cells needs its end, as in x[0:8]")
    indices = range(place.start or 0, place.stop, place.step or 1)
    if indices.start > indices.stop and indices.step > 0:
        raise InputError("a slice runs upwards and leaves out its end: x[0:4] is x[0] to x[3]")
    limits.require("an index", max(abs(indices.start), abs(indices.stop)), limits.AXES)
    return indices


def applied(
    name: str,
    function: Callable[..., Result],
    arguments: Sequence[object],
    keywords: dict[str, Value],
) -> Result:
    try:
        return function(*arguments, **keywords)
    except TypeError:
        from inspect import signature

        try:
            signature(function).bind(*arguments, **keywords)
        except TypeError:
            wanted = [p for p in signature(function).parameters if p != "space"]
            raise InputError(f"expected {name}({', '.join(wanted)})") from None
        raise


def unknown_function(name: str, own: Mapping[str, object]) -> InputError:
    from difflib import get_close_matches

    known = sorted({*own, *FAMILIES, *FUNCTIONS, *library()})
    close = get_close_matches(name[:30].lower(), known, 1)
    advice = f"did you mean {close[0]}?" if close else f"known: {', '.join(known)}"
    return InputError(f"unknown function {name[:30]!r}; {advice}")
