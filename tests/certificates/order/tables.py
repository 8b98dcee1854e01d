"""The examples of all the rules together, for tests that hold of every one."""

from tests.certificates import test_agreement
from tests.certificates.order import (
    test_cover,
    test_lower,
    test_reductions,
    test_statement,
    test_swaps,
    test_upper,
)

MODULES = (
    test_statement,
    test_lower,
    test_upper,
    test_swaps,
    test_cover,
    test_reductions,
    test_agreement,
)
ACCEPTED = {name: row for module in MODULES for name, row in module.ACCEPTED.items()}
REJECTED = {name: row for module in MODULES for name, row in module.REJECTED.items()}
