"""Sentences as the checker prints them."""

import re
from fractions import Fraction

from certificates.meaning.formula import Formula, substitute
from certificates.meaning.predicate import Block
from certificates.meaning.wording import abridge, formula_text, name_text
from certificates.theorem.branches import number
from certificates.theorem.families import Family
from certificates.theorem.sentences import Measure, Parameter, Sentence

LONGEST_FORMULA = 400  # characters of one predicate


def sentence_text(sentence: Sentence) -> str:
    measures = [measure_text(measure) for measure in sentence.measures]
    claim = re.sub(r'"#(\d+)"', lambda name: measures[int(name[1])], formula_text(sentence.claim))
    ranges = ", ".join(map(range_text, sentence.parameters))
    condition = "" if sentence.condition == 1 else f" if {formula_text(sentence.condition)}"
    return f"for {ranges}{condition}: {claim}" if ranges or condition else claim


def range_text(parameter: Parameter) -> str:
    name, low, high = parameter.name, parameter.low, parameter.high
    if low is None:
        return f"{name} in integers" if high is None else f"{name} <= {limit_text(high)}"
    if high is None:
        return f"{name} >= {limit_text(low)}"
    if low == high:
        return f"{name} = {limit_text(low)}"
    return f"{name} in {limit_text(low)}..{limit_text(high)}"


def limit_text(limit: Formula) -> str:
    text = formula_text(limit)
    return f"({text})" if re.search(r"[<>=]|\b(if|and|or|not)\b", text) else text


def measure_text(measure: Measure) -> str:
    arguments = family_arguments(measure.family)
    if measure.order is not None:
        arguments.append(f"order={formula_text(measure.order)}")
    if measure.error is not None:
        arguments.append(f"error={fraction_text(measure.error)}")
    return f"{measure.kind}({', '.join(arguments)})"


def fraction_text(fraction: Fraction) -> str:
    return f"{formula_text(fraction.numerator)}/{formula_text(fraction.denominator)}"


def family_arguments(family: Family) -> list[str]:
    """The predicate, each size but those of single cells, and the promise."""
    grids = [Block(one.name, number(one.size), one.width) for one in family.retina if one.width]
    arguments = [abridge(predicate_text(family, grids), LONGEST_FORMULA)]
    for block in family.retina:
        if block.width:
            height = number(block.size) // block.width
            arguments.append(f"{keyword_text(block.name)}={block.width}x{height}")
        elif block.size != 1:
            arguments.append(f"{keyword_text(block.name)}={formula_text(block.size)}")
    if family.given != 1:
        arguments.append(f"given={abridge(formula_text(family.given, grids), LONGEST_FORMULA)}")
    return arguments


def keyword_text(name: str) -> str:
    return f'"{name}"' if name in ("given", "order", "error") else name_text(name)


def predicate_text(family: Family, grids: list[Block]) -> str:
    copies = family.copies
    if copies is None:
        return formula_text(family.formula, grids)
    # A bare t[i] inside all(...) would read as "every cell of t[i] is black".
    test = ("ne", family.formula, 0) if isinstance(family.formula, str) else family.formula
    indexed = substitute(test, {name: f"{name}[{copies.index}]" for name in family.sizes})
    item = formula_text(indexed).replace('"', "")  # The names are plain.
    return f"{copies.join}({item} for {copies.index} in range({formula_text(copies.count)}))"
