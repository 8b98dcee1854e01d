"""Each writer replaces its own kind of file, and no other unless it is forced."""

from pathlib import Path

import pytest

import proofs
from certificates.errors import InputError
from proofs import baseline
from tests.proofs.storage.designs import adder

SWEEP = ("sweep", "parity(n)", "n=1..2", "--jobs", 1)
WRITERS = [
    (("order", "x ^ y", "--out"), "f.json"),
    (("weights", "x ^ y", "--out"), "f.json"),
    (("approx", "x ^ y", "--out"), "f.json"),
    (("census", 1, "--out"), "f.json"),
    (("verify", "c.json", "--update-baseline", "--baseline"), "f.json"),
    (("verify", "c.json", "--junit"), "f.xml"),
    (("check", "xor", "--junit"), "f.xml"),
    ((*SWEEP, "--csv"), "f.csv"),
    *(((*SWEEP, "--report"), f"f.{suffix}") for suffix in ("md", "tex")),
    *((("report", "c.json", "--out"), f"f.{suffix}") for suffix in ("html", "md", "tex")),
    (("report", "c.json", "--format", "terminal", "--out"), "f.txt"),
    (("report", "c.json", "xor", "--out"), "f.md"),
    (("report", "xor", "--format", "terminal", "--out"), "f.txt"),
    *((("export", "c.json", "--out"), f"f.{suffix}") for suffix in ("lean", "smt2", "lp")),
    (("export", "c.json", "--degree", 1, "--out"), "f.smt2"),
]


@pytest.fixture(autouse=True)
def beside_a_certificate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    proofs.order("x ^ y").save("c.json")


@pytest.mark.parametrize(("words", "name"), WRITERS)
def test_a_foreign_file_is_refused_unless_forced(cli, words, name):
    Path(name).write_text("name,votes\nAda,3\n")
    status, out, err = cli(*words, name)
    assert (status, out) == (2, "")
    assert "--force" in err
    assert Path(name).read_text() == "name,votes\nAda,3\n"
    assert cli(*words, name, "--force")[0] == 0
    assert cli(*words, name)[0] == 0


def test_a_baseline_is_no_certificate_and_the_reverse(cli):
    cli("verify", "c.json", "--baseline", "b.json", "--update-baseline")
    before = [Path(name).read_bytes() for name in ("b.json", "c.json")]
    assert cli("order", "x", "--out", "b.json")[0] == 2
    with pytest.raises(InputError, match="force=True"):
        proofs.order("x").save("b.json")
    with pytest.raises(InputError, match="force=True"):
        baseline.save("c.json", baseline.Baseline())
    with pytest.raises(InputError, match="force=True"):
        proofs.sweep("parity(n)", n=1, jobs=1).save_csv("c.json")
    assert [Path(name).read_bytes() for name in ("b.json", "c.json")] == before
    proofs.order("x").save("b.json", force=True)
    assert proofs.load("b.json").order == 1


def test_a_junit_report_does_not_replace_the_design(cli):
    before = Path(adder()).read_text()
    status, _, err = cli("verify", "c.json", "--about", "half.pla", "--junit", "half.pla")
    assert (status, Path("half.pla").read_text()) == (2, before)
    assert "would overwrite the input" in err


def test_a_foreign_file_in_a_folder_is_refused(cli):
    Path("d").mkdir()
    Path("d/xor-notes.json").write_text("{}")
    assert cli("check", "xor", "--out", "d")[:2] == (2, "")


@pytest.mark.parametrize("out", ["c.json/", "c.json/deeper/x.json", ""])
def test_a_place_that_cannot_be_written_is_refused_before_the_search(cli, out):
    assert cli("order", "x", "--out", out)[:2] == (2, "")


def test_an_empty_file_and_a_device_are_written(cli):
    Path("empty").touch()
    assert cli("order", "x", "--out", "empty")[0] == 0
    assert proofs.load("empty").order == 1
    assert cli("order", "x", "--out", "/dev/null")[0] == 0
