"""The checker, and exactly what a sceptic has to read of it.

To trust a result, read the modules under "every kind" and those under its own kind. A name stands
for one module, such as order/lower.py. A test keeps these lists equal to what each kind imports.

every kind
    __main__ process errors                 the command, and its exit statuses
    checker codec                           from JSON to `Verified`, which nothing else makes
    limits arrays                           `guard` and `exact_type`, which rule out overflow
    meaning.formula meaning.topology        the value of a formula
    meaning.interval                        its range over a sub-box
    meaning.box meaning.predicate           the points, and a predicate's sign at each
    meaning.wording                         the statement as it is printed
order
    order.statement order.steps             the statement, and the table of rules
    order.reductions order.rewriting        restriction, merge
    order.lower arithmetic.moments          dual, curve
    order.upper arithmetic.binomial         perceptron, roots, comparison
    order.swaps arithmetic.sorted_points    sorted, averaged
    order.orbits arithmetic.groups          invariant, orbits
    arithmetic.orbit_sums arithmetic.prefixes
    order.cover arithmetic.enclosures       cover
weights, with all of order
    weights.statement weights.parts         the statement; the parts of the retina
    weights.perceptrons                     the upper bound
    weights.tallies arithmetic.knapsack     tallied
    weights.tree                            the lower bound
approximation, with all of order
    approximation weights.parts
monotone
    monotone
    order.steps order.reductions order.rewriting
agreement
    agreement
separability
    separability
census
    census arithmetic.truth_tables
linear
    linear meaning.relations
algebra
    algebra meaning.relations arithmetic.polynomials

The rest need not be trusted. `costs` can only refuse a certificate, size a batch, or choose between
exact methods. `messages` words a rejection, and `numerals` prints long integers for other packages.
"""
