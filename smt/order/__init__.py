"""The search for a predicate's order. docs/search.md describes it.

    search           the table of methods, and the loop that follows it
    state            what a method is given: the reduced predicate, its symmetry, the bounds so far
    bound            what a method returns

The methods:
    shortcuts        bounds that a predicate's shape gives without a linear program
    parities         a parity inside a truth table
    lemmas           a tree of lemmas from the formula's structure; with `cuts` and `cascades`
    restrictions     a parity or a window inside a large retina; with `satisfying`
    walsh            truth tables with many masks, without a matrix
    chebyshev        high degree on a few small blocks
    row_generation   everything else; with `sampling`, `scans` and `polish`
    z3_engine        Z3 alone, on request

For claims and sweeps:
    quadrants        duals for two majorities at any size
    embeddings       one predicate inside another
"""
