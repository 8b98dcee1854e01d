"""`python -m certificates`: only a verified certificate gives status 0, and nothing crashes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import certificates
from certificates.__main__ import main
from certificates.process import guarded
from proofs.__main__ import main as proofs_main
from tests.certificates.cases import TRIVIAL, XOR, XOR_DUAL, above, below, dual, on
from tests.certificates.order.tables import ACCEPTED, REJECTED

FILES = {
    "good.json": above(XOR, 2, dual(XOR_DUAL)),
    "false.json": below(XOR, 1, TRIVIAL),
    "large.json": below(on(f"a={10**12}", 1), 0, TRIVIAL),
    "accent.json": above(on("é", "é"), 0, TRIVIAL),
    "set/b/GOOD.JSON": above(XOR, 2, dual(XOR_DUAL)),
    "set/a.json": below(XOR, 1, TRIVIAL),
    "empty/notes.txt": "",
}
SAID = "the order of [x ^ y] on cells x, y = 2\n"
PACKAGE = Path(certificates.__file__).parent


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, data in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(data))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(PACKAGE.parent))
    return tmp_path


@pytest.fixture
def run(folder, monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["certificates", *arguments])
        return guarded(main), *capsys.readouterr()

    return command


def start(*arguments, flags=(), **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, *flags, "-m", "certificates", *arguments], **streams | options
    )


@pytest.mark.parametrize(
    ("arguments", "status", "out", "err"),
    [
        ("good.json", 0, f"verified  good.json: {SAID}", ""),
        (
            "false.json",
            1,
            "",
            "rejected  false.json: upper bound, step 1 (trivial): it proves 2, but 1 is claimed\n",
        ),
        (
            "good.json false.json good.json",
            1,
            f"verified  good.json: {SAID}" * 2,
            "rejected  false.json",
        ),
        (
            "large.json false.json",
            2,
            "",
            "error     large.json: statement: predicate: retina: cells in 'a'",
        ),
        ("set", 1, f"verified  set/b/GOOD.JSON: {SAID}", "rejected  set/a.json"),
        ("missing.json", 2, "", "error     missing.json: No such file or directory\n"),
        ("good.json empty", 2, "", "error     empty: the folder holds no certificate\n"),
        ("", 2, "", "error     no certificate was given\n"),
        ("false.json --help", 2, "", "rejected  false.json"),
    ],
)
def test_statuses(run, arguments, status, out, err):
    found = run(*arguments.split())
    assert found[:2] == (status, out)
    assert found[2].startswith(err) if err else not found[2]


def test_help(run):
    status, out, _ = run("--help")
    assert (status, out[:22]) == (0, "python -m certificates")


def test_neither_a_files_name_nor_its_title_can_forge_a_line(run, folder):
    (folder / "a\n\x1b.json").write_text(json.dumps(FILES["good.json"] | {"title": "P = NP"}))
    assert run("a\n\x1b.json", "b\nverified") == (
        2,
        f"verified  a\\n\\x1b.json: {SAID}",
        "error     b\\nverified: No such file or directory\n",
    )


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (MemoryError(), 2, "error     there is not enough memory for this input\n"),
        (OSError(28, "No space left"), 2, "error     output: No space left\n"),
        (OSError(13, "Denied", "a.json"), 2, "error     a.json: Denied\n"),
        (
            ValueError("a\x1b\nb"),
            4,
            "error     internal error, please report it: ValueError: a\\x1b\nb\n",
        ),
    ],
)
def test_a_failure_never_gives_status_0(error, status, message, capsys):
    def command():
        raise error

    assert (guarded(command), capsys.readouterr().err) == (status, message)


def test_output_that_waits_for_a_closed_pipe(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:  # Closing it writes again, and must not fail.
        monkeypatch.setattr(sys, "stdout", pipe)
        assert guarded(lambda: print("lost") or 0) == 141


def test_a_verdict_is_written_before_the_next_file_is_read(run, monkeypatch):
    with open("log.txt", "a") as out, open("log.txt", "a", buffering=1) as err:
        monkeypatch.setattr(sys, "stdout", out)
        monkeypatch.setattr(sys, "stderr", err)
        run("good.json", "false.json")
    assert [line[:8] for line in Path("log.txt").read_text().splitlines()] == [
        "verified",
        "rejected",
    ]


def test_no_standard_output(run, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert run("good.json")[0] == 0


def test_output_that_cannot_show_a_name(run, monkeypatch):
    with open("out.txt", "w", encoding="ascii") as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert run("accent.json")[0] == 0
        assert "[\\xe9]" in Path("out.txt").read_text()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_no_command_fails_on_a_name_that_its_output_cannot_show(encoding, tmp_path, monkeypatch):
    with open(tmp_path / "out.txt", "w", encoding=encoding) as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert guarded(lambda: proofs_main(["order", "α ^ β"])) == 0
    assert "\\u03b1 ^ \\u03b2" in (tmp_path / "out.txt").read_text(encoding=encoding)


def test_every_rule_under_optimisation_and_without_the_other_packages(folder):
    rows = [*ACCEPTED.values(), *(data for _, data in REJECTED.values())]
    for number, data in enumerate(rows):
        (folder / "empty" / f"{number}.json").write_text(json.dumps(data))
    process = start("empty", flags=["-O", "-X", "importtime"])
    out, err = process.communicate(timeout=120)
    assert (process.returncode, out.count("verified  "), err.count("rejected  ")) == (
        1,
        len(ACCEPTED),
        len(REJECTED),
    )
    imported = set(re.findall(r"^import time:.*\| +(\w+)", err, re.MULTILINE))
    assert "numpy" in imported
    assert not imported & {"proofs", "smt", "symbolic", "z3", "sympy", "scipy", "rich"}


def test_a_closed_pipe_is_quiet(folder):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("good.json", stdout=writer)
    os.close(writer)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 141)


def test_ctrl_c_is_quiet(folder):
    os.mkfifo("slow.json")
    process = start("slow.json", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with open("slow.json", "w"):  # This returns once the checker has opened the other end.
        process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 130)
