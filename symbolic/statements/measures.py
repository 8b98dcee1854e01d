"""The arguments of order, weights and approx."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from certificates.errors import InputError, within
from certificates.meaning.predicate import Predicate
from certificates.theorem.families import Family, Sized
from certificates.theorem.sentences import Measure
from symbolic.language.arithmetic import terms_of
from symbolic.language.text import read
from symbolic.language.tokens import tokenize
from symbolic.statements.grammar import Call
from symbolic.statements.parametric import Context, Parametric, family_of, formula_in_parameters

USUAL_ERROR = "1/3"
OPTIONS = {"order": ("given",), "weights": ("given", "order"), "approx": ("given", "error")}


def measure_of(call: Call, context: Context, preamble: str) -> Measure:
    """`preamble` is the text of the definitions."""
    with within(call.kind):
        family = family_in(call, context, preamble)
        if call.kind == "approx":
            error = error_of(call.keywords.get("error", USUAL_ERROR), context)
            return Measure(call.kind, family, error=error)
        if call.kind == "weights" and "order" in call.keywords:
            return Measure(
                call.kind, family, formula_in_parameters(call.keywords["order"], context)
            )
        return Measure(call.kind, family)


def family_in(call: Call, context: Context, preamble: str) -> Family:
    sizes = {name: text for name, text in call.keywords.items() if name not in OPTIONS[call.kind]}
    given = call.keywords.get("given", "")
    if shared := sizes.keys() & context.variables.keys():
        raise InputError(f"{min(shared)} is a parameter, so no block can have that name")
    texts = [call.predicate, given, *sizes.values()]
    words = {token.text for text in texts for token in tokenize(text)}
    constants = {name: value for name, value in context.variables.items() if isinstance(value, int)}
    if not words.isdisjoint(context.variables.keys() - constants.keys()):
        formulas = {
            name.removesuffix("[]"): formula_in_parameters(text, context)
            for name, text in sizes.items()
        }
        return family_of(call.predicate, formulas, given, context)
    text, given = (with_tables(one, context.tables) for one in (call.predicate, given))
    if not words.isdisjoint(context.definitions):
        text = f"{preamble}\n{text}"
    numbers = {name: size_of(size, context) for name, size in sizes.items()}
    return constant_family(read(text, numbers, given, constants))


def with_tables(text: str, tables: Mapping[str, int]) -> str:
    """Each predicate f as `table(f, ...)`: on its arguments, or else on cells of its own."""
    for token, following in reversed(list(pairwise(tokenize(text)))):
        name = token.text
        if token.kind != "name" or name not in tables:
            continue
        if following.text == "(":
            rest = text[following.start + 1 :]
        else:
            cells = ", ".join(f"{name}_[{i}]" for i in range(tables[name]))
            rest = f"{cells}){text[token.start + len(name) :]}"
        text = f"{text[: token.start]}table({name}, {rest}"
    return text


def size_of(text: str, context: Context) -> int | str:
    """A number, or else the text, which may be a grid's WIDTHxHEIGHT."""
    with suppress(InputError):
        if isinstance(size := formula_in_parameters(text, context), int):
            return size
    return text


def constant_family(predicate: Predicate) -> Family:
    retina = tuple(Sized(block.name, block.size, block.width) for block in predicate.retina)
    return Family(retina, predicate.formula, predicate.given)


def error_of(text: str, context: Context) -> Fraction:
    expansion = Parametric(context, {})
    numerator, denominator = terms_of(expansion.space.number(expansion.read(text)))
    if not isinstance(numerator, int) or not 0 <= numerator <= denominator:
        raise InputError("the error is a number from 0 to 1, such as 1/3 or 0.25")
    return Fraction(numerator, denominator)
