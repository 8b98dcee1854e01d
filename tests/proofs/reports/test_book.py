"""The order in which reports on claims say things."""

import re

import proofs
from tests.proofs.claims.checked import checked


def in_order(text, *phrases):
    places = [" ".join(text.split()).index(phrase) for phrase in phrases]
    return places == sorted(places)


def test_a_true_theorem_leads_and_its_errata_follow():
    text = proofs.report(checked("thm4_0"))
    assert text.startswith("The AND and the OR of two majorities (thm4_0)")
    assert in_order(text, "holds", "AND has order above 4", "Examples", "Errata", "refuted")


def test_a_repaired_theorem_leads_with_its_repair():
    text = proofs.report(checked("thm11_1"))
    assert in_order(text, "holds once repaired, all sizes", "In any dimension", "Errata", "refuted")


def test_a_false_claim_leads_with_its_counterexample():
    assert in_order(proofs.report(checked("gamba")), "false", "refuted", "proved", "Errata")


def test_the_book_is_grouped_by_chapter():
    text = proofs.report(*map(checked, ["thm3_1", "thm4_0", "thm3_2"]), format="markdown")
    headings = re.findall(r"^(#{2,3}) (\w+ \d|\w+)", text, re.MULTILINE)
    assert headings[:7] == [
        ("##", "Claims"),
        ("##", "Chapter 3"),
        ("###", "Parity"),
        ("###", "One"),
        ("##", "Chapter 4"),
        ("###", "The"),
        ("##", "Errata"),
    ]
