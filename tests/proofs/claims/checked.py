"""A claim, checked once for all the tests that read it."""

from functools import cache

import proofs


@cache
def checked(id, **sizes):
    result = proofs.check(id, **sizes)
    assert result.ok, result.error
    return result


def findings(id, **sizes):
    return {finding.name: finding for finding in checked(id, **sizes).results}
