"""The parts of a sweep.

measures    the questions that can be swept
ranges      the parameters' values, and the predicate at each
links       which neighbours are restrictions of each other
bisection   the bounds that follow, and what to solve next
job         the work: which rows to solve, and where their certificates go
rows        one row of the result
table       the result, with its runs and thresholds
fitting     a closed form that fits some values
conjectures that form as a statement, and whether it is proved
display     the result for a reader
spreadsheet the result as CSV
"""
