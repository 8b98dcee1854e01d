"""The language of statements. docs/prove.md describes it.

reading      what callers use: a statement or a .thm file, as conjectures
grammar      a statement's quantifiers, claim and measures, as syntax
parametric   formulas and families in which the parameters stay names
measures     the arguments of order, weights and approx
"""
