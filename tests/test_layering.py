"""Each package imports only those below it, and the checker nothing that it would have to trust."""

import ast
import subprocess
import sys

import pytest

from tests.paths import ROOT

LAYERS = ["certificates", "symbolic", "smt", "proofs", "benchmarks", "tests"]


def parts(package):
    found = [
        (path, node)
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    assert found
    return found


def imports(package):
    for path, node in parts(package):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [node.module]
                if isinstance(node, ast.ImportFrom)
                else [alias.name for alias in node.names]
            )
            yield from ((path.name, name.partition(".")[0]) for name in names)


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_no_import_goes_upward(package):
    assert [
        found for found in imports(package) if found[1] in LAYERS[LAYERS.index(package) + 1 :]
    ] == []


def test_the_checker_imports_only_the_standard_library_numpy_and_flint():
    allowed = {*sys.stdlib_module_names, "certificates", "numpy", "flint"}
    assert [found for found in imports("certificates") if found[1] not in allowed] == []


def test_the_checker_has_no_assert_and_no_floating_point():
    for path, node in parts("certificates"):
        place = f"{path.name}, line {getattr(node, 'lineno', 0)}"
        assert not isinstance(node, ast.Assert), place
        assert not isinstance(getattr(node, "value", None), float), place
        assert not getattr(node, "id", getattr(node, "attr", "")).startswith("float"), place


def test_a_small_question_loads_nothing_heavy():
    script = "import sys; from proofs.__main__ import main; main(['order', 'x ^ y']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "numpy" in loaded
    assert not {"sympy", "z3", "scipy", "flint", "jinja2", "matplotlib", "highspy"} & set(loaded)
