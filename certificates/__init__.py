"""The trusted checker: all that a sceptic has to read.

What a statement means
    formula, topology   integer expressions; connectedness and holes
    interval            bounds on an expression over a sub-box
    box, predicate      the points of a retina; a predicate's sign at each
    wording             the statement as it is printed
How an order is proved
    statement           the statement, and the loop over a proof's steps
    reductions          restriction, merge
    lower               dual, curve
    upper               perceptron, roots, comparison
    swaps               averaged, sorted
    cover               cover
    binomial            exact sums in the binomial basis
The other kinds of statement, each named in `checker.KINDS`
    agreement           two formulas agree at every point
    monotone            one order is at most another
    census              how many predicates have each order
    statement, tallies  least integer weights; two voting rules compared
    approximation       approximate degree
    separability        margins of labelled data
    linear, algebra     implications between linear, and between polynomial, relations
    relations           the relations that those two state
How a file becomes a verified result
    codec, checker      the JSON format; the kinds of statement; `verify` and `conjoin`, which alone make `Verified`
    limits, errors      what is refused; the two ways to fail
    arrays, numerals    the type of arrays; long integers in decimal
    process, __main__   exit statuses; the command
"""
