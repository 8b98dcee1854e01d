"""The titles of theorems' certificates, and which of two on one statement a file keeps."""

from pathlib import Path

from certificates import checker
from certificates.checker import Verified
from certificates.errors import InputError, Rejected

LABELS = {"proved": "", "refuted": "Refutation of ", "undecided": "Part of "}


def title_of(name: str, text: str, verdict: str) -> str:
    """So that no title claims more than its certificate proves."""
    return LABELS[verdict] + (f"{name}: {text}" if name else text)


def furthest(verified: Verified, path: Path) -> Verified:
    """A checked range does not replace a verdict on the same statement, or a longer range."""
    title = verified.certificate.title
    if not title.startswith(LABELS["undecided"]):
        return verified
    try:
        earlier = checker.verify_file(path)
    except (InputError, Rejected):
        return verified
    held = earlier.certificate
    titles = [label + title.removeprefix(LABELS["undecided"]) for label in LABELS.values()]
    if held.kind != "theorem" or held.title not in titles:
        return verified
    return earlier if held.title != title or steps(earlier) > steps(verified) else verified


def steps(verified: Verified) -> int:
    """The search is the same each time, so the run that got further has more of these."""
    arguments = verified.certificate.proof.arguments
    return sum(len(argument.instances) + len(argument.lemmas) for argument in arguments)
