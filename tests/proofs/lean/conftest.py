"""The library is compiled once for these tests, into a cache of their own."""

import pytest


def use_cache(patch, folder):
    patch.setattr("proofs.lean.build.user_cache_path", lambda *_, **__: folder)


@pytest.fixture(scope="session")
def compiled_library(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def shared_cache(monkeypatch, compiled_library):
    use_cache(monkeypatch, compiled_library)
