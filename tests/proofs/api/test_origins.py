"""A question knows where it came from, and so what its certificate's file is called."""

import proofs

NAMESAKES = ".i 2\n.o 3\n.ilb a b\n.ob f f g\n11 101\n10 011\n.e\n"


def names(folder):
    return sorted(path.name for path in folder.glob("*.json"))


def test_a_loop_over_questions_names_its_files_as_the_command_does(cli, tmp_path):
    design = tmp_path / "design.pla"
    design.write_text(NAMESAKES)
    cli("order", design, "--out", f"{tmp_path}/command/")
    for content in (NAMESAKES, NAMESAKES.replace("10 ", "01 ")):
        design.write_text(content)
        for question in proofs.questions(design):
            proofs.order(question).save(f"{tmp_path}/loop/")
    assert len(names(tmp_path / "loop")) == 3
    assert names(tmp_path / "loop") == names(tmp_path / "command")


def test_outputs_of_one_name_keep_their_files_when_picked_singly(cli, tmp_path):
    design = tmp_path / "design.pla"
    design.write_text(NAMESAKES)
    cli("order", design, "--out", f"{tmp_path}/together/")
    for number in range(3):
        cli("order", design, "--output", number, "--out", f"{tmp_path}/singly/")
    assert len(names(tmp_path / "singly")) == 3
    assert names(tmp_path / "singly") == names(tmp_path / "together")
