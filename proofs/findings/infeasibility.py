"""Lower bounds that Z3 finds from a SymPy encoding, and the checker then verifies from the unsat core."""

from certificates.checker import Certificate, Verified, verify
from certificates.errors import Rejected
from certificates.order.lower import Dual
from certificates.order.statement import Proof, Statement
from proofs.explanations.exhibits import Equation
from smt.order.z3_engine import decide
from symbolic.algebra.encodings import Encoding


def infeasible(encoding: Encoding) -> Verified:
    """No choice of the encoding's weights has the predicate's signs."""
    bound, predicate = decide(encoding), encoding.predicate
    if bound.side != "lower":
        raise Rejected(f"Z3 finds a perceptron of degree {bound.order}")
    return verify(
        Certificate(Statement(predicate, bound.order, predicate.cells), Proof(lower=bound.steps))
    )


def unsat_core(encoding: Encoding, verified: Verified) -> Equation:
    """The encoding's constraints that the certificate combines."""
    witness: Dual = verified.certificate.proof.lower[-1]
    constraints = encoding.constraints(encoding.predicate.box.points(witness.points))
    weights = ", ".join(f"{weight:+}" for weight in witness.weights)
    return Equation(
        f"Z3's unsat core. With the multipliers {weights}, the left sides cancel",
        tuple(constraints),
    )
