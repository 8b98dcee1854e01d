import sys
import threading

import pytest

from proofs.commands import spinner
from proofs.workers import process


@pytest.fixture
def shown(monkeypatch):
    """The texts with which a spinner was started, at a terminal and with no worker yet."""
    texts = []
    monkeypatch.setattr(process, "LIVING", set())
    monkeypatch.setattr(spinner.Spinner, "show", lambda self: texts.append(self.text))
    monkeypatch.setattr(spinner, "DELAY", 3600)
    return texts


def test_quick_work_starts_no_thread_before_a_worker_and_no_display(shown, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    threads = set(threading.enumerate())
    with spinner.progress("title") as note:
        note("0..2")
        assert set(threading.enumerate()) <= threads
        process.LIVING.add("a worker")
        note("1..2")
        assert len(set(threading.enumerate()) - threads) == 1
    assert set(threading.enumerate()) <= threads
    assert shown == []
