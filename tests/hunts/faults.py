"""The small faults that mutation testing plants in a module's source, one at a time."""

import ast
import copy
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

OPERATORS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
}
OPPOSITES = {
    "min": "max",
    "any": "all",
    "minimum": "maximum",
    "logical_and": "logical_or",
    "low": "high",
}
NAMES = OPPOSITES | {b: a for a, b in OPPOSITES.items()} | {"object": "int", "abs": "int"}
# The arguments of these calls only size an estimate. The calls themselves are still deleted.
ESTIMATES = ("costs.", "limits.require", "self.budget.", "budget.")


@dataclass(frozen=True)
class Mutant:
    name: str
    function: str  # the outermost one that holds the fault; empty if it takes effect on import
    lines: range
    source: str


def changed(node, **parts):
    node = copy.copy(node)
    vars(node).update(parts)
    return node


def operator_faults(node):
    match node:
        case ast.Compare():
            for i, op in enumerate(node.ops):
                for other in OPERATORS[type(op)]:
                    yield changed(node, ops=[*node.ops[:i], other(), *node.ops[i + 1 :]])
        case ast.BinOp() if is_power(node):
            yield changed(node, right=ast.Constant(node.right.value + 2))
        case ast.BinOp() | ast.AugAssign():
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
        case ast.BoolOp():
            for i in range(len(node.values)):
                rest = node.values[:i] + node.values[i + 1 :]
                yield changed(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp():
            yield node.operand


def other_faults(node):
    match node:
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int()):
            yield ast.Constant(0 if node.value == 1 else node.value + 1)
        case ast.Name(ctx=ast.Load()) if node.id in NAMES:
            yield changed(node, id=NAMES[node.id])
        case ast.Attribute() if node.attr in NAMES:
            yield changed(node, attr=NAMES[node.attr])
        case ast.Raise() | ast.Continue() | ast.Expr(value=ast.Call()):
            yield ast.Pass()


def places(node, function="", statement=None):
    """Every node that may be changed, with its parent, its function and its statement."""
    if is_opaque(node):
        return
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        inside = function
        if field == "body" and not function.endswith("()"):
            if isinstance(node, ast.FunctionDef):
                inside += f"{node.name}()"
            elif isinstance(node, ast.ClassDef):
                inside += f"{node.name}."
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                own = child if isinstance(child, ast.stmt) else statement
                yield child, node, inside, own
                yield from places(child, inside, own)


def is_opaque(node):
    """Whether nothing inside can change a verdict.

    That is so of messages, estimates, type aliases, zip's own check of lengths, and the number of
    some sub-boxes, which either corner gives. A literal such as 2**62 is changed as a whole.
    """
    match node:
        case ast.Raise() | ast.JoinedStr() | ast.keyword(arg="strict"):
            return True
        case ast.Call():
            return ast.unparse(node).startswith((*ESTIMATES, "len(low)"))
        case ast.AnnAssign():
            return ast.unparse(node.annotation) == "TypeAlias"
    return is_power(node)


def is_power(node):
    match node:
        case ast.BinOp(left=ast.Constant(), op=ast.Pow(), right=ast.Constant()):
            return True
    return False


def mutants(source):
    raw, seen = source.encode(), Counter()
    line_starts = [0, *accumulate(map(len, raw.splitlines(keepends=True)))]
    for node, parent, function, statement in places(ast.parse(source)):
        for fault in (*operator_faults(node), *other_faults(node)):
            start = line_starts[node.lineno - 1] + node.col_offset
            end = line_starts[node.end_lineno - 1] + node.end_col_offset
            new = ast.unparse(fault)
            replacement = f"({new})" if isinstance(node, ast.expr) else new
            name = f"{function or 'module'}: {ast.unparse(node)[:90]} -> {new[:90]}"
            if end - start < 12:  # too short to be found by itself
                name += f" in {ast.unparse(parent).splitlines()[0][:70]}"
            name = name.strip()
            seen[name] += 1
            yield Mutant(
                name if seen[name] == 1 else f"{name} #{seen[name]}",
                function.removesuffix("()") if function.endswith("()") else "",
                head_lines(statement, node),
                (raw[:start] + replacement.encode() + raw[end:]).decode(),
            )


def head_lines(statement, node):
    """The lines of a statement, without the block that it may head."""
    last = statement.body[0].lineno - 1 if hasattr(statement, "body") else statement.end_lineno
    return range(statement.lineno, max(last, node.end_lineno) + 1)
