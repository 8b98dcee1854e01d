import re

import pytest

import proofs
from certificates.checker import verify_text
from tests.paths import DOCS


@pytest.mark.parametrize("kind", ["census", "monotone"])
def test_the_example_verifies(kind):
    text = re.search(
        r"```json(.*?)```", (DOCS / "format" / f"{kind}.md").read_text("utf-8"), re.DOTALL
    )[1]
    assert verify_text(text).certificate.kind == kind


@pytest.mark.parametrize("cells", [1, 2, 3, 4])
def test_the_census_table(worker, cells):
    rows = re.findall(r"^\| \d \|.*", (DOCS / "census.md").read_text("utf-8"), re.MULTILINE)
    shown = [row.split("|")[cells + 1].strip() for row in rows[: cells + 1]]
    assert shown == [f"{count:,}" for count in proofs.census(cells).counts]


def test_the_documented_dask_commands_listen_on_loopback_alone():
    commands = re.findall(r"^ +dask .*", (DOCS / "sweep.md").read_text("utf-8"), re.MULTILINE)
    assert len(commands) == 2
    for command in commands:
        assert "--host 127.0.0.1 " in command
        assert "--dashboard-address 127.0.0.1:" in command
