"""Features, one a line, as formulas on a predicate's retina."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from certificates import limits
from certificates.errors import InputError, brief
from certificates.meaning.formula import Formula, names_in
from certificates.meaning.predicate import Block, Predicate
from certificates.meaning.wording import retina_text
from symbolic.language.arithmetic import Ratio
from symbolic.language.cells import Cells
from symbolic.language.expansion import Expansion
from symbolic.language.expressions import expression_of
from symbolic.language.functions import Value
from symbolic.language.juxtaposition import LITERAL, with_products
from symbolic.language.programs import program_of
from symbolic.language.tokens import (
    CLOSING,
    OPENING,
    TEXT_LIMIT,
    TOKEN,
    TOO_DEEP,
    Fault,
    Token,
    placed,
    tokenize,
)
from symbolic.language.trees import Definition

DEFINITION = re.compile(r"def[ \t]+\w+[ \t]*\(")
MASK_OR_CELLS = (
    "several cells together may be one mask, or a feature each: for a mask write a and b, or"
    " all(...); otherwise give each cell a line of its own"
)


def read_features(
    text: str, predicate: Predicate, parameters: Mapping[str, int] | None = None
) -> tuple[Formula, ...]:
    """The distinct features, in the text's order. A line may be a list of them."""
    limits.require("characters in the features", len(text), TEXT_LIMIT)
    text = "\n".join(text.splitlines())
    with placed(text + "\n"):
        entries = list(statements(without_comments(text, predicate)))
        reader = Reader(predicate, entries, parameters or {})
        features = [one for tokens in entries for one in reader.features(tokens)]
    if not features:
        raise InputError("found no feature: write one formula on each line")
    return tuple(dict.fromkeys(features))


def without_comments(text: str, predicate: Predicate) -> str:
    """With spaces for each comment, so that every token keeps its place."""

    def blanked(match: re.Match[str]) -> str:
        if match.lastgroup not in ("comment", "docstring"):
            return match[0]
        line_so_far = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        words = re.findall(r"\w+(?:\[[\d, ]*\])?", match[0])
        only_cells = bool(words) and all(word.replace(" ", "") in predicate.axes for word in words)
        if only_cells and line_so_far.strip():
            cause = "# before a cell may be OR or a comment"
            advice = "write or, or give the comment a line of its own"
            raise Fault(Token("symbol", "#", match.start()), f"{cause}: {advice}")
        return re.sub(".", " ", match[0])

    return TOKEN.sub(blanked, text)


def statements(text: str) -> Iterator[list[Token]]:
    """The tokens of each line. It goes on while a bracket is open, and a `def` while indented."""
    starts: list[int] = []
    depth, end, indent = 0, 0, 0
    for match in TOKEN.finditer(text):
        if depth <= 0 and (not starts or "\n" in text[end : match.start()]):
            column = match.start() - text.rfind("\n", 0, match.start())
            in_definition = bool(starts) and DEFINITION.match(text, starts[-1]) and column > indent
            if not in_definition:
                starts.append(match.start())
                depth, indent = 0, column
        depth += (match[0] in OPENING) - (match[0] in CLOSING)
        end = match.end()
    if depth > 0:
        raise Fault(Token("symbol", "", starts[-1]), "a bracket on this line is never closed")
    for start, stop in zip(starts, [*starts[1:], len(text)], strict=False):
        tokens = tokenize(text[start:stop].rstrip().rstrip(",;"))
        yield [token._replace(start=start + token.start) for token in tokens]


def is_definition(tokens: list[Token]) -> bool:
    return tokens[0].text == "def" and tokens[0].kind == "symbol"


class Reader:
    """Every line may use the definitions, and the names that earlier lines assign."""

    def __init__(
        self, predicate: Predicate, entries: Sequence[list[Token]], parameters: Mapping[str, int]
    ) -> None:
        self.predicate, self.blocks = predicate, {block.name: block for block in predicate.retina}
        self.axes = set(predicate.axes)
        self.expansion = Expansion(Cells(self.blocks), dict(parameters), cautious=True)
        self.expansion.space.allow(sum(map(len, entries)))
        self.mentions = Counter(token.text for tokens in entries for token in tokens)
        self.alone = {tokens[0].text for tokens in entries if len(tokens) == 2}
        self.has_one_line = sum(not is_definition(tokens) for tokens in entries) == 1
        definitions: dict[str, list[Definition]] = {}
        for tokens in filter(is_definition, entries):
            program = program_of(tokens)
            if program.result is not None:
                raise Fault(program.result.token, "this is outside the def: start a line with it")
            for name, overloads in program.definitions.items():
                definitions.setdefault(name, []).extend(overloads)
        self.expansion.definitions = definitions

    def features(self, tokens: list[Token]) -> list[Formula]:
        first = tokens[0]
        if is_definition(tokens) or first.kind == "end":
            return []
        if first.text == "+":
            raise Fault(first, "this may go on from the line above: put brackets around both")
        if first.kind != "name" or tokens[1].text != "=":
            return self.listed(tokens, self.value(tokens))
        if first.text not in self.blocks and first.text not in self.expansion.cells.members:
            return self.assigned(first, tokens[2:])
        if tokens[2].kind != "number":
            cause = f"{first.text} is on the retina, so cannot name a feature"
            raise Fault(tokens[1], f"{cause}: write == to compare")
        return self.checked(first, self.value(tokens))

    def value(self, tokens: list[Token]) -> Value:
        top = self.expansion.top
        known, word = {*self.blocks, *top.variables}, tokens[0].text
        letters = re.findall(LITERAL, word)
        is_lone_stranger = len(tokens) == 2 and tokens[0].kind == "name" and word not in known
        if is_lone_stranger and "".join(letters) == word and self.axes.issuperset(letters):
            return self.expansion.space.build("and", *letters)  # AB, as in switching algebra
        node = expression_of(with_products(tokens, known))
        try:
            return self.expansion.value(node, top)
        except RecursionError:
            raise Fault(node.token, TOO_DEEP) from None

    def listed(self, tokens: list[Token], value: Value) -> list[Formula]:
        """The features of the value that these tokens spell."""
        if self.may_be_mask_or_cells(tokens, value):
            raise Fault(tokens[0], MASK_OR_CELLS)
        return self.checked(tokens[0], value)

    def may_be_mask_or_cells(self, tokens: list[Token], value: Value) -> bool:
        """People write a mask as {a, b} or [a, b] on a line of its own, and all features as a b."""
        words = [token.text for token in tokens[:-1]]
        if len(words) > 1 and self.axes.issuperset(words):
            return self.has_one_line
        is_spelled_out = words[0] in OPENING and "," in words and {"for", "*"}.isdisjoint(words)
        is_whole_list = self.has_one_line and words[0] != "{"
        return is_spelled_out and self.lists_cells(value) and not is_whole_list

    def lists_cells(self, value: Value) -> bool:
        """Whether it is a list of several cells, and nothing else."""
        if not isinstance(value, list) or len(value) < 2:
            return False
        return all(isinstance(item, str) and item in self.axes for item in value)

    def assigned(self, name: Token, tokens: list[Token]) -> list[Formula]:
        """`name = ...` labels features, or else abbreviates something for later lines."""
        variables, value = self.expansion.top.variables, self.value(tokens)
        if name.text in variables:
            raise Fault(name, f"{name.text} was assigned before: give each line its own name")
        variables[name.text] = value
        if self.mentions[name.text] == 1:
            return [] if isinstance(value, int) else self.listed(tokens, value)
        if self.has_test(value) and name.text not in self.alone:
            cause = f"{name.text} may be a feature, or only stand in others"
            advice = f"add a line with {name.text} alone, or write def {name.text}(): return ..."
            raise Fault(name, f"{cause}: {advice}")
        return []

    def has_test(self, value: Value) -> bool:
        """Whether it is, or lists, a predicate that is more than a cell."""
        if isinstance(value, list):
            return any(map(self.has_test, value))
        return type(value) is tuple and self.expansion.space.is_truth(value)

    def checked(self, place: Token, value: Value) -> list[Formula]:
        """The features that a value lists, if they are predicates on the retina."""
        if isinstance(value, list):
            if any(map(self.lists_cells, value)):  # as in combinations(x, 2)
                raise Fault(place, MASK_OR_CELLS)
            return [feature for item in value for feature in self.checked(place, item)]
        if isinstance(value, Block):
            raise Fault(place, f"a grid is no feature: write [*{value.name}] for each of its cells")
        if not isinstance(value, Ratio) and (strangers := names_in(value) - self.axes):
            raise Fault(place, self.unknown(min(strangers)))
        if isinstance(value, Ratio) or not self.expansion.space.is_truth(value):
            cause = "a feature is true or false, but this is a number"
            raise Fault(place, f"{cause}: compare it, as in t > 0; for logic, write a or b")
        if self.expansion.space.promises:
            raise Fault(place, "a feature cannot have a promise: give that with the predicate")
        return [value]

    def unknown(self, name: str) -> str:
        stem = re.sub(r"\[.*|_?\d+$", "", name)
        if stem in self.blocks and self.blocks[stem].size > 1 and not self.blocks[stem].width:
            return (
                f"{name} would be one cell of the block {stem}, which the predicate sees only by"
                " its count: write the predicate on single cells, as in parity(x[0:4])"
            )
        retina = retina_text(self.predicate.retina)
        return f"the predicate has no name {brief(name)}; it is on {retina}"
