"""Reports in the terminal."""

import io
import re
import subprocess
import sys

import pytest
from rich.console import Console

import proofs
from proofs import reports
from proofs.reports import terminal
from proofs.reports.book import book
from tests.proofs.reports import samples


def everything():
    return book(samples.claims(), [reports.describe(result) for result in samples.results()])


@pytest.mark.parametrize("width", [60, 80])
def test_lines_fit_and_a_pipe_gets_no_escapes(width):
    text = terminal.laid_out(
        everything(), Console(file=io.StringIO(), width=width, force_terminal=False)
    )
    assert [line for line in text.splitlines() if len(line) > width or line != line.rstrip()] == []
    assert "\x1b" not in text


def test_colour_follows_the_console():
    def codes(**options):
        console = Console(
            file=io.StringIO(), force_terminal=True, color_system="standard", **options
        )
        return set(
            re.findall(
                r"\x1b\[([\d;]*)m", terminal.laid_out(reports.describe(samples.xor()), console)
            )
        )

    assert "1;32" in codes(no_color=False)
    assert codes(no_color=True) <= {"0", "1", "2"}


def test_an_ascii_console_gets_ascii():
    console = Console(file=io.TextIOWrapper(io.BytesIO(), "ascii"), width=80)
    text = terminal.laid_out(everything(), console)
    assert text.isascii()
    assert "\\u" not in text
    assert "P = -1 + \\xe9 + y" in terminal.laid_out(reports.describe(samples.xor("é")), console)


def test_names_are_text_in_the_terminal():
    for name in samples.NAMES:
        assert proofs.report(samples.xor(name, title=name)).startswith(name + "\n")
    assert proofs.report(samples.xor(title="a\x1b[2J\nb")).startswith("a\\x1b[2J\\nb\n")


def test_the_terminal_report_of_an_order_loads_nothing_heavy():
    script = (
        "import sys, proofs, proofs.reports\n"
        "proofs.reports.show(proofs.order('x ^ y'))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "rich.console" in loaded
    assert not {"sympy", "jinja2", "rich.markdown", "rich.syntax"} & set(loaded)
