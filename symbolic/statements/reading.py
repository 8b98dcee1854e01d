"""From a statement, or a .thm file, to conjectures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from certificates.errors import InputError, Rejected, TooLarge, brief, within
from certificates.limits import require
from certificates.meaning.formula import Formula, substitute
from certificates.numerals import decimal
from certificates.theorem.branches import number
from certificates.theorem.sentences import (
    Measure,
    Parameter,
    Sentence,
    Values,
    measure_name,
    require_sentence,
)
from symbolic.language.building import one_budget
from symbolic.language.expansion import Scope
from symbolic.language.expansion.operators import RELATIONS
from symbolic.language.functions import Value
from symbolic.language.programs import program_of
from symbolic.language.tokens import Fault, placed, tokenize
from symbolic.language.trees import Definition, Node, sides_of
from symbolic.statements.grammar import RANGES, Call, Limit, Syntax, syntax_of
from symbolic.statements.measures import as_error, measure_of
from symbolic.statements.parametric import Context, Parametric

PARAMETERS = 2**5  # of one statement
THEOREMS = 2**10  # in one file
MEASURE_STEPS = 2**9  # A measure costs so many, besides those of its predicate.
MOST_CELLS = 4  # of `predicates`: on 5 cells there are 2^32
# A statement is tried for mistakes at so many values, this far above the least. The least come
# last, as a block of one cell hides them.
SAMPLES, SAMPLE_OFFSETS = 3, (*range(2, 64), 1, 0)

HEADING = re.compile(r"theorem\b[ \t]*(?:([\w.-]+)[ \t]*:)?")
QUOTED_OR_COMMENT = re.compile(r'("[^"\n]*")|#.*')


@dataclass(frozen=True)
class Conjecture:
    """A statement that has been read.

    `ranges` has its parameters and condition, with an idle claim. `sentence` has all of it, unless
    it can only be written out for one value of the parameters at a time; `reason` then says why.
    """

    text: str
    preamble: str  # the text of the definitions
    ranges: Sentence
    sentence: Sentence | None = None
    reason: str = ""
    name: str = ""
    comment: str = ""

    @property
    def is_finite(self) -> bool:
        return all(None not in (one.low, one.high) for one in self.ranges.parameters)


def read_statement(text: str, preamble: str = "") -> Conjecture:
    if not isinstance(text, str):
        raise InputError(f"a statement is text, found {type(text).__name__}")
    text = " ".join(without_comments(text).split())
    with placed(text):
        syntax = syntax_of(text)
        ranges, context = ranges_of(syntax, definitions_of(preamble))
    require_sentence(ranges)
    conjecture = Conjecture(text, preamble, ranges)
    try:
        with placed(text):
            sentence = sentence_of(syntax, ranges, context, preamble)
        require_sentence(sentence)
    except InputError as error:
        if context.tables or not ranges.parameters:
            raise
        require_readable(conjecture)
        cause = str(error).partition("\n")[0]
        cause = re.sub(r"column \d+: ", "", cause)
        return replace(
            conjecture, reason=f"it can be written out only one size at a time ({cause})"
        )
    require_readable(conjecture)
    return replace(conjecture, sentence=sentence)


def sentence_at(conjecture: Conjecture, values: Values) -> Sentence:
    """The statement for one value of each parameter, written out as `order` would read it."""
    parameters = tuple(Parameter(name, value, value) for name, value in values.items())
    definitions = definitions_of(conjecture.preamble)
    with placed(conjecture.text):
        syntax = syntax_of(conjecture.text)
        _, general = ranges_of(syntax, definitions)
        context = replace(general, variables=values)
        return sentence_of(syntax, Sentence(parameters, 1), context, conjecture.preamble)


def require_readable(conjecture: Conjecture) -> None:
    """Ambiguous text shows itself only once sizes are known. One sample may be degenerate."""
    errors = []
    for values in islice(samples(conjecture.ranges), SAMPLES):
        try:
            sentence_at(conjecture, values)
        except TooLarge:
            return
        except InputError as error:
            errors.append(error)
        else:
            return
    if errors:
        raise errors[0]


def samples(ranges: Sentence) -> Iterator[Values]:
    for offset in SAMPLE_OFFSETS:
        with suppress(Rejected):  # A limit has no value there.
            values = sample(ranges, offset)
            if values is not None and number(substitute(ranges.condition, values)):
                yield values


def sample(ranges: Sentence, offset: int) -> Values | None:
    """None if the range of some parameter is empty."""
    values: dict[str, int] = {}
    for parameter in ranges.parameters:
        low = number(substitute(parameter.low or 0, values))
        high = (
            low + offset if parameter.high is None else number(substitute(parameter.high, values))
        )
        if high < low:
            return None
        values[parameter.name] = min(low + offset, high)
    return values


def definitions_of(preamble: str) -> Mapping[str, Sequence[Definition]]:
    if not preamble.strip():
        return {}
    with placed(preamble):
        tokens = tokenize(preamble)
        expected = "expected 'theorem NAME: STATEMENT', a def or a # comment"
        if tokens[0].text != "def":
            raise Fault(tokens[0], expected)
        program = program_of(tokens)
        if program.result is not None:
            raise Fault((program.head or program.result).token, expected)
    return program.definitions


class ClaimExpansion(Parametric):
    """Each distinct measure becomes a name, which is a number as a parameter is."""

    def __init__(self, context: Context, calls: Mapping[str, Call], preamble: str) -> None:
        super().__init__(context, {})
        self.measure_calls, self.preamble = calls, preamble
        self.measures: list[Measure] = []

    def value(self, node: Node, scope: Scope) -> Value:
        word = node.token.text
        if node.kind == "compare" and any(map(self.is_best_error, sides_of(node))):
            return self.compared_error(node, scope)
        if self.is_best_error(node):
            advice = "compare it with a number, as in approx(P, degree=2) <= 1/4"
            raise Fault(node.token, f"the best error is a fraction: {advice}")
        if node.kind == "name" and word in self.measure_calls:
            measure = self.measure_at(node, scope)
            name = self.named_measure(measure)
            return ("eq", name, 1) if measure.kind == "possible" else name
        if node.kind == "name" and word in self.context.tables:
            raise Fault(
                node.token, f"{word} is a predicate: it belongs in a measure, as order({word})"
            )
        value = super().value(node, scope)
        if isinstance(value, str) and not self.space.is_parameter(value):
            advice = f"begin with a range, such as 'for {value} >= 1:'"
            raise Fault(node.token, f"{value} is no parameter: {advice}")
        return value

    def measure_at(self, node: Node, scope: Scope) -> Measure:
        self.space.spend(MEASURE_STEPS)
        context = replace(self.context, variables=scope.variables)
        return measure_of(self.measure_calls[node.token.text], context, self.preamble)

    def is_best_error(self, node: Node) -> bool:
        call = self.measure_calls.get(node.token.text) if node.kind == "name" else None
        return call is not None and call.kind == "approx" and "degree" in call.keywords

    def compared_error(self, node: Node, scope: Scope) -> Formula:
        """A claim is about integers, so it has the sign of the best error less the number."""
        tests = []
        for relation, (left, right) in zip(node.parts[1:], pairwise(sides_of(node)), strict=True):
            best, other = (left, right) if self.is_best_error(left) else (right, left)
            if relation.token.text not in RELATIONS or not self.is_best_error(best):
                raise Fault(relation.token, "expected a best error, compared with a number")
            error = as_error(self.number(other, self.value(other, scope)))
            sign = self.named_measure(replace(self.measure_at(best, scope), error=error))
            operands = (sign, 0) if best is left else (0, sign)
            tests.append(self.space.build(RELATIONS[relation.token.text], *operands))
        return self.space.build("and", *tests)

    def named_measure(self, measure: Measure) -> str:
        if measure not in self.measures:
            self.measures.append(measure)
        name = measure_name(self.measures.index(measure))
        self.space.parameters.add(name)
        return name


def sentence_of(syntax: Syntax, ranges: Sentence, context: Context, preamble: str) -> Sentence:
    with one_budget():
        expansion = ClaimExpansion(context, syntax.calls, preamble)
        claim = expansion.truth(syntax.claim)
    if not expansion.space.is_truth(claim):
        raise Fault(syntax.claim.token, "expected a claim, such as order(...) == n, found a number")
    if expansion.space.promises:
        raise Fault(syntax.claim.token, "a promise belongs in a measure, as in order(P, given=Q)")
    return replace(ranges, claim=claim, measures=tuple(expansion.measures))


def ranges_of(
    syntax: Syntax, definitions: Mapping[str, Sequence[Definition]]
) -> tuple[Sentence, Context]:
    require("parameters", len(syntax.quantifiers), PARAMETERS)
    variables: dict[str, Value] = {}
    tables: dict[str, int] = {}
    context = Context(variables, definitions, tables)
    parameters: list[Parameter] = []
    conditions: list[Formula] = []
    for token, limits in syntax.quantifiers:
        if token.text in variables:
            raise Fault(token, f"{token.text} has a range already; a condition comes after 'if'")
        parameter = Parameter(token.text)
        for limit in limits:
            expansion = ClaimExpansion(context, {}, "")
            if limit.value.kind == "call" and limit.value.token.text == "predicates":
                tables[token.text] = cells_of(limit.value, expansion)
                parameter = Parameter(token.text, 0, 2**2 ** tables[token.text] - 1)
            else:
                parameter = limited(parameter, limit, expansion, conditions)
        parameters.append(parameter)
        variables[token.text] = token.text
    expansion = ClaimExpansion(context, {}, "")
    conditions += map(expansion.truth, syntax.conditions)
    return Sentence(tuple(parameters), 1, (), expansion.space.build("and", *conditions)), context


def cells_of(call: Node, expansion: ClaimExpansion) -> int:
    match expansion.listing(call, expansion.top):
        case [int(cells)] if 1 <= cells <= MOST_CELLS:
            return cells
    raise Fault(call.token, f"expected predicates(N), with a number of cells N in 1..{MOST_CELLS}")


def limited(
    parameter: Parameter, limit: Limit, expansion: ClaimExpansion, conditions: list[Formula]
) -> Parameter:
    """The parameter within one more limit. A list of values also adds a condition."""
    relation, node = limit
    build = expansion.space.simplified
    if relation != "in":
        value = expansion.test(node, expansion.top)
        match relation:
            case ">=" | ">":
                return replace(parameter, low=build("add", value, int(relation == ">")))
            case "<=" | "<":
                return replace(parameter, high=build("add", value, -int(relation == "<")))
        return replace(parameter, low=value, high=value)
    if (node.kind, node.token.text) == ("call", "range") and len(node.parts) in (1, 2):
        *start, stop = (expansion.test(part, expansion.top) for part in node.parts)
        return replace(parameter, low=build("add", *start), high=build("add", stop, -1))
    items = expansion.value(node, expansion.top)
    if not isinstance(items, list) or not items or not all(type(item) is int for item in items):
        raise Fault(node.token, f"expected {RANGES}")
    conditions.append(build("or", *(("eq", parameter.name, item) for item in items)))
    return replace(parameter, low=min(items), high=max(items))


def values_text(values: Values) -> str:
    return ", ".join(f"{name} = {decimal(value)}" for name, value in values.items())


def without_comments(text: str) -> str:
    return QUOTED_OR_COMMENT.sub(lambda match: match[1] or "", text)


def read_theorems(text: str) -> list[Conjecture]:
    """The theorems of a .thm file, each with all of the file's definitions."""
    lines = text.removeprefix("\ufeff").splitlines()
    code = [without_comments(line) for line in lines]
    spans = list(theorem_spans(code))
    require("theorems", len(spans), THEOREMS, "split the file")
    in_theorems = {place for span in spans for place in span}
    preamble = "\n".join("" if place in in_theorems else line for place, line in enumerate(code))
    definitions_of(preamble)
    theorems: dict[str, Conjecture] = {}
    for span in spans:
        whole = " ".join(code[place] for place in span).strip()
        heading = HEADING.match(whole)
        with within(f"line {span.start + 1}"):
            if heading is None or heading[1] is None:
                raise InputError("expected 'theorem NAME: STATEMENT'")
            if (name := heading[1]) in theorems:
                raise InputError(f"two theorems have the name {brief(name)}")
            with within(f"theorem {name}"):
                conjecture = read_statement(whole[heading.end() :], preamble)
        theorems[name] = replace(conjecture, name=name, comment=comment_above(lines, span.start))
    if not theorems:
        raise InputError("found no theorem: write 'theorem NAME: STATEMENT'")
    return list(theorems.values())


def theorem_spans(code: Sequence[str]) -> Iterator[range]:
    """The lines of each theorem: up to the next that begins with `theorem` or `def`."""
    starts = [place for place, line in enumerate(code) if re.match(r"\s*(theorem|def)\b", line)]
    for start, stop in zip(starts, [*starts[1:], len(code)], strict=False):
        if code[start].lstrip().startswith("theorem"):
            yield range(start, stop)


def comment_above(lines: Sequence[str], place: int) -> str:
    start = place
    while start and lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return " ".join(line.strip().lstrip("#").strip() for line in lines[start:place])
