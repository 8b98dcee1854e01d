"""The parts of a sweep.

ranges      the parameters' values, and the predicate at each
links       which neighbours are restrictions of each other
bisection   the bounds that follow, and what to solve next
table       the result: rows, runs and thresholds
display     the result for a reader, and as CSV
"""
