"""Find Lean 4 and run it on a file."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from certificates.errors import InputError, Rejected, brief

SUPPORTED = "4.33"
HOW_TO_INSTALL = (
    f"Install it with `micromamba create -n lean -c conda-forge lean4={SUPPORTED}` or `elan default {SUPPORTED}.0`, "
    "then put `lean` on PATH or set PROOFS_LEAN to the program's path."
)


@dataclass(frozen=True)
class Lean:
    """An installed Lean. The banner names its exact build, the version only its release."""

    program: Path
    version: str
    banner: str


@dataclass(frozen=True)
class Message:
    """Something that Lean said about a line of a file."""

    line: int
    severity: str
    text: str


def find() -> Lean:
    """The program that PROOFS_LEAN names, or else `lean` on PATH."""
    chosen = os.environ.get("PROOFS_LEAN")
    found = shutil.which(os.path.expanduser(chosen or "lean"))
    if found is None:
        cause = (
            f"PROOFS_LEAN is {brief(chosen)}, which is not a program"
            if chosen
            else "there is no `lean` on PATH"
        )
        raise InputError(f"Lean 4 is needed, but {cause}. {HOW_TO_INSTALL}")
    program = Path(
        found
    ).absolute()  # Links stay unresolved: elan picks the tool by the name it is called under.
    answer = _call(program, ["--version"], ())
    release = re.match(r"Lean \(version (4\.[\w.-]+)", answer.stdout)
    if answer.returncode != 0 or release is None:
        said = brief((answer.stdout + answer.stderr).strip())
        raise InputError(
            f"Lean 4 is needed, but `{program} --version` says {said}. {HOW_TO_INSTALL}"
        )
    return Lean(program, release[1], answer.stdout.strip())


def run(
    lean: Lean, source: Path, imports: Sequence[Path] = (), output: Path | None = None
) -> tuple[Message, ...]:
    """Check a file and return Lean's messages. An error or a `sorry` rejects it.

    `imports` are the folders of the compiled modules that it may import; `output` receives its own compiled form.
    """
    source = source.absolute()
    options = ["--json", "--error=hasSorry", "-DautoImplicit=false", f"--root={source.parent}"]
    if output is not None:
        options += ["-o", str(output)]
    answer = _call(lean.program, [*options, str(source)], imports)
    records = [json.loads(line) for line in answer.stdout.split("\n") if line.startswith("{")]
    messages = tuple(
        Message(record["pos"]["line"], record["severity"], record["data"]) for record in records
    )
    for message in messages:
        if message.severity == "error":
            raise Rejected(
                f"Lean {lean.version} rejects {source.name}, line {message.line}: {message.text}"
            )
    if answer.returncode != 0:
        failure = f"Lean {lean.version} exited with status {answer.returncode} on {source.name}"
        raise Rejected(f"{failure}\n{answer.stderr}".strip())
    return messages


def _call(
    program: Path, arguments: Sequence[str], imports: Sequence[Path]
) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name != "LEAN_PATH"}
    if imports:
        environment["LEAN_PATH"] = os.pathsep.join(map(str, imports))
    try:
        return subprocess.run(
            [program, *arguments],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise InputError(
            f"Lean 4 is needed, but {program} does not run: {error.strerror}. {HOW_TO_INSTALL}"
        ) from None
