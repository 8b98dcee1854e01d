"""Mutation testing: plant one small fault at a time in a copy of the checker, and see whether the tests notice.

    python tests/hunts/mutants.py MODULE... --tests PATH...

The tests are collected once. Each mutant runs in a fork, against only the tests that reach its lines.
A survivor is a missing test, unless equivalents/MODULE.txt gives its name and then, indented, the reason why not.
"""

import argparse
import ast
import compileall
import copy
import gc
import os
import pickle
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType

import numpy  # noqa: F401  (loaded once, for every fork)
import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("certificates", "symbolic", "smt", "proofs", "tests")
OPTIONS = [
    "-x",
    "-q",
    "--assert=plain",
    "--tb=no",
    "-p",
    "no:cacheprovider",
    "-p",
    "no:faulthandler",
]
OPERATORS = {
    ast.Lt: [ast.LtE], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt],
    ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot], ast.IsNot: [ast.Is], ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult], ast.Mod: [ast.FloorDiv], ast.LShift: [ast.RShift], ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.BitXor: [ast.BitOr],
}  # fmt: skip
PAIRS = [
    ("min", "max"),
    ("any", "all"),
    ("minimum", "maximum"),
    ("logical_and", "logical_or"),
    ("low", "high"),
]
NAMES = dict(PAIRS) | {b: a for a, b in PAIRS} | {"object": "int", "abs": "int"}


@dataclass
class Mutant:
    name: str
    function: str  # the outermost one that holds the fault; empty if it takes effect on import
    lines: range
    source: str


def changed(node, **parts):
    node = copy.copy(node)
    vars(node).update(parts)
    return node


def faults(node):
    """What may stand in the place of this node."""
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
    """Every node with its function and statement, but for annotations, decorators, raised messages and f-strings."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list") or isinstance(
            node, ast.Raise | ast.JoinedStr
        ):
            continue
        inside = function
        if (
            field == "body"
            and not function.endswith("()")
            and isinstance(node, ast.FunctionDef | ast.ClassDef)
        ):
            inside += node.name + ("()" if isinstance(node, ast.FunctionDef) else ".")
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and not is_inert(child):
                own = child if isinstance(child, ast.stmt) else statement
                yield child, node, inside, own
                if not is_power(child):
                    yield from places(child, inside, own)


def is_inert(node):
    """Type aliases, zip's own check of lengths, and the number of a list of boxes, which either corner gives."""
    if isinstance(node, ast.Call):
        return ast.unparse(node) == "len(low)"
    alias = isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias"
    return alias or (isinstance(node, ast.keyword) and node.arg == "strict")


def is_power(node):
    """A literal such as 2**62 is one number."""
    parts = (
        (node.left, node.right)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
        else [None]
    )
    return all(isinstance(part, ast.Constant) for part in parts)


def mutants(source):
    raw, seen = source.encode(), Counter()
    starts = [0]
    for line in raw.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for node, parent, function, statement in places(ast.parse(source)):
        for fault in faults(node):
            start, end = (
                starts[node.lineno - 1] + node.col_offset,
                starts[node.end_lineno - 1] + node.end_col_offset,
            )
            old, new = raw[start:end].decode(), ast.unparse(fault)
            text = (
                raw[:start]
                + (f"({new})" if isinstance(node, ast.expr) else new).encode()
                + raw[end:]
            ).decode()
            context = f" in {ast.unparse(parent).splitlines()[0][:70]}" if len(old) < 12 else ""
            name = (
                f"{function or 'module'}: {ast.unparse(node)[:90]} -> {new[:90]}{context}".strip()
            )
            seen[name] += 1
            last = (
                statement.body[0].lineno - 1 if hasattr(statement, "body") else statement.end_lineno
            )
            lines = range(statement.lineno, max(last, node.end_lineno) + 1)
            outer = function.removesuffix("()") if function.endswith("()") else ""
            yield Mutant(name + f" #{seen[name]}" * (seen[name] > 1), outer, lines, text)


def forked(job, seconds):
    """Whether the job returns true, in time and within 3 GB."""
    if not (child := os.fork()):
        try:
            os.setpgid(0, 0)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
            signal.signal(signal.SIGALRM, lambda *_: os.killpg(0, signal.SIGKILL))
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 1, int(seconds) + 1))
            signal.alarm(int(10 * seconds))
            os._exit(0 if job() else 1)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


@dataclass(eq=False)
class Likeliest:
    """A pytest plugin that starts with the last mutant's killer and its file, and notes the next killer."""

    killer: Path

    def pytest_collection_modifyitems(self, items):
        last = self.killer.read_text()
        items.sort(key=lambda item: (item.nodeid != last, item.location[0] not in last))

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.killer.write_text(report.nodeid)


class Hunt:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, options, folder):
        self.options, self.folder, self.unexplained = options, folder, None
        self.output = os.fdopen(os.dup(1), "w", buffering=1)

    def survey(self, items):
        """Run the tests as they are. Save each one's time, and the checker's lines and functions that it reaches."""
        found, prefix = [], str(self.folder / "certificates")

        def trace(frame, event, _):
            if frame.f_code.co_filename.startswith(prefix):
                found[-1][1].update(
                    (frame.f_code.co_filename, at)
                    for at in (frame.f_lineno, frame.f_code.co_qualname)
                )
                return trace
            return None

        for item in items:
            found.append([time.perf_counter(), set()])
            sys.settrace(trace)
            if not passes(item):
                print(f"{item.nodeid} fails without a mutant", file=self.output)
                return False
            sys.settrace(None)
            found[-1][0] = time.perf_counter() - found[-1][0]
        return (self.folder / "survey").write_bytes(pickle.dumps(found))

    def survives(self, path, mutant, items, survey, functions):
        if not any(
            (str(path), mutant.function) in reached for _, reached in survey
        ):  # It may run on import.
            return forked(self.afresh, 5 + sum(seconds for seconds, _ in survey))
        lines = {(str(path), line) for line in mutant.lines}
        chosen = [i for i, (_, reached) in enumerate(survey) if lines & reached]
        chosen.sort(
            key=lambda i: (items[i].nodeid != self.last, survey[i][0])
        )  # The last killer is the likeliest.

        def job():
            module = compile(mutant.source, str(path), "exec")
            new = next(code for code in codes(module) if code.co_qualname == mutant.function)
            functions[str(path), mutant.function].__code__ = new
            for i in chosen:
                if not passes(items[i]):
                    (self.folder / "killer").write_text(items[i].nodeid)
                    return False
            return True

        return forked(job, 1 + sum(survey[i][0] for i in chosen))

    def afresh(self):
        for name in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
            del sys.modules[name]
        return (
            pytest.main([*OPTIONS, *self.options.tests], [Likeliest(self.folder / "killer")]) == 0
        )

    def pytest_runtestloop(self, session):
        if (
            session.testsfailed
            or not session.items
            or not forked(lambda: self.survey(session.items), 600)
        ):
            return True
        if not forked(self.afresh, 600):
            print("the tests fail when they are collected again", file=self.output)
            return True
        survey = pickle.loads((self.folder / "survey").read_bytes())
        for module in self.options.modules:
            __import__(f"certificates.{module}")
        everything = [found for found in gc.get_objects() if type(found) is FunctionType]
        functions = {(f.__code__.co_filename, f.__code__.co_qualname): f for f in everything}
        gc.freeze()
        self.unexplained = 0
        for module in self.options.modules:
            path, listed = (
                self.folder / "certificates" / f"{module}.py",
                Path(__file__).parent / "equivalents",
            )
            source, counts = path.read_text(), Counter()
            known = (
                (listed / f"{module}.txt").read_text().splitlines()
                if (listed / f"{module}.txt").exists()
                else []
            )
            for mutant in mutants(source):
                if self.options.only and mutant.name not in self.options.only.read_text():
                    continue
                path.write_text(mutant.source)
                self.last = (self.folder / "killer").read_text()
                if mutant.name in known and not self.options.all:
                    counts["equivalent"] += 1
                elif not self.survives(path, mutant, session.items, survey, functions):
                    counts["killed"] += 1
                elif mutant.name in known:
                    counts["equivalent"] += 1
                else:
                    counts["survived"] += 1
                    print(f"{module}.py:{mutant.lines[0]}  {mutant.name}", file=self.output)
            path.write_text(source)
            self.unexplained += counts["survived"]
            tally = ", ".join(
                f"{counts[state]} {state}" for state in ("killed", "equivalent", "survived")
            )
            print(f"== {module}: {counts.total()} mutants, {tally}", file=self.output)
        return True


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("modules", nargs="+", help="modules of certificates/, such as: lower upper")
    parser.add_argument(
        "--tests", nargs="+", default=["tests/checker"], help="paths from the project's root"
    )
    parser.add_argument(
        "--only", type=lambda text: Path(text).resolve(), help="retry the survivors in this output"
    )
    parser.add_argument("--all", action="store_true", help="run the listed equivalents too")
    options = parser.parse_args()
    os.nice(5)
    os.environ.update(
        PYTHONDONTWRITEBYTECODE="1", OPENBLAS_NUM_THREADS="1", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
    )
    sys.dont_write_bytecode = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for part in (*PACKAGES, "docs"):
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        shutil.copy(ROOT / "pyproject.toml", folder)
        (folder / "killer").touch()
        compileall.compile_dir(folder / "tests", quiet=2)
        os.chdir(folder)
        sys.path[0] = os.environ["PYTHONPATH"] = str(folder)
        hunt = Hunt(options, folder)
        pytest.main([*OPTIONS, f"--basetemp={folder / 'tmp'}", *options.tests], [hunt])
    return 0 if hunt.unexplained == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
