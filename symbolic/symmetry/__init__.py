"""Finding the permutations of cells that leave a predicate unchanged.

For every search:
    blocks          cells that count only by their total, or not at all
    reduction       merging those, until nothing changes
    group           swaps of equal blocks, and reflections of grids

Any group, with witnesses on orbits:
    automorphisms   of a coloured graph
    stabilisers     and orbits, in a group that is given by generators
    detection       the graphs of a formula and of a table, and when a group pays
    declared        symmetries that a user gives as cycles
    quotient        the rows and columns of the linear programs
    expansion       the witnesses written out in full
"""
