"""The search for a theorem's certificate. docs/prove.md describes it.

    search          the loop: find the least value that is not yet settled, and settle it
    arguments       what has been found, as a certificate
    instances       one value of the parameters, by the searches for fixed sizes
    models          the least values that satisfy a formula, by Z3
    consequences    what a verified theorem says of one predicate

Bounds for all sizes:
    lemmas          the best rule that can be proved near given values of the parameters
    runs            sign changes on one block
    structure       a predicate as an XOR, or as a function of one polynomial
    perceptrons     polynomials for ANDs and ORs of comparisons
    curves          lines through the box, and the curve through m boxes
    windows         a fixed predicate that stays inside the family as it grows
    terms           what these share: formulas as polynomials

Side conditions:
    prover          a tree of cases for a formula that is always true
    infeasibility   why a case has no integer point
"""
