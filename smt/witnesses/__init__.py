"""Work on a witness whose bound is known. Nothing here is trusted.

perceptrons  the steps by which the checker can confirm a given polynomial
narrowing    a small sub-box that still has the order
sparse       a dual witness on few points, with small weights
"""
