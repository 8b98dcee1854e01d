"""The witnesses of an order, for papers.

plain      any proof as one polynomial and one dual witness, on the predicate's own retina
display    those two as unabridged tables
sparse     the certificate with a shorter dual witness
submitted  a user's own polynomial or dual witness, made into a certificate
"""
