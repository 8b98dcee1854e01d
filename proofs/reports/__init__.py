"""Reports on verified results: one description (`document`), and four renderers.

What is said      answers, book; proofs.explanations; typesetting, charts
How it is shown   terminal, sketches; html, plots; markdown; latex

Each part loads on first use: a terminal report needs neither templates, plots nor SymPy.
To add a format, write a module with `render(section)` and give its suffix a row in SUFFIXES.
"""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from certificates.errors import InputError
from proofs.explanations.exhibits import Explanation
from proofs.reports.answers import Answer, answer, explained
from proofs.reports.document import Section

if TYPE_CHECKING:
    from proofs.findings.finding import Checked

SUFFIXES = {".html": "html", ".htm": "html", ".md": "markdown", ".tex": "latex"}
FORMATS = ("terminal", *dict.fromkeys(SUFFIXES.values()))


def describe(subject: "Answer | Checked", path: Path | None = None) -> Section:
    if isinstance(subject, Answer):
        return answer(subject, path)
    from proofs.reports.book import claim_section

    return claim_section(subject)


def format_of(path: str | os.PathLike[str]) -> str:
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: expected a name that ends in .html, .md or .tex")
    return SUFFIXES[Path(path).suffix.lower()]


def render(section: Section, form: str) -> str:
    """`form` is terminal, html, markdown or latex."""
    return str(import_module(f"proofs.reports.{form}").render(section))


def display(section: Section) -> None:
    from proofs.reports.terminal import for_standard_output

    print(for_standard_output(section), flush=True)


def show(subject: "Answer | Checked", path: Path | None = None) -> None:
    """Print the report on a checked claim, or on a result that may have been saved at `path`."""
    display(describe(subject, path))


def show_verdicts(claims: "Sequence[Checked]") -> None:
    from proofs.reports.book import verdicts

    display(Section("", [*verdicts(claims)]))


def show_explanation(title: str, explanation: Explanation) -> None:
    display(explained(title, explanation))


def notebook(subject: "Answer | Checked") -> str:
    """An HTML fragment, whose style touches nothing around it."""
    from proofs.reports.html import fragment

    return fragment(describe(subject))
