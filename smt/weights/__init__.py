"""The search for least integer weights.

search       the order, a trade, then branch and bound on blocks and on cells
trades       proofs that a predicate is not weighted
spaces       the unknown weights and the inequalities on them
figures      the figures on which given weights do worst
branching    the search of the tree, for the least weights or for all that are as light
nodes        its nodes, and the part of them that the checker is shown
splits       the choice of a branch
widths       how far each form can move, by which that choice is made
incumbent    the lightest perceptron so far, and the ways to a lighter one
neighbours   integer points near a node's minimum, which may be lighter perceptrons
faces        integer points further inside, where the weights are large
lattice      integer combinations of large weights that are worth a branch
relaxation   the linear program at a node, confirmed in integers
columns      its objective, as the exact method takes it
doubles      that program in floating point
tableau      the dense dual simplex method that solves it
"""
