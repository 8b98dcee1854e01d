"""TEMPORARY: delete this module once nothing imports it."""

from certificates.arithmetic import binomial
from certificates.costs.arithmetic import additions_per_point

accepted = binomial.accepted  # TEMPORARY: use certificates.arithmetic.binomial.accepted
basis = binomial.basis  # TEMPORARY: use certificates.arithmetic.binomial.basis
gain = binomial.term_bound  # TEMPORARY: use certificates.arithmetic.binomial.term_bound
passes = additions_per_point  # TEMPORARY: use certificates.costs.arithmetic.additions_per_point
spread = binomial.spread  # TEMPORARY: use certificates.arithmetic.binomial.spread
transform = binomial.transform  # TEMPORARY: use certificates.arithmetic.binomial.transform
