"""Frozen dataclasses to and from JSON values, strictly, by their type annotations.

Integers past 2^53 are hexadecimal strings, a fraction is [numerator, denominator], a tuple is a list, and a dataclass
is an object that may omit fields with defaults. Where several dataclasses may stand, the field "rule" says which.
"""

import re
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from certificates import limits
from certificates.errors import InputError, brief, within
from certificates.meaning.formula import Formula
from certificates.meaning.predicate import Predicate

SAFE = 2**53
HEX = re.compile("-?0x[0-9a-f]+").fullmatch
hints = cache(get_type_hints)


def expected(what: str, data: object) -> InputError:
    return InputError(f"expected {what}, found {brief(data)}")


def small_integers(items: Any) -> bool:
    return set(map(type, items)) == {int} and min(items) >= -SAFE and max(items) <= SAFE


def integers(items: list[Any]) -> tuple[int, ...]:
    """A long list at once. Whatever is not plainly an integer goes to `decode`, which says what is wrong."""
    if small_integers(items):
        return tuple(items)
    return tuple(
        int(i, 16)
        if type(i) is str and HEX(i)
        else i
        if type(i) is int and -SAFE <= i <= SAFE
        else decode(i, int)
        for i in items
    )


def encode(value: Any, kind: Any) -> Any:
    if kind == Formula:
        if isinstance(value, tuple):
            return [encode(part, kind) for part in value]
        return ["integer", hex(value)] if type(value) is int and abs(value) > SAFE else value
    if is_dataclass(value):
        types = hints(type(value))  # type: ignore[arg-type]
        tag = {"rule": value.rule} if get_origin(kind) is UnionType and "rule" in types else {}  # type: ignore[union-attr]
        given = [(field, getattr(value, field.name)) for field in fields(value)]
        return tag | {f.name: encode(part, types[f.name]) for f, part in given if part != f.default}
    if isinstance(value, tuple | list):
        if get_origin(kind) is UnionType:
            kind = get_args(kind)[0]
        if small_integers(value):
            return list(value)
        if set(map(type, value)) == {int} and kind == tuple[int, ...]:
            return [item if -SAFE <= item <= SAFE else hex(item) for item in value]
        return [encode(*pair) for pair in zip(value, item_kinds(kind, len(value)), strict=False)]
    if isinstance(value, Fraction):
        return [encode(value.numerator, int), encode(value.denominator, int)]
    return hex(value) if type(value) is int and abs(value) > SAFE else value


def item_kinds(kind: Any, length: int) -> tuple[Any, ...]:
    kinds = get_args(kind)
    return kinds[:1] * length if kinds[-1:] == (...,) else kinds


def decode(data: Any, kind: Any) -> Any:
    if kind == Formula:
        return formula(data, 0)
    if kind is int:
        if type(data) is int and abs(data) <= SAFE:
            return data
        if isinstance(data, str) and HEX(data):
            return int(data, 16)
        raise expected("an integer (past 2^53, a hexadecimal string)", data)
    if kind in (str, bool):
        if type(data) is not kind:
            raise expected("text" if kind is str else "true or false", data)
        return data
    if kind is Fraction:
        numerator, denominator = decode(data, tuple[int, int])
        if denominator < 1:
            raise expected("a positive denominator", denominator)
        limits.require(
            "bits in a fraction", max(abs(numerator), denominator).bit_length(), limits.WEIGHT_BITS
        )
        return Fraction(numerator, denominator)
    if get_origin(kind) is tuple:
        if not isinstance(data, list) or len(kinds := item_kinds(kind, len(data))) != len(data):
            raise expected(
                "a list" if get_args(kind)[-1] is ... else f"a list of {len(get_args(kind))}", data
            )
        if kind == tuple[Predicate, ...]:
            return predicates(data)
        return integers(data) if kind == tuple[int, ...] else tuple(map(decode, data, kinds))
    if get_origin(kind) is UnionType:
        return alternative(data, get_args(kind))
    return record(data, kind)


def predicates(data: list[Any]) -> tuple[Predicate, ...]:
    """A grid takes a few bytes to write, and a name for each cell to hold."""
    found, letters = [], 0
    for item in data:
        found.append(record(item, Predicate))
        letters += sum(map(len, found[-1].axes))
        limits.require(
            "characters in the names of all the predicates' axes", letters, limits.ALL_NAMES
        )
    return tuple(found)


def alternative(data: Any, kinds: tuple[Any, ...]) -> Any:
    if data is None and NoneType in kinds:
        return None
    rules = {kind.rule: kind for kind in kinds if hasattr(kind, "rule")}
    if not rules:
        return decode(data, kinds[0])
    rule = data.get("rule") if isinstance(data, dict) else data
    if not isinstance(data, dict) or not isinstance(rule, str) or rule not in rules:
        raise expected(f"an object whose rule is one of {', '.join(rules)}", rule)
    with within(rule):
        return record({key: part for key, part in data.items() if key != "rule"}, rules[rule])


def record(data: Any, kind: Any) -> Any:
    if not isinstance(data, dict):
        raise expected("an object", data)
    for name in sorted(data.keys() - {field.name for field in fields(kind)}):
        raise InputError(f"unknown field {brief(name)}")
    parts = {}
    for field in fields(kind):
        if field.name in data:
            with within(field.name):
                parts[field.name] = decode(data[field.name], hints(kind)[field.name])
        elif field.default is MISSING:
            raise InputError(f"the field {field.name!r} is missing")
    return kind(**parts)


def formula(data: Any, depth: int) -> Formula:
    limits.require("nesting of a formula", depth, limits.NESTING)
    if isinstance(data, str):
        return data
    if not isinstance(data, list):
        return int(decode(data, int))
    if not data or not isinstance(data[0], str):
        raise expected("a list that starts with an operator", data)
    if data[0] == "integer":
        return int(decode(data, tuple[str, int])[1])
    return (data[0], *(formula(part, depth + 1) for part in data[1:]))
