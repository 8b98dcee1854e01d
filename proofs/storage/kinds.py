"""The kinds of file that we write. Each is known by its text, as every release has written it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from certificates import checker, limits

BASELINE_FORMAT = "perceptron-proofs baseline"

# A file's marks lie within so many bytes of its start, or of its end.
MARGIN = 2**14


@dataclass(frozen=True)
class Kind:
    name: str
    recognises: Callable[[BinaryIO], bool]


def starts_with(pattern: str, file: BinaryIO) -> bool:
    return re.match(pattern.encode(), file.read(MARGIN)) is not None


def has_format(name: str, file: BinaryIO) -> bool:
    """We write the field first, which spares parsing. Another program may have moved it."""
    if starts_with(rf'\s*\{{\s*"format":\s*"{name}"', file):
        return True
    file.seek(0)
    try:
        data = json.loads(file.read(limits.FILE_BYTES))
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.get("format") == name


def is_report(file: BinaryIO) -> bool:
    """HTML and LaTeX have our preamble. Markdown and plain text end by saying what was verified."""
    html = r"<!DOCTYPE html>(?s:.*)\.proofs-report\b"
    latex = r"\\documentclass(?s:.*)\n% To paste the body into a paper"
    if starts_with(f"{html}|{latex}", file):
        return True
    file.seek(max(0, file.seek(0, 2) - MARGIN))
    last_paragraph = file.read().replace(b"\r", b"").rstrip().rpartition(b"\n\n")[2]
    closing = rb"^(- \*\*recheck:\*\* |recheck  |Verified in exact arithmetic)"
    return re.search(closing, last_paragraph, re.MULTILINE) is not None


CERTIFICATE = Kind("certificate", partial(has_format, checker.FORMAT))
BASELINE = Kind("baseline", partial(has_format, BASELINE_FORMAT))
REPORT = Kind("report", is_report)
JUNIT = Kind(
    "JUnit report", partial(starts_with, r'<\?xml.*\s*<testsuites>\s*<testsuite name="proofs"')
)
SWEEP_TABLE = Kind("sweep's table", partial(starts_with, r".*,\w+,lower,upper,rests_on,"))
EXPORT = Kind(
    "Lean, SMT-LIB or LP export",
    partial(starts_with, r"-- Theorem `\w+`, at the end:|; The answer `unsat`|[;\\] Verified: "),
)
