"""Arithmetic, comparisons and logic."""

from certificates.errors import InputError
from certificates.meaning.formula import Formula, names_in
from symbolic.language import ambiguities
from symbolic.language.arithmetic import Build, calculate, divide, over_one_denominator, ratio
from symbolic.language.expansion.walk import Handler, Scope, Walk
from symbolic.language.functions import Value
from symbolic.language.tokens import Fault
from symbolic.language.trees import Node, sides_of

ARITHMETIC = {"+": "add", "*": "mul", "//": "div", "%": "mod", "**": "pow"}
RELATIONS = {"==": "eq", "=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
CONNECTIVES = {name: name for name in ("xor", "xnor", "nand", "nor")} | {"->": "implies"}
SIZE_TESTS = 200  # comparisons that are tested for a forgotten size, as each test is slow


def arithmetic(walk: Walk, node: Node, scope: Scope) -> Value:
    values = [walk.value(part, scope) for part in node.parts]
    if node.kind == "+" and all(isinstance(value, list) for value in values):
        return walk.space.collect(item for value in values for item in walk.space.items(value))
    operands = list(map(walk.number, node.parts, values))
    build = walk.builder(scope)
    if node.kind == "minus":
        return calculate(build, "mul", -1, *operands)
    if node.kind == "/":
        return divide(build, *operands)
    if node.kind in ("<<", ">>"):
        if walk.wary(scope):
            ambiguities.require_no_implication(walk.space, node, values)
        power = calculate(build, "pow", 2, operands[1])
        return calculate(build, "mul" if node.kind == "<<" else "div", operands[0], power)
    if node.kind in ("%", "//") and isinstance(operands[1], int) and operands[1] > 1:
        walk.suspect(node, scope, operands[0], f"{node.kind} {operands[1]}")
    return calculate(build, ARITHMETIC[node.kind], *operands)


def compare(walk: Walk, node: Node, scope: Scope) -> Value:
    parts, relations = sides_of(node), node.parts[1:]
    values = [walk.value(part, scope) for part in parts]
    if walk.wary(scope):
        ambiguities.require_bracketed_comparisons(walk.space, node, values)
    sides = [
        value if isinstance(value, list) else walk.number(part, value)
        for part, value in zip(parts, values, strict=True)
    ]
    build, tests = walk.builder(scope), []
    for relation, left, right in zip(relations, sides, sides[1:], strict=False):
        symbol = relation.token.text
        if symbol in RELATIONS:
            tests.append([related(walk, build, RELATIONS[symbol], left, right)])
            continue
        is_single = relation.parts[0].bracketed and not isinstance(right, list)
        items = [right] if is_single else walk.space.items(right)
        name = "eq" if symbol == "in" else "ne"
        tests.append([related(walk, build, name, left, item) for item in items])
    links = [
        build("or" if relation.token.text == "in" else "and", *each)
        for relation, each in zip(relations, tests, strict=True)
    ]
    chain = links[0] if len(links) == 1 else build("and", *links)
    if walk.wary(scope) and isinstance(chain, tuple):
        suspect_sizes(walk, node, scope, chain, [test for each in tests for test in each])
    return chain


def related(walk: Walk, build: Build, name: str, left: Value, right: Value) -> Formula:
    """Two lists are equal if they are so item by item."""
    if isinstance(left, list) and isinstance(right, list) and name in ("eq", "ne"):
        if len(left) != len(right):
            raise InputError(f"expected lists of one length, found {len(left)} and {len(right)}")
        walk.space.spend(2 * len(left))
        tests = [related(walk, build, name, a, b) for a, b in zip(left, right, strict=True)]
        return walk.space.simplified("and" if name == "eq" else "or", *tests)
    numbers = walk.space.number(left), walk.space.number(right)
    return walk.space.formula(calculate(build, name, *numbers))


def suspect_sizes(
    walk: Walk, node: Node, scope: Scope, chain: Formula, tests: list[Formula]
) -> None:
    """A test of one name must not be constant; of several, only the whole chain must not."""
    walk.size_tests += len(tests)
    if walk.size_tests > SIZE_TESTS:
        return
    doubtful = [test for test in tests if has_one_name(walk, test)]
    if not scope.variables and not doubtful:  # With a parameter, some cases may be trivial.
        doubtful = [chain]
    for test in doubtful:
        if cause := ambiguities.forgotten_size(walk.space, test):
            walk.suspicions.append(Fault(node.token, cause))


def has_one_name(walk: Walk, test: Formula) -> bool:
    if not isinstance(test, tuple):
        return False
    return walk.space.shape(test).parts <= ambiguities.SMALL_FORMULA and len(names_in(test)) == 1


def junction(walk: Walk, node: Node, scope: Scope) -> Value:
    """and, or. In generated code a constant that decides ends it, as in `i > 0 and x[i-1]`."""
    if walk.wary(scope):
        ambiguities.require_clear_order(node)
    operands = []
    for part in node.parts:
        operand = walk.test(part, scope)
        decides = isinstance(operand, int) and bool(operand) == (node.kind == "or")
        if decides and scope.generated:
            return int(bool(operand))
        operands.append(operand)
    return walk.builder(scope)(node.kind, *operands)


def connective(walk: Walk, node: Node, scope: Scope) -> Value:
    if walk.wary(scope):
        if node.kind == "->":
            ambiguities.require_no_inequality(node)
        else:
            ambiguities.require_clear_order(node)
    operands = [walk.test(part, scope) for part in node.parts]
    if node.kind == "<->":
        return walk.builder(scope)("eq", *map(walk.space.truth, operands))
    if node.kind == "not":
        return walk.builder(scope)("not", *operands)
    return walk.space.connective(CONNECTIVES[node.kind], *operands)


def complement(walk: Walk, node: Node, scope: Scope) -> Value:
    value = walk.value(node.parts[0], scope)
    formula = walk.space.formula(value)
    is_logic = walk.space.is_truth(formula) or walk.space.is_count(value)
    if node.token.text == "~" and not (is_logic or ambiguities.is_tally(walk.space, value)):
        raise InputError("~ negates a truth value, found a number; write not or -")
    if node.token.text == "~" and walk.space.is_count(value):
        walk.logic_on_counts.add(id(node))
    return walk.builder(scope)("not", formula)


def bits(walk: Walk, node: Node, scope: Scope) -> Value:
    """& | ^ are logic on truth values and blocks, and act on the bits of other numbers."""
    values = [walk.value(part, scope) for part in node.parts]
    space, word = walk.space, ambiguities.WORDS[node.kind]
    if node.kind == "^":
        walk.require_no_power(node, scope, values)
    if walk.wary(scope):
        ambiguities.require_no_logical_sum(space, node, values)
    if all(ambiguities.is_logical(space, value) for value in values):
        inherited = any(id(part) in walk.logic_on_counts for part in node.parts)
        if inherited or any(map(space.is_count, values)):
            walk.logic_on_counts.add(id(node))
        return space.connective(word, *map(space.formula, values))
    name = word if word == "xor" else f"bit{word}"
    operands = [space.formula(number) for number in map(walk.number, node.parts, values)]
    if scope.generated and all(map(space.is_truth, operands)):
        name = word
    return walk.builder(scope)(name, *operands)


def conditional(walk: Walk, node: Node, scope: Scope) -> Value:
    """A branch that a constant test rules out is not expanded, so that recursion can end."""
    tests, values, last = [], [], node.parts[-1]
    for place in range(0, len(node.parts) - 1, 2):
        test = walk.test(node.parts[place], scope)
        if not isinstance(test, int):
            tests.append(test)
            values.append(walk.value(node.parts[place + 1], scope))
        elif test:
            last = node.parts[place + 1]
            break
    values.append(walk.value(last, scope))
    if not tests:
        return values[0]
    numbers = [walk.space.number(value) for value in values]
    (*results, otherwise), denominator = over_one_denominator(walk.space.build, numbers)
    branches = list(zip(tests, results, strict=True))
    return ratio(walk.space.conditional(branches, otherwise), denominator)


HANDLERS: dict[str, Handler] = {
    "compare": compare,
    "~": complement,
    "if": conditional,
    **dict.fromkeys((*ARITHMETIC, "minus", "/", "<<", ">>"), arithmetic),
    **dict.fromkeys(("and", "or"), junction),
    **dict.fromkeys((*CONNECTIVES, "<->", "not"), connective),
    **dict.fromkeys("&|^", bits),
}
