"""Imports go one way, and the checker imports nothing that it would have to trust."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.paths import ROOT

LAYERS = ["certificates", "symbolic", "smt", "proofs", "benchmarks", "tests"]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def syntax_nodes(package):
    """Each node of each module of the package, with the module's name."""
    paths = list((ROOT / package).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield module_name(path), node


def imports(package):
    """Pairs of a module and a dotted name that it imports, at its top or inside a function."""
    for module, node in syntax_nodes(package):
        if isinstance(node, ast.Import):
            yield from ((module, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((module, f"{node.module}.{alias.name}") for alias in node.names)


def top_level(name):
    return name.partition(".")[0]


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_no_import_goes_upward(package):
    above = LAYERS[LAYERS.index(package) + 1 :]
    assert [pair for pair in imports(package) if top_level(pair[1]) in above] == []


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_there_is_no_import_cycle(package):
    modules = {module_name(path) for path in (ROOT / package).rglob("*.py")}
    graph = TopologicalSorter()
    for module, name in imports(package):
        graph.add(module, name if name in modules else name.rpartition(".")[0])
    graph.prepare()  # It raises CycleError, which names the cycle.


def test_the_checker_imports_only_the_standard_library_numpy_and_flint():
    allowed = {*sys.stdlib_module_names, "certificates", "numpy", "flint"}
    assert [pair for pair in imports("certificates") if top_level(pair[1]) not in allowed] == []


def test_the_checker_has_no_assert_and_no_floating_point():
    for module, node in syntax_nodes("certificates"):
        place = f"{module}, line {getattr(node, 'lineno', 0)}"
        assert not isinstance(node, ast.Assert), place
        assert not isinstance(getattr(node, "value", None), float), place
        assert not getattr(node, "id", getattr(node, "attr", "")).startswith("float"), place


def test_a_small_question_loads_nothing_heavy():
    script = """
import sys
from proofs.__main__ import main
main(["order", "x ^ y"])
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "numpy" in loaded
    assert not {"sympy", "z3", "scipy", "flint", "jinja2", "highspy"} & loaded
