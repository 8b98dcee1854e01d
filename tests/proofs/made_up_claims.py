"""Claims made for tests, and reading their results."""

import json

MODULE = """
import os, signal, sympy
from dataclasses import replace
from certificates.checker import Certificate
from certificates.order.lower import Curve
from certificates.order.statement import Proof, Statement
from proofs.explanations.exhibits import Equation, Lazy, Listing
from proofs.findings.finding import *
from symbolic.language.families import parity

def bound(n, lower, length=None):
    proof = Proof(lower=(Curve(("t",), length or n),))
    certificate = Certificate(Statement(parity(n), lower, n), proof)
    return certified("order", f"order >= {{lower}}", certificate)

def findings(n):
    {body}

sizes = {{"n": Size(4, 2, 9, "cells")}}
roles, lean = {{"theorem": ("order",)}}, {{"all": ("order",)}}
CLAIM = Claim("A title", ESSAY, "A statement.", findings, sizes, roles=roles, lean=lean)
"""


GOOD = "yield bound(n, n - 1); yield tested('runs', 'it runs', [True])"


def by_id(out):
    return {one["id"]: one for one in map(json.loads, out.splitlines())}
