"""Small predicates and proofs that the tests of several rules use."""

from tests.certificates.cases import (
    XOR,
    XOR_DUAL,
    XOR_TERMS,
    dual,
    envelope,
    on,
    perceptron,
)

PARITY = on("a=4", ["mod", "a", 2])
STEP = on("a=9", ["ge", "a", 5])
BOTH = on("a=3 b=3", ["ge", ["add", "a", "b"], 3])
ODD3 = on("x y z", ["xor", "x", "y", "z"])
NOWHERE = on("a=2", "a", ["gt", "a", 2])
ROW = 2**36 + 1


def two_sided(lower, upper):
    proof = {"lower": [dual(XOR_DUAL)], "upper": [perceptron(XOR_TERMS)]}
    return envelope("order", {"predicate": XOR, "lower": lower, "upper": upper}, proof)
