"""A census, for a reader."""

from certificates.checker import Verified
from proofs.explanations.exhibits import Explanation, Listing
from proofs.notation import counted

HEADER = ("order", "predicates", "up to this order", "classes", "example")


def literal(table: int, cells: int) -> str:
    """A truth table as `order` reads it: its length gives the number of cells."""
    rows = 2**cells
    return f"0x{table:0{rows // 4}x}" if rows >= 4 else f"0b{table:0{rows}b}"


def explain(verified: Verified) -> Explanation:
    statement, proof = verified.certificate.statement, verified.certificate.proof
    rows, total = [], 0
    for order, count in enumerate(statement.counts):
        tables = [table for b in proof.batches if b.order == order for table in b.tables]
        example = literal(min(tables), statement.cells) if tables else ""
        total += count
        rows.append((order, f"{count:,}", f"{total:,}", f"{len(tables):,}", example))
    share = "All" if statement.complete else f"{total:,} of the"
    every = 2**2**statement.cells
    headline = f"{share} {every:,} predicates on {counted(statement.cells, 'cell')}, by order"
    method = (
        "Permuting cells, negating cells and negating the predicate keep the order. Each class"
        " under these moves has a perceptron of its order, and a dual that rules out every lower"
        f" one. The classes are distinct, and their sizes add up to {total:,}."
    )
    return Explanation(headline, (Listing("Predicates by order", HEADER, rows), method))
