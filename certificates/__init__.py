"""The trusted checker: all that a sceptic has to read.

What a statement means
    formula, picture    integer expressions; connectedness and holes
    interval            bounds on an expression over a sub-box
    box, predicate      the points of a retina; a predicate's sign at each
    wording             the statement as it is printed
How an order is proved
    order               the statement, and the loop over a proof's steps
    reductions          restriction, merge
    lower               dual, curve
    upper               perceptron, roots, comparison
    swaps               averaged, sorted
    cover               cover
    binomial            exact sums in the binomial basis
How a file becomes a verified result
    codec, checker      the JSON format; the kinds of statement; `verify`, the only maker of `Verified`
    limits, errors

Every other kind of statement has one module of its own, named in `checker.KINDS`.
"""
