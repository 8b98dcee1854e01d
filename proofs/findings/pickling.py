"""Sending findings from a worker, with their formulas just as the claim set them out."""

import pickle
from functools import partial
from io import BytesIO
from typing import Any

import cloudpickle  # type: ignore[import-untyped, unused-ignore]
import sympy

SIMPLIFYING = (sympy.Add, sympy.Mul, sympy.Pow, sympy.Rel, sympy.Function)


class Pickler(cloudpickle.Pickler):  # type: ignore[misc, unused-ignore]
    """Exhibits hold functions that are made on the spot, which only cloudpickle can send."""

    def reducer_override(self, value: Any) -> Any:
        """Each node is rebuilt unevaluated.

        Loading under `sympy.evaluate(False)` would leave unevaluated sums in SymPy's cache, which
        all threads share.
        """
        if isinstance(value, SIMPLIFYING):
            return partial(value.func, evaluate=False), value.args
        return super().reducer_override(value)


def pickled(value: object) -> bytes:
    buffer = BytesIO()
    Pickler(buffer).dump(value)
    return buffer.getvalue()


def unpickled(data: bytes) -> Any:
    """This module has loaded SymPy whole. Pickle would load it by parts, and race other threads."""
    return pickle.loads(data)
