import pytest

from proofs import questions


@pytest.fixture
def save(tmp_path):
    def saved(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.fixture
def read(save):
    return lambda name, content, **options: questions(str(save(name, content)), **options)


@pytest.fixture
def functions(read):
    """For each output's name: its cells, and its values with the first cell changing fastest."""

    def summary(name, content, **options):
        return {
            one.title.partition(": ")[2]: (
                " ".join(one.predicate.axes),
                "".join("0-1"[sign + 1] for sign in one.predicate.table.tolist()),
            )
            for one in read(name, content, **options)
        }

    return summary
