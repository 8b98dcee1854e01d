"""The search for least integer weights.

search       the order, a trade, then branch and bound on blocks and on cells
trades       proofs that a predicate is not weighted
spaces       the unknown weights and the inequalities on them
figures      the figures on which given weights do worst
branching    the tree, for the least weights or for all that are as light
lattice      the integer combinations of weights that it branches on
relaxation   the linear program at one of its nodes, confirmed in integers
floating     that program in HiGHS
"""
