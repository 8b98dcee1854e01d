import os
import shutil

import pytest

from certificates.process import guarded
from proofs.__main__ import main
from proofs.workers import running


def pytest_addoption(parser):
    parser.addoption(
        "--everything",
        action="store_true",
        help="fail, not skip, where an outside program is missing",
    )


def pytest_runtest_setup(item):
    for program in (program for mark in item.iter_markers("needs") for program in mark.args):
        if not shutil.which(
            os.environ.get("PROOFS_LEAN", program) if program == "lean" else program
        ):
            (pytest.fail if item.config.getoption("--everything") else pytest.skip)(
                f"{program} is not on PATH"
            )


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """No test reads or writes the user's journals and builds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def cli(capsys):
    """Run a command in this process: its status, standard output and standard error."""

    def call(*words):
        status = guarded(lambda: main([str(word) for word in words]))
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def in_process(monkeypatch):
    """Run searches and claims here and not in a worker, which would see no monkeypatch.

    Time limits are ignored.
    """
    monkeypatch.setattr(running, "values", lambda job, *_: (value for value in job()))
    monkeypatch.setattr(running, "results", lambda calls: (call() for call in calls))
