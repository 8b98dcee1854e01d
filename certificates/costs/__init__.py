"""Estimates of work, and the refusals and batch sizes that follow from them.

Nothing here has to be trusted. It can refuse a certificate, size a batch, or choose between two
exact methods, but it cannot make a false certificate pass. Each module is named after the part of
the checker whose work it estimates. The unit is one operation on a machine integer.

Raising an estimate may refuse a file that an earlier release accepted.
"""
