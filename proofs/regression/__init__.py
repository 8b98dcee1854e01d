"""What guards results in CI. `proofs.baseline` has the names that users import.

records      what a baseline holds, and its file
ranges       over which values a recorded theorem holds
comparing    what a later run has lost of it
about        whether a certificate is about a given file or formula
junit        a report for CI servers
"""
