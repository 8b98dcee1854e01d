"""Whether a certificate is about a given file or formula."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from certificates.checker import Verified
from certificates.errors import InputError, TooLarge, within
from certificates.meaning.formula import canonical
from certificates.meaning.predicate import Predicate
from proofs.api.inputs import questions, unused
from symbolic.language.text import Sizes


def is_about(
    verified: Verified, source: Any, sizes: Sizes = "", given: str = "", outputs: Sequence[str] = ()
) -> bool:
    """Whether the certificate's predicate is the same function as some output of the source. Titles play no part."""
    if verified.certificate.kind == "separability":
        unused("a data set", sizes=bool(sizes), given=bool(given), output=bool(outputs))
        return is_about_data(verified, Path(source))
    proved = getattr(verified.certificate.statement, "predicate", None)
    if not isinstance(proved, Predicate):
        raise InputError(
            f"a certificate of the kind {verified.certificate.kind} is about no one predicate"
        )
    return any(
        same_function(proved, asked.predicate) for asked in questions(source, sizes, given, outputs)
    )


def is_about_data(verified: Verified, path: Path) -> bool:
    from symbolic.readers.datasets import holds
    from symbolic.readers.files import file_text
    from symbolic.readers.sheets import read_sheet

    with within(str(path)):
        return holds(read_sheet(file_text(path)), verified.certificate.statement.data)


def same_function(one: Predicate, other: Predicate) -> bool:
    """The same blocks, in any order, and the same sign at every point.

    Where the points are too many to visit, the formulas must be the same but for the order of commuting operands.
    """
    if set(one.retina) != set(other.retina):
        return False
    if all(
        canonical(a) == canonical(b)
        for a, b in ((one.formula, other.formula), (one.given, other.given))
    ):
        return True
    try:
        return np.array_equal(one.table, Predicate(one.retina, other.formula, other.given).table)
    except TooLarge:
        return False
