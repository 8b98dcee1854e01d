"""Linear programs, in floating point and exactly. Every search shares these modules.

Exact:
    integers          from floats and fractions to integers; dividing by the gcd
    matrices          products, solutions, kernels and independent columns, by FLINT
    simplex           the dual simplex method: `minimise` a `Program`, or decide rows . w > 0
    z3_programs       `minimise` a `Program` with Z3 instead

Floating point, for systems rows . w > 0:
    newton            Newton's method on the squared hinge loss
    preconditioning   a change of unknowns after which doubles suffice
    repair            from multipliers that nearly sum rows to zero, to ones that do so exactly
    systems           these three together, answered in integers

`integers` and `newton` need only NumPy. The others load FLINT, so the modules on the start-up path
import them on first use.
"""
