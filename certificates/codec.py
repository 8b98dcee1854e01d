"""Frozen dataclasses to and from JSON values, strictly, by their type annotations.

An integer past 2^53 is a hexadecimal string, a fraction is [numerator, denominator], a tuple is a
list, and a dataclass is an object that may omit fields with defaults.

Several dataclasses may stand where the annotation is a union of them, or their base class. Then
the field "rule" says which one does.
"""

import re
from collections.abc import Iterable
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from certificates import limits
from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate

SAFE = 2**53  # Other languages round a JSON number past this.
HEX = re.compile("-?0x[0-9a-f]+").fullmatch
OPTIONAL_FORMULA = Formula | None
hints = cache(get_type_hints)


def expected(what: str, data: object) -> InputError:
    return InputError(f"expected {what}, found {brief(data)}")


def small_integers(items: Any) -> bool:
    """Whether a list is the same in Python and JSON. This is far faster than item by item."""
    return set(map(type, items)) == {int} and min(items) >= -SAFE and max(items) <= SAFE


def is_long(value: Any) -> bool:
    return type(value) is int and abs(value) > SAFE


def is_choice(kind: Any) -> bool:
    """Whether the annotation of a dataclass allows others in its place."""
    return not is_dataclass(kind)


def item_kinds(kind: Any, length: int) -> tuple[Any, ...]:
    """The annotation of each item of a tuple."""
    kinds = get_args(kind)
    return kinds[:1] * length if kinds[-1:] == (...,) else kinds


def encode(value: Any, kind: Any) -> Any:
    if kind in (Formula, OPTIONAL_FORMULA):
        return encode_formula(value)
    if is_dataclass(value):
        return encode_record(value, kind)
    if isinstance(value, tuple | list):
        return encode_tuple(value, kind)
    if isinstance(value, Fraction):
        return [encode(value.numerator, int), encode(value.denominator, int)]
    return hex(value) if is_long(value) else value


def encode_formula(formula: Any) -> Any:
    if isinstance(formula, tuple):
        return [encode_formula(part) for part in formula]
    return ["integer", hex(formula)] if is_long(formula) else formula


def encode_record(record: Any, kind: Any) -> dict[str, Any]:
    own_kind: type = type(record)
    annotations = hints(own_kind)
    data = {"rule": record.rule} if "rule" in annotations and is_choice(kind) else {}
    for field in fields(record):
        value = getattr(record, field.name)
        if value != field.default:
            data[field.name] = encode(value, annotations[field.name])
    return data


def encode_tuple(items: Any, kind: Any) -> list[Any]:
    if get_origin(kind) is UnionType:  # a tuple or None
        kind = get_args(kind)[0]
    if small_integers(items):
        return list(items)
    if set(map(type, items)) == {int} and kind == tuple[int, ...]:
        return [item if -SAFE <= item <= SAFE else hex(item) for item in items]
    return list(map(encode, items, item_kinds(kind, len(items))))


def decode(data: Any, kind: Any) -> Any:
    if kind == Formula:
        return decode_formula(data, 0)
    if kind == OPTIONAL_FORMULA:
        return None if data is None else decode_formula(data, 0)
    if kind is int:
        return decode_integer(data)
    if kind in (str, bool):
        if type(data) is not kind:
            raise expected("text" if kind is str else "true or false", data)
        return data
    if kind is Fraction:
        return decode_fraction(data)
    if get_origin(kind) is tuple:
        return decode_tuple(data, kind)
    if is_choice(kind):
        return decode_choice(data, get_args(kind) or kind.__subclasses__())
    return decode_record(data, kind)


def decode_formula(data: Any, depth: int) -> Formula:
    limits.require("nesting of a formula", depth, limits.NESTING)
    if isinstance(data, str):
        return data
    if not isinstance(data, list):
        return decode_integer(data)
    if not data or not isinstance(data[0], str):
        raise expected("a list that starts with an operator", data)
    if data[0] == "integer":
        _, constant = decode_tuple(data, tuple[str, int])
        return int(constant)
    return (data[0], *(decode_formula(part, depth + 1) for part in data[1:]))


def decode_integer(data: Any) -> int:
    if type(data) is int and -SAFE <= data <= SAFE:
        return data
    if isinstance(data, str) and HEX(data):
        return int(data, 16)
    raise expected("an integer (past 2^53, a hexadecimal string)", data)


def decode_fraction(data: Any) -> Fraction:
    numerator, denominator = decode_tuple(data, tuple[int, int])
    if denominator < 1:
        raise expected("a positive denominator", denominator)
    bits = max(abs(numerator), denominator).bit_length()
    limits.require("bits in a fraction", bits, limits.WEIGHT_BITS, limits.SHORTER_NUMBERS)
    return Fraction(numerator, denominator)


def decode_tuple(data: Any, kind: Any) -> tuple[Any, ...]:
    if not isinstance(data, list) or len(item_kinds(kind, len(data))) != len(data):
        any_length = get_args(kind)[-1] is ...
        raise expected("a list" if any_length else f"a list of {len(get_args(kind))}", data)
    if kind == tuple[int, ...]:
        return tuple(data if small_integers(data) else map(decode_integer, data))
    if kind == tuple[Predicate, ...]:
        return decode_predicates(data)
    return tuple(map(decode, data, item_kinds(kind, len(data))))


def decode_predicates(data: list[Any]) -> tuple[Predicate, ...]:
    """A grid takes a few bytes to write, but a name for each cell to hold, so names are counted."""
    predicates, letters = [], 0
    for item in data:
        predicates.append(decode_record(item, Predicate))
        letters += sum(map(len, predicates[-1].axes))
        what = "characters in the names of all the predicates' axes"
        limits.require(what, letters, limits.ALL_NAMES, "try fewer or smaller grids")
    return tuple(predicates)


def decode_choice(data: Any, kinds: Any) -> Any:
    if data is None and NoneType in kinds:
        return None
    rules = {kind.rule: kind for kind in kinds if hasattr(kind, "rule")}
    if not rules:  # one kind or None
        return decode(data, kinds[0])
    rule = data.get("rule") if isinstance(data, dict) else data
    if not isinstance(data, dict) or not isinstance(rule, str) or rule not in rules:
        raise expected(f"an object whose rule is one of {', '.join(sorted(rules))}", rule)
    with within(rule):
        return decode_record({key: data[key] for key in data if key != "rule"}, rules[rule])


def decode_record(data: Any, kind: Any) -> Any:
    if not isinstance(data, dict):
        raise expected("an object", data)
    require_known_fields(data, (field.name for field in fields(kind)))
    values = {}
    for field in fields(kind):
        if field.name in data:
            with within(field.name):
                values[field.name] = decode(data[field.name], hints(kind)[field.name])
        elif field.default is MISSING:
            raise InputError(f"the field {field.name!r} is missing")
    return kind(**values)


def require_known_fields(data: dict[str, Any], known: Iterable[str]) -> None:
    if unknown := data.keys() - set(known):
        raise InputError(f"unknown field {brief(min(unknown))}")
