"""Users' text in LaTeX."""

import pytest

from proofs.reports.latex import escaped


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1–2", r"1\textendash{}2"),
        ("a—b", r"a\textemdash{}b"),
        ("“q”", r"\textquotedblleft{}q\textquotedblright{}"),
        ("--out–", r"-{}-out\textendash{}"),
    ],
)
def test_dashes_and_quotation_marks_keep_their_shapes(text, expected):
    assert escaped(text) == expected
