"""The reports on claims: one claim, a table of verdicts, and the whole book."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from certificates.checker import Verified
from proofs.checking import settings_text
from proofs.explanations.exhibits import Folded, Graph, Listing, headed
from proofs.findings.finding import Checked, Finding
from proofs.notation import Span, Style, Text, clip, counted, listed, say
from proofs.reports.answers import attached, explanation
from proofs.reports.document import Block, Facts, Section, abridged, contents
from proofs.reports.typography import typeset_step, typeset_words

STYLES: dict[str, Style] = {
    "proved": "good",
    "refuted": "bad",
    "unchecked": "open",
    "failed": "bad",
}
EVIDENCE = {
    "lean": "proved for all sizes, and just checked by Lean",
    "certificate": "checked here in exact arithmetic, for the stated sizes",
    "z3": "a lemma for all sizes, on Z3's word",
    "tested": "a program's run over every case of the stated size",
    "cited": "taken from the source, and not checked",
}
ATTACHED_BYTES, RETOLD, LISTED = 2**15, 2, 24


def badge(verdict: str) -> Span:
    return Span(STYLES[verdict], verdict)


def tally(checked: Checked) -> Text:
    """How many findings have each verdict. A claim has no verdict beyond those of its findings."""
    if checked.error:
        return badge("failed")
    counts = Counter[str](finding.verdict for finding in checked.results)
    return listed(
        [Span(style, f"{counts[word]} {word}") for word, style in STYLES.items() if counts[word]]
    )


def evidence(claims: Sequence[Checked]) -> list[str]:
    found = {finding.evidence for checked in claims for finding in checked.results}
    return [kind for kind in EVIDENCE if kind in found]


def reference(name: str, present: Collection[str]) -> Span:
    return Span("link", name, name) if name in present else Span("code", name)


def needs_retelling(found: Finding) -> bool:
    """Whether the finding has no argument, or one that does not show the witnesses of its one order."""
    bare = all(isinstance(step, str | Graph) for step in found.argument)
    kinds = [one.certificate.kind for one in found.verified]
    return bool(kinds) and (not found.argument or (bare and kinds == ["order"]))


def finding_section(found: Finding, claim: str) -> Section:
    body: list[Block] = [*map(typeset_step, found.argument)]
    retold = found.verified[0] if needs_retelling(found) else None
    if retold and (argument := explanation(retold).argument):
        opening = "The certificate." if len(found.verified) == 1 else "The first certificate."
        body += headed(opening, *argument) if body or len(found.verified) > 1 else argument
    shown, more = abridged(found.verified, 4)
    rows: list[tuple[Text, Text]] = [
        ("verified", Span("code", clip(one.text, 320))) for one in shown
    ]
    rows += [("", f"… and {counted(more, 'more certificate')}")] if more else []
    body.append(Facts((*rows, ("rests on", found.evidence))))
    if found.verified:
        caption = "The certificate" + "s" * (len(found.verified) > 1)
        body.append(
            Folded(caption, lambda: [*in_full(found.verified, f"{claim}-{found.name}", retold)])
        )
    statement = (
        Span("code", found.statement)
        if found.evidence == "lean"
        else typeset_words(found.statement)
    )
    return Section(statement, body, verdict=badge(found.verdict))


def in_full(
    certificates: Sequence[Verified], name: str, retold: Verified | None
) -> Iterator[Block]:
    for number, one in enumerate(certificates[:LISTED], 1):
        yield Facts((("verified", Span("code", one.text)),))
        if number <= RETOLD and one is not retold:
            yield from explanation(one).argument
        yield from attached(one, f"{name.replace(' ', '_')}-{number}.json", ATTACHED_BYTES)
    if len(certificates) > LISTED:
        yield f"… and {counted(len(certificates) - LISTED, 'more certificate')}."


def claim_section(checked: Checked, present: Collection[str] = ()) -> Section:
    claim = checked.claim
    about: list[tuple[Text, Text]] = [("source", claim.source)]
    if checked.sizes:
        sizes = [
            f"{name} = {size} ({claim.sizes[name].meaning})" for name, size in checked.sizes.items()
        ]
        about.append(("sizes", typeset_words("; ".join(sizes))))
    if claim.uses:
        about.append(("uses", listed([reference(name, present) for name in claim.uses])))
    if claim.erratum:
        about.append((Span("bad", "erratum"), typeset_words(claim.erratum)))
    options = [
        f" --set {name}={size}"
        for name, size in checked.sizes.items()
        if size != claim.sizes[name].default
    ]
    command = (
        f"proofs check {checked.id}{''.join(options)}{' --lean' * ('lean' in evidence([checked]))}"
    )
    end: list[tuple[Text, Text]] = [
        (badge("failed"), checked.error) if checked.error else ("verdict", tally(checked))
    ]
    end += [
        ("" if i else "rests on", f"{kind}: {EVIDENCE[kind]}")
        for i, kind in enumerate(evidence([checked]))
    ]
    body: list[Block] = [say("*Claim.* {}", typeset_words(claim.statement)), Facts(tuple(about))]
    body += [finding_section(found, checked.id) for found in checked.results]
    body.append(Facts((*end, ("recheck", Span("code", command)))))
    return Section(say("{}: {}", Span("code", checked.id), claim.title), body, checked.id)


def verdicts(claims: Sequence[Checked], titled: bool = False) -> Iterator[Block]:
    def row(checked: Checked) -> tuple[Text, ...]:
        name = Span("link", checked.id, checked.id)
        sizes = settings_text(checked.sizes)
        first = say("{} {}", name, checked.claim.title) if titled else name
        return first, tally(checked), sizes, ", ".join(evidence([checked]))

    yield Listing("", ("claim", "verdict", "sizes", "evidence"), [*map(row, claims)], whole=True)
    counts = Counter[str](finding.verdict for checked in claims for finding in checked.results)
    findings = ", ".join(f"{counts[word]} {word}" for word in STYLES if counts[word]) or "none"
    yield f"{counted(len(claims), 'claim')}. Findings: {findings}."
    if failed := [checked for checked in claims if checked.error]:
        yield Facts(
            tuple((badge("failed"), f"{checked.id}: {checked.error}") for checked in failed)
        )


def book(claims: Sequence[Checked], others: Sequence[Section] = ()) -> Section:
    """Several claims, and then any other reports."""
    present = {checked.id for checked in claims}
    legend = Facts(tuple((kind, EVIDENCE[kind]) for kind in evidence(claims)))
    parts = [Section("Claims and verdicts", [*verdicts(claims, titled=True), legend], "verdicts")]
    uses = tuple(
        (
            reference(checked.id, present),
            say("uses {}", listed([reference(name, present) for name in checked.claim.uses])),
        )
        for checked in claims
        if checked.claim.uses
    )
    if uses:
        parts.append(Section("Which claim uses which", [Facts(uses)], "uses"))
    errata = [
        say("{}: {}", reference(c.id, present), typeset_words(c.claim.erratum))
        for c in claims
        if c.claim.erratum
    ]
    if errata:
        scope = "These concern the sources that the claims name. They were not compared with Minsky and Papert's book."
        parts.append(Section("Errata", [scope, *errata], "errata"))
    opening = (
        "Each claim is stated as its source has it, and is followed by findings: exact statements, each proved,"
        " refuted or left unchecked. A perceptron accepts a figure where its value is at least 0."
    )
    chapters = [claim_section(checked, present) for checked in claims]
    return Section(
        "Perceptrons, checked", [opening, contents([*parts, *others]), *parts, *chapters, *others]
    )
