"""The search for separators and margins. A margin is the distance from zero to the convex hull of the leads' vectors.

systems     those vectors, made only when they are needed
floating    the hull's nearest point, in floating point
nearest     the same exactly, from where floating point left off
estimates   the best witnesses so far
search      from the data to a claim
"""
