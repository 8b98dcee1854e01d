"""A claim's findings, checked once for all the tests that read them."""

from functools import cache

import proofs


@cache
def findings(id, **sizes):
    checked = proofs.check(id, **sizes)
    assert checked.ok, checked.error
    return {finding.name: finding for finding in checked.results}
