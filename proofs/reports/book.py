"""The reports on claims: one claim, a table of verdicts, and the whole book."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from certificates.checker import Verified
from proofs.explanations.exhibits import Folded, Graph, Listing, headed
from proofs.findings.finding import Checked, Finding
from proofs.findings.sentence import Sentence
from proofs.notation import Prose, Span, Style, Text, clip, counted, inflected, listed, say, typed
from proofs.reports.answers import attached, explanation
from proofs.reports.document import Block, Command, Facts, Section, abridged, contents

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
OPENING = (
    "Each claim is stated as its source has it, and is followed by findings: exact statements, each"
    " proved, refuted or left unchecked. A perceptron accepts a figure where its value is at least"
    " 0."
)
ERRATA_SCOPE = (
    "These concern the sources that the claims name. They were not compared with Minsky and"
    " Papert's book."
)
# A finding may rest on hundreds of certificates, and a book has hundreds of findings.
QUOTED = 4  # certificates' statements are shown with the finding
LISTED, RETOLD = 24, 2  # are listed, and explained, in its folded part
ATTACHED_BYTES = 2**15  # for each download


def marked(sentence: str) -> Text:
    """The sentence with the mathematics that its writer marked, if any."""
    return sentence.prose if isinstance(sentence, Sentence) else sentence


def badge(verdict: str) -> Span:
    return Span(STYLES[verdict], verdict)


def verdict_counts(claims: Sequence[Checked]) -> dict[str, int]:
    """How many findings have each of the verdicts that occur."""
    counts = Counter[str](finding.verdict for checked in claims for finding in checked.results)
    return {verdict: counts[verdict] for verdict in STYLES if counts[verdict]}


def tally(checked: Checked) -> Text:
    """A claim has no verdict beyond those of its findings."""
    if checked.error:
        return badge("failed")
    counts = verdict_counts([checked]).items()
    return listed([Span(STYLES[verdict], f"{count} {verdict}") for verdict, count in counts])


def evidence(claims: Sequence[Checked]) -> list[str]:
    """The kinds of evidence on which the claims rest, the strongest first."""
    used = {finding.evidence for checked in claims for finding in checked.results}
    return [kind for kind in EVIDENCE if kind in used]


def references(names: Sequence[str], present: Collection[str]) -> Text:
    """Claims' ids, as links if the claims are in this report."""
    return listed([Span("link", id, id) if id in present else Span("code", id) for id in names])


def needs_retelling(finding: Finding) -> bool:
    """Whether it has no argument, or one that does not show the witnesses of its one order."""
    kinds = [verified.certificate.kind for verified in finding.verified]
    if not finding.argument:
        return bool(kinds)
    only_words = all(isinstance(step, str | Prose | Graph) for step in finding.argument)
    return only_words and kinds == ["order"]


def finding_section(finding: Finding, claim: str) -> Section:
    certificates = finding.verified
    body: list[Block] = list(finding.argument)
    retold = certificates[0] if needs_retelling(finding) else None
    if retold and (argument := explanation(retold).argument):
        if len(certificates) > 1:
            body += headed("The first certificate.", *argument)
        else:
            body += headed("The certificate.", *argument) if body else argument
    quoted, more = abridged(certificates, QUOTED)
    rows = [("verified", Span("code", clip(verified.text, 320))) for verified in quoted]
    if more:
        rows.append(("", Span("plain", f"… and {counted(more, 'more certificate')}")))
    body.append(Facts((*rows, ("rests on", finding.evidence))))
    if certificates:
        caption = inflected(len(certificates), "The certificate")
        name = f"{claim}-{finding.name}".replace(" ", "_")
        body.append(Folded(caption, lambda: [*in_full(certificates, name, retold)]))
    if finding.evidence == "lean":
        return Section(Span("code", finding.statement), body, verdict=badge(finding.verdict))
    return Section(marked(finding.statement), body, verdict=badge(finding.verdict))


def in_full(
    certificates: Sequence[Verified], name: str, retold: Verified | None
) -> Iterator[Block]:
    for number, verified in enumerate(certificates[:LISTED], 1):
        yield Facts((("verified", Span("code", verified.text)),))
        if number <= RETOLD and verified is not retold:
            yield from explanation(verified).argument
        yield from attached(verified, f"{name}-{number}.json", ATTACHED_BYTES)
    if len(certificates) > LISTED:
        yield f"… and {counted(len(certificates) - LISTED, 'more certificate')}."


def claim_section(checked: Checked, present: Collection[str] = ()) -> Section:
    """`present` has the ids of the claims in the same report."""
    body: list[Block] = [
        say("*Claim.* {}", marked(checked.claim.statement)),
        background(checked, present),
        *(finding_section(finding, checked.id) for finding in checked.results),
        outcome(checked),
    ]
    return Section(say("{}: {}", Span("code", checked.id), checked.claim.title), body, checked.id)


def background(checked: Checked, present: Collection[str]) -> Facts:
    claim = checked.claim
    rows: list[tuple[Text, Text]] = [("source", claim.source)]
    sizes = [
        say("{} ({})", typed(f"{name} = {size}"), marked(claim.sizes[name].meaning))
        for name, size in checked.sizes.items()
    ]
    if sizes:
        rows.append(("sizes", listed(sizes, between="; ")))
    if claim.uses:
        rows.append(("uses", references(claim.uses, present)))
    if claim.erratum:
        rows.append((Span("bad", "erratum"), marked(claim.erratum)))
    return Facts(tuple(rows))


def outcome(checked: Checked) -> Facts:
    """The verdict, what it rests on, and the command that checks the claim again."""
    rows: list[tuple[Text, Text]] = [("verdict", tally(checked))]
    if checked.error:
        rows = [(badge("failed"), checked.error)]
    kinds = evidence([checked])
    for kind in kinds:
        rows.append(("rests on" if kind == kinds[0] else "", f"{kind}: {EVIDENCE[kind]}"))
    words = ["proofs check", checked.id]
    for name, size in checked.sizes.items():
        if size != checked.claim.sizes[name].default:
            words.append(f"--set {name}={size}")
    if "lean" in kinds:
        words.append("--lean")
    return Facts((*rows, ("recheck", Command("code", " ".join(words)))))


def verdicts(claims: Sequence[Checked], titled: bool = False) -> Iterator[Block]:
    def row(checked: Checked) -> tuple[Text, ...]:
        link = Span("link", checked.id, checked.id)
        name = say("{} {}", link, checked.claim.title) if titled else link
        sizes = ", ".join(f"{size}={value}" for size, value in checked.sizes.items())
        return name, tally(checked), sizes, ", ".join(evidence([checked]))

    yield Listing("", ("claim", "verdict", "sizes", "evidence"), [*map(row, claims)], whole=True)
    findings = [f"{count} {verdict}" for verdict, count in verdict_counts(claims).items()]
    yield f"{counted(len(claims), 'claim')}. Findings: {', '.join(findings) or 'none'}."
    failures = [f"{checked.id}: {checked.error}" for checked in claims if checked.error]
    if failures:
        yield Facts(tuple((badge("failed"), failure) for failure in failures))


def book(claims: Sequence[Checked], others: Sequence[Section] = ()) -> Section:
    """Several claims, and then any other reports."""
    present = {checked.id for checked in claims}
    legend = Facts(tuple((kind, EVIDENCE[kind]) for kind in evidence(claims)))
    parts = [Section("Claims and verdicts", [*verdicts(claims, titled=True), legend], "verdicts")]
    uses, errata = [], []
    for checked in claims:
        name, claim = references([checked.id], present), checked.claim
        if claim.uses:
            uses.append((name, say("uses {}", references(claim.uses, present))))
        if claim.erratum:
            errata.append(say("{}: {}", name, marked(claim.erratum)))
    if uses:
        parts.append(Section("Which claim uses which", [Facts(tuple(uses))], "uses"))
    if errata:
        parts.append(Section("Errata", [ERRATA_SCOPE, *errata], "errata"))
    chapters = [claim_section(checked, present) for checked in claims]
    body: list[Block] = [OPENING, contents([*parts, *others]), *parts, *chapters, *others]
    return Section("Perceptrons, checked", body)
