"""A census, for a reader."""

from itertools import accumulate

from certificates.checker import Verified
from proofs.api.census import CensusResult
from proofs.explanations.exhibits import Explanation, Listing


def explain(verified: Verified) -> Explanation:
    result = CensusResult(verified)
    least: dict[int, int] = {}
    for batch in verified.certificate.proof.batches:
        for table in batch.tables:
            least[batch.order] = min(table, least.get(batch.order, table))
    literal = f"#0{2 + 2**result.cells // 4}x" if result.cells >= 2 else f"#0{2 + 2**result.cells}b"
    rows = tuple(
        (
            order,
            f"{count:,}",
            f"{total:,}",
            f"{classes:,}",
            format(least[order], literal) if count else "",
        )
        for order, (count, total, classes) in enumerate(
            zip(result.counts, accumulate(result.counts), result.classes, strict=True)
        )
    )
    every, cells = 2**2**result.cells, f"{result.cells} cell{'s' * (result.cells != 1)}"
    share = "All" if result.settled else f"{sum(result.counts):,} of the"
    closing = f"The classes are distinct, and their sizes add up to {sum(result.counts):,}."
    return Explanation(
        f"{share} {every:,} predicates on {cells}, by order",
        (
            Listing(
                "Predicates by order",
                ("order", "predicates", "up to this order", "classes", "example"),
                rows,
            ),
            "Permuting cells, negating cells and negating the predicate keep the order. Each class under these moves "
            f"has a perceptron of its order, and a dual that rules out every lower one. {closing}",
        ),
    )
