import pytest

from proofs.batch.running import Settings
from proofs.batch.tasks import attempt
from proofs.sweeps import conjectures


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test reads or writes the user's own journals."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def no_proving(monkeypatch):
    """A closed form stays a conjecture, unless a test allows time."""
    monkeypatch.setattr(conjectures, "PROVING_SECONDS", 0)


class Inline:
    """One worker in this process. A test replaces `answer` to make it lie, die or stall."""

    def __init__(self):
        self.answer, self.asked, self.queue = attempt, [], []

    def capacity(self):
        return 1

    def submit(self, task):
        self.queue.append(task)

    def receive(self):
        self.asked.append(self.queue[0].name)
        return self.answer(self.queue.pop(0))

    def close(self):
        self.queue.clear()


@pytest.fixture
def worker(monkeypatch):
    inline = Inline()
    monkeypatch.setattr(Settings, "workers", lambda _: inline)
    return inline
