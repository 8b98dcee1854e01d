"""The group invariance theorem."""

from collections.abc import Iterator

import z3

from certificates.meaning.formula import substitute
from certificates.meaning.predicate import Predicate
from proofs.explanations.exhibits import Equation, Listing
from proofs.findings.finding import ESSAY, Claim, Finding, Size, certified, lemma
from proofs.findings.statements import agrees, at_most, single
from proofs.notation import formula
from symbolic.constructions.averaging import average, cycle
from symbolic.constructions.masks import Machine


def findings(n: int) -> Iterator[Finding]:
    cells = [f"x{i}" for i in range(n)]
    rotation = cycle(*cells)
    reflection = dict(zip(cells, cells[::-1], strict=True))
    touching = Predicate(single(cells), ("or", *(("and", *pair) for pair in rotation.items())))
    uneven = Machine(
        [((), -2), (cells[:1], 1), *((pair, 2 + i) for i, pair in enumerate(rotation.items()))]
    )
    even = average(uneven, rotation, reflection)
    yield certified(
        "averaged",
        f'On a ring of {n} cells, a machine of order {uneven.order} for "two neighbours are black", averaged over '
        f"rotations and reflections, decides the same predicate with order {even.order} and equal weights on each "
        "orbit of masks.",
        at_most("the uneven machine", touching, uneven),
        at_most("the averaged machine", touching, even),
        *(
            agrees(
                f"the {name} keeps its values",
                touching.retina,
                even.formula(),
                substitute(even.formula(), move),
            )
            for name, move in (("rotation", rotation), ("reflection", reflection))
        ),
    ).because(
        "Each symmetry turns a machine for the predicate into another one. Their mean has the same signs, and gives "
        "every mask the mean weight of its orbit.",
        Listing(
            "The weights",
            ("mask", "before", "after"),
            tuple(
                ("*".join(mask) or "1", uneven.weights.get(frozenset(mask), 0), w)
                for mask, w in even.terms()
            ),
        ),
        "A function has only one set of weights on masks, so weights are equal on orbits if the values are.",
    )

    total, value = z3.Reals("total value")
    yield lemma(
        "signs",
        "If two machines agree on a figure, so does their sum; by induction, so does the mean over any finite group.",
        z3.Implies((total >= 0) == (value >= 0), (total + value >= 0) == (value >= 0)),
    ).because("This is the step that the proof needs: averaging keeps the whole machine's sign.")

    mean = average(Machine([(["x1"], 1)]), cycle("x1", "x2"))
    value_at = mean.value(["x1"])
    differs = ("ne", ("mul", 2, "x1"), mean.formula())
    yield (
        certified(
            "mask_average",
            "A mask equals its average over the group.",
            agrees(
                "x1 differs from its average", single(["x1", "x2"]), differs, ("ne", "x1", "x2")
            ),
        )
        .refuting()
        .because(
            f"Swap two cells. On the figure {{x1}}, the mask x1 is 1 and its average is {value_at}.",
            Equation(
                "Twice the mask and twice its average, where just one cell is black",
                (formula(differs),),
            ),
        )
    )


CLAIM = Claim(
    "Group invariance",
    f"{ESSAY}, Theorem 2",
    "If a finite group leaves a predicate unchanged, the weights can be made equal on masks that the group exchanges, "
    "at no cost in order.",
    findings,
    {"n": Size(8, 3, 20, "cells on the ring")},
    uses=("thm1_5_1",),
    erratum="The theorem is true, but the essay's proof says that a mask equals its average over the group. Under the "
    "swap of two cells, x1 averages to (x1 + x2)/2, which is 1/2 on the figure {x1}. What averaging keeps is the sign "
    "of the whole machine.",
)
