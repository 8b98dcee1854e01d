"""Formulas come back from a worker unsimplified, and SymPy goes on simplifying for everyone."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import sympy

from proofs.findings.pickling import pickled

x = sympy.Symbol("x")


def doubled_in_another_thread():
    with ThreadPoolExecutor() as pool:
        return pool.submit(lambda: x + x).result()


class MeanwhileInAnotherThread:
    def __reduce__(self):
        return doubled_in_another_thread, ()


def test_formulas_stay_as_they_were_set_out():
    formulas = [
        sympy.Add(x, x, evaluate=False),
        sympy.Mul(2, x + 1, evaluate=False),
        sympy.Pow(2, 3, evaluate=False),
        sympy.Ge(1, 0, evaluate=False),
        sympy.binomial(4, 2, evaluate=False),
        sympy.Eq(sympy.Function("f")(x), x / 3),
    ]
    *copies, doubled = pickle.loads(pickled([*formulas, MeanwhileInAnotherThread()]))
    assert copies == formulas
    assert doubled == 2 * x
