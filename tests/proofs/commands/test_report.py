"""The `report` command."""

from dataclasses import replace

import pytest

import proofs
from proofs import checking
from tests.proofs.reports import samples


def test_the_command_verifies_before_it_renders(tmp_path, cli):
    file, page = tmp_path / "my xor.json", tmp_path / "xor.html"
    samples.xor().save(file)
    status, out, _ = cli("report", file)
    assert status == 0
    assert f"python -m certificates '{file}'" in out
    assert cli("report", tmp_path, "--out", page)[0] == 0
    written = page.read_text()
    file.write_text(file.read_text().replace("[-1,1,1,-1]", "[-1,1,1,-2]"))
    status, _, err = cli("report", file, "--out", page)
    assert status == 1
    assert "rejected" in err
    assert page.read_text() == written


def test_the_command_checks_claims_at_the_sizes_given(cli):
    status, out, _ = cli("report", "thm3_1", "--set", "n=5", "--format", "markdown")
    assert status == 0
    assert "`proofs check thm3_1 --set n=5`" in out


def test_a_failed_claim_is_reported_and_fails_the_command(monkeypatch, cli):
    failed = replace(samples.claims()[1], error="rejected: it broke")
    monkeypatch.setattr(checking, "check_many", lambda planned, lean: [failed])
    status, out, err = cli("report", "thm3_1")
    assert status == 1
    assert "failed    rejected: it broke" in out
    assert "second: it broke" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "name the certificate files or claims"),
        (["thm31"], "did you mean thm3_1"),
        (["absent.json"], "absent.json: No such file"),
        (["xor.md", "--out", "x.pdf"], "ends in .html, .md or .tex"),
        (["xor.md", "--out", "xor.md"], "would overwrite the certificate"),
        (["xor.md", "--out", "."], "found a folder"),
        (["xor.md", "--set", "n=3"], "no claim is named"),
    ],
)
def test_bad_usage_names_its_cause(words, cause, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    samples.xor().save("xor.md")
    status, _, err = cli("report", *words)
    assert status == 2
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["xor.md"]
    assert proofs.verify("xor.md").order == 2
