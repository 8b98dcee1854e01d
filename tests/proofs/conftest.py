"""A fixture for tests of claims and of proof regression."""

import sys

import pytest

import proofs.claims
from tests.proofs.made_up_claims import GOOD, MODULE


@pytest.fixture
def define(tmp_path, monkeypatch, in_process):
    """Puts claims of our own in the place of the real ones."""
    folder = tmp_path / "claims"
    folder.mkdir()
    monkeypatch.setattr(proofs.claims, "__path__", [str(folder)])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.chdir(tmp_path)
    made = set()

    def define(**bodies):
        for id, body in bodies.items():
            made.add(id)
            sys.modules.pop(f"proofs.claims.{id}", None)
            path = folder / f"{id}.py"
            path.unlink() if body is None else path.write_text(MODULE.format(body=body))
        sys.path_importer_cache.pop(str(folder), None)

    define(alpha=GOOD, beta=GOOD)
    yield define
    for id in made:
        sys.modules.pop(f"proofs.claims.{id}", None)
