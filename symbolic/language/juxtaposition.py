"""Products without a sign, as in 2x and A'B + AB'. The tokens are rewritten to spell them out.

A text of names and connectives alone, with a prime, a dot or a product without a sign, is in
switching algebra. There + is OR, and AB is A AND B.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from symbolic.language.functions import FUNCTIONS
from symbolic.language.tokens import Fault, Token

LITERAL = r"[^\W\d_]_?[\d₀-₉]*"  # A, x1, x_1
SWITCHING = {"+": "or", "|": "or", "^": "xor", "not": "!"} | dict.fromkeys("*·.&", "and")
CONJUNCTIONS = {"*", "·", ".", "&", "and"}
CONNECTIVES = {*SWITCHING, *SWITCHING.values(), "xnor", "nand", "nor", "->", "<->", "~", "'"}
PUNCTUATION = {"(", ")", "=", ";", ""}
WORD_LENGTH = 4  # From this length on, a name with small letters is taken for a word.


def with_products(tokens: list[Token], known: Collection[str]) -> list[Token]:
    """`known` has the names that are surely not products: blocks, parameters and known cells."""
    start = body_start(tokens)
    head, body = tokens[:start], tokens[start:]
    texts = {token.text for token in body}
    logical = is_logical(body)
    gaps = {place for place in range(1, len(body)) if is_gap(body, place, logical, texts)}
    marked = bool(gaps or texts & {"'", "·", "."})
    switching = logical and (marked or ("+" in texts and bool(texts & {"xor", "!"})))
    products: dict[str, list[str]] = {}
    if not texts & {"for", "def", "return"} and ";" not in (token.text for token in body[:-2]):
        declared = [token.text for token in head[1:]]
        marked |= logical and "(" in declared  # F(A, B) = AB
        products = product_names(body, {*known, *declared}, logical, marked, bool(gaps))
    if logical and products:
        switching = True
    if not (switching or gaps or products or "·" in texts):
        return tokens
    require_plain_numbers(body, gaps)
    return [*head, *rewritten(body, gaps, products, switching)]


def body_start(tokens: list[Token]) -> int:
    """The place after a leading `F =` or `F(A, B) =`, or else 0."""
    for place, token in enumerate(tokens):
        if token.text == "=":
            return place + 1
        if token.kind != "name" and token.text not in ("(", ",", ")"):
            break
    return 0


def is_literal(token: Token) -> bool:
    return token.kind == "quoted" or bool(re.fullmatch(LITERAL, token.text))


def is_logical(tokens: list[Token]) -> bool:
    """Whether there are only names and connectives, with no arithmetic, comparison or function."""
    allowed = CONNECTIVES | PUNCTUATION
    # In (a + b) & 1 the constant is a mask, and in 1 + a the sum may be modulo 2.
    if all(token.text not in ("&", "+") for token in tokens):
        allowed |= {"0", "1"}
    for token, following in pairwise(tokens):
        if token.kind == "name":
            if following.text == "(" and not is_factor(token):
                return False
        elif token.kind != "quoted" and token.text not in allowed:
            return False
    return True


def is_factor(name: Token) -> bool:
    """Whether a name before a bracket multiplies it, as in A(B + C) and AB(C + D)."""
    letters = re.findall(LITERAL, name.text)
    in_order = letters == sorted(letters) and (name.text.isupper() or len(letters) <= 2)
    return in_order and name.text.lower() not in FUNCTIONS


def is_gap(tokens: list[Token], place: int, logical: bool, texts: set[str]) -> bool:
    """Whether a product's sign is left out before this token."""
    left, right = tokens[place - 1], tokens[place]
    if not left.ends_operand or right.kind in ("end", "number", "rule") or left.kind == "rule":
        return False
    if right.kind == "symbol" and right.text not in ("(", "~", "!"):
        return False
    if is_letter_operator(left, right, tokens[place + 1]):
        return False
    if left.kind != "name":
        return True
    if right.text == "(":  # f(a) is a call, but A(B + C) is a product.
        return logical and tokens[min(place + 2, len(tokens) - 1)].text != ")"
    # In `a adn b` and `a & b c`, an operator is misspelled or missing.
    if texts & {"and", "&"}:
        return False
    return is_literal(left) and (right.kind == "symbol" or is_literal(right))


def is_letter_operator(left: Token, letter: Token, right: Token) -> bool:
    """In `p v q` and `2 x a`, the letter may stand for OR or for times."""
    after_a_blank = letter.start > left.start + len(left.text)
    is_sign = letter.text in ("v", "V") or (letter.text in ("x", "X") and after_a_blank)
    return is_sign and right.starts_operand


def product_names(
    tokens: list[Token], known: set[str], logical: bool, marked: bool, has_gaps: bool
) -> dict[str, list[str]]:
    """The factors of each name that is a product. A name that may or may not be one is an error."""
    names = {
        token.text: token
        for token, following in pairwise(tokens)
        if token.kind == "name" and (logical or following.text not in ("(", "[", "="))
    }
    factors = {name: re.findall(LITERAL, name) for name in names}
    compound = [name for name in names if len(factors[name]) > 1 and name not in known]
    if not compound:
        return {}
    texts = {token.text for token in tokens}
    alone = known | {name for name in names if len(factors[name]) == 1}
    letters = sorted({factor[0] for parts in factors.values() for factor in parts})
    consecutive = ord(letters[-1]) - ord(letters[0]) < len(letters)
    spells_products = bool(texts & CONJUNCTIONS) and not has_gaps
    is_algebra = marked or (logical and "+" in texts)
    products = {}
    for name in compound:
        parts = factors[name]
        if "".join(parts) != name or name.lower() in ("true", "false"):
            continue
        indexed = all(len(part) > 1 for part in parts)
        surely = alone.issuperset(parts) or (indexed and len({part[0] for part in parts}) == 1)
        likely = indexed or (consecutive and parts == sorted(set(parts)))
        likely |= has_gaps and len(name) < WORD_LENGTH and not alone.isdisjoint(parts)
        is_polynomial = logical and surely and "xor" in texts  # 1 ⊕ x1 ⊕ x1x2
        if is_polynomial or (is_algebra and (surely or (likely and not spells_products))):
            products[name] = parts
            continue
        is_word = len(name) >= WORD_LENGTH and not name.isupper() and not has_gaps
        doubtful = (logical and likely) or (is_algebra and not is_word)
        if (surely and indexed) or ((surely or doubtful) and not spells_products):
            cause = f'{name} may be one cell or a product: write "{name}" or {"*".join(parts)}'
            raise Fault(names[name], cause)
    return products


def require_plain_numbers(tokens: list[Token], gaps: set[int]) -> None:
    """Beside 2x1, the term 0x2 may have the coefficient 0."""
    if any(tokens[place - 1].kind == "number" for place in gaps):
        for token in tokens:
            if token.kind == "number" and token.text[:2] in ("0x", "0b"):
                cause = f"{token.text} may be a product: write 0*{token.text[1:]}, or a decimal"
                raise Fault(token, cause)


def rewritten(
    tokens: list[Token], gaps: set[int], products: dict[str, list[str]], switching: bool
) -> Iterator[Token]:
    times = "and" if switching else "*"
    spelling = SWITCHING if switching else {"·": "*"}
    for place, token in enumerate(tokens):
        if place in gaps:
            if place > 1 and tokens[place - 2].text in ("//", "%"):
                raise Fault(token, "this may multiply the divisor or the result: add brackets")
            yield Token("symbol", times, token.start)
        if token.text == "." and not joins_literals(tokens[place - 1], tokens[place + 1]):
            raise Fault(token, 'found a dot: write "a.b" for one name, or a and b')
        if token.text in products:
            first, *others = products[token.text]
            yield token._replace(text=first)
            for factor in others:
                yield Token("symbol", times, token.start)
                yield token._replace(text=factor)
        else:
            yield token._replace(text=spelling.get(token.text, token.text))


def joins_literals(left: Token, right: Token) -> bool:
    return all(token.kind == "symbol" or is_literal(token) for token in (left, right))
