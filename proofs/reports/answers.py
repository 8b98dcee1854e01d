"""The report on one verified certificate."""

import shlex
from dataclasses import fields, is_dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from certificates.checker import Verified
from proofs.api.results import Result
from proofs.explanations.exhibits import Explanation, Folded
from proofs.notation import Span, Text, clip, say
from proofs.reports.document import Attachment, Block, Facts, Section
from proofs.storage import certificate_text

ATTACHED_BYTES = 2**20


def explanation(verified: Verified) -> Explanation:
    """A kind of statement that has no module of explanation speaks in the checker's words."""
    home = f"proofs.explanations.{verified.certificate.kind}"
    found: Explanation = (
        import_module(home).explain(verified) if find_spec(home) else Explanation("", ())
    )
    return found


def explained(title: str, told: Explanation, *more: Block) -> Section:
    headline = [say("*{}*", told.headline)] if told.headline else []
    return Section(clip(title, 78), [*headline, *told.argument, *more])


def answer(result: Result, path: Path | None = None) -> Section:
    """`path` is the certificate's file, if it has one."""
    file = (
        "FILE"
        if path is None
        else shlex.quote(f"./{path}" if str(path).startswith("-") else str(path))
    )
    command = Span("code", f"python -m certificates {file}")
    rows: list[tuple[Text, Text]] = [(Span("good", "verified"), Span("code", result.statement))]
    if not result.settled:
        cause = f": {result.obstacle}" * bool(result.obstacle)
        rows.append((Span("open", "undecided"), f"the two bounds do not meet{cause}"))
    rows.append(("rests on", "a certificate, checked in exact arithmetic, for this size"))
    rows.append(
        (
            "recheck",
            command if path else say("{}, once saved with {}", command, Span("code", "--out FILE")),
        )
    )
    data = Folded(
        "The certificate",
        lambda: attached(result.verified, path.name if path else "certificate.json"),
    )
    return explained(
        result.title or "A certificate", explanation(result.verified), Facts(tuple(rows)), data
    )


def attached(verified: Verified, name: str, most: int = ATTACHED_BYTES) -> list[Block]:
    if (
        least_bytes(verified.certificate, most) <= most
        and len(text := certificate_text(verified)) <= most
    ):
        return [Attachment(name, text)]
    return [say("The certificate is too large for this page. {} writes it.", Span("code", "--out"))]


def least_bytes(value: object, most: int) -> int:
    """A lower bound on the size of a value's JSON, which stops counting once it is past `most`."""
    if isinstance(value, int):
        return value.bit_length() // 4
    parts = (
        [getattr(value, field.name) for field in fields(value)] if is_dataclass(value) else value
    )
    total = len(parts) if isinstance(parts, list | tuple) else 0
    for part in parts if isinstance(parts, list | tuple) else ():
        if total > most:
            break
        total += least_bytes(part, most - total)
    return total
