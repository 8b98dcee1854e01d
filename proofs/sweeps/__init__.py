"""The parts of a sweep.

ranges      the parameters' values, and the predicate at each
links       which neighbours are restrictions of each other
bisection   the bounds that follow, and what to solve next
job         the work: which rows to solve, and where their certificates go
rows        one row of the result
table       the result, with its runs and thresholds
display     the result for a reader
spreadsheet the result as CSV
"""
