"""The options of `order` that guide its search."""

import json

RING = "a & b | b & c | c & d | d & e | e & a"


def test_a_declared_symmetry_changes_neither_the_answer_nor_the_file_s_name(cli, tmp_path):
    for words in ([], ["--symmetry", "(a b c d e)", "--symmetry", "(b e)(c d)"]):
        status, out, _ = cli("order", RING, *words, "--json", "--out", f"{tmp_path}/d/")
        assert (status, json.loads(out)["lower"]) == (0, 2)
    assert len(list((tmp_path / "d").glob("*.json"))) == 1


def test_a_false_symmetry_is_refused(cli):
    status, out, err = cli("order", RING, "--symmetry", "(a b)")
    assert (status, out) == (2, "")
    assert "symmetry" in err
