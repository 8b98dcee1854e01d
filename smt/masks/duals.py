"""Lower bounds on a subcube: an implicit hitting set problem, whose sets come from duals."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import ceil, inf

import numpy as np

from certificates.arithmetic.groups import Permutation
from certificates.arrays import Array, batches
from certificates.errors import TooLarge
from certificates.hitting import Packing, Refutation
from certificates.masks.duals import Dual, Duals, signed_terms, symmetry_test
from certificates.masks.subcubes import Subcube
from certificates.masks.terms import counted_terms, term_values
from smt.effort import Effort
from smt.hitting import TOLERANCE, HittingSearch
from smt.lp.highs import Model
from smt.lp.integers import primitive
from smt.masks.flats import alternating_subcubes, maximal_flats
from symbolic.symmetry.automorphisms import Graph, automorphisms

FIRST_SETS = 2**12
FIRST_ENTRIES = 2**24  # of those sets: enough for all the edges of majority on 11 cells
FIRST_MEMBERS = 2**17  # of those sets together, so that their linear relaxation stays quick
GRAPH_EDGES = 2**17  # With more, the search for symmetries gives up before it finds any.
# A program over all terms finds small sets, but is slow past masks of 10 cells or parities of 7.
PROGRAM_ENTRIES, PROGRAM_SIZE = 3**10, 2**20
COMPARISONS = 2**32  # the most work for finding which sets contain others
ZERO = 1e-9
LEFT_OUT_COST = 0.3  # An element that this case leaves out may matter to the next.
REWEIGHTING = 0.1  # the share of the largest sum below which sums count as equally small
DEEP_CUT = 0.95  # A set that is hit more fully is not worth another solution.
CUT_COST = 0.1  # of an element, beside its share, so that a cut is also small
STALLED_CUTS = 10  # tries in a row that cut nothing off, after which the relaxation is left alone


class DualSearch:
    """Element 2j is `terms[j]` with a positive weight, and element 2j + 1 with a negative one."""

    def __init__(
        self, subcube: Subcube, signs: Array, basis: str, order: int, effort: Effort
    ) -> None:
        self.subcube, self.signs, self.basis, self.effort = subcube, signs, basis, effort
        self.terms = counted_terms(basis, subcube.cells, order)
        self.figures = np.flatnonzero(signs)
        self.constants = np.zeros(int(basis == "mask"), np.int64)  # the terms that cost nothing
        self.duals, sets = self.first_duals()
        self.hitting = HittingSearch(sets, self.missed_set, effort)
        self.weights = np.zeros(0, object)  # for the last terms that sufficed
        self.random = np.random.default_rng(0)

    def rows(self, figures: Array, terms: Array) -> Array:
        """Each term at each figure, times the figure's sign."""
        signed: Array = self.signs[figures][..., None] * term_values(self.basis, figures, terms)
        return signed

    def first_duals(self) -> tuple[list[Dual], Array]:
        flats = alternating_subcubes if self.basis == "mask" else maximal_flats
        elements = 2 * len(self.terms)
        room = min(FIRST_SETS, FIRST_ENTRIES // max(1, elements))
        duals: list[Dual] = []
        parts = [np.zeros((0, elements), bool)]
        for level in flats(self.signs, self.subcube.cells):
            figures = level[: room - len(duals)]
            duals += [Dual(tuple(sorted(own)), (1,) * len(own)) for own in figures.tolist()]
            for batch in batches(len(figures), 1 + 2**22 // (figures.shape[1] * elements + 1)):
                moments = self.rows(figures[batch], self.terms).sum(axis=1, dtype=np.int32)
                parts.append(signed_terms(moments))
        sets = np.concatenate(parts)
        sets = sets[sets.sum(axis=1).cumsum() <= FIRST_MEMBERS]
        kept = minimal_sets(sets)
        return [duals[number] for number in kept], sets[kept]

    def relaxed_bound(self, goal: float) -> int:
        """The bound of the linear relaxation, after adding sets that it hits too little.

        For parities the flats leave little to gain, and each further set is costly.
        """
        failures, shares = 0, np.zeros(0)
        with suppress(TooLarge):
            shares, _ = self.hitting.relaxation(self.hitting.root())
            while self.basis == "mask" and failures < STALLED_CUTS and rounded_up(shares) < goal:
                if self.cuts_off(shares, self.random.random() * failures / STALLED_CUTS):
                    failures, (shares, _) = 0, self.hitting.relaxation(self.hitting.root())
                else:
                    failures += 1
        return rounded_up(shares)

    def cuts_off(self, shares: Array, tolerated: float) -> bool:
        """Try to add a set whose elements' shares, each at most `tolerated`, add up to little."""
        barred = tuple(np.flatnonzero(shares > tolerated + ZERO).tolist())
        dual = self.cheap_dual(barred, shares + CUT_COST)
        if dual is None or (elements := self.set_of(dual)) @ shares > DEEP_CUT:
            return False
        self.duals.append(dual)
        self.hitting.add(elements)
        return True

    def find_symmetries(self) -> None:
        """As automorphisms of the graph that joins each figure to the elements that help it."""
        rows = self.rows(self.figures, self.terms)
        if np.count_nonzero(rows) > GRAPH_EDGES:
            return
        figures, terms = np.nonzero(rows)
        literals = np.where(rows[figures, terms] > 0, terms, ~terms)
        edges = np.c_[len(self.terms) + figures, literals, np.zeros_like(figures)]
        alike = np.zeros(len(self.terms), np.int64)
        colours = np.r_[alike, 2 + self.signs[self.figures] * len(self.constants), alike]
        keeps = symmetry_test(self.basis, self.signs, self.terms)
        graph = Graph(len(self.terms), colours, edges)
        group = automorphisms(graph, lambda signed: keeps(on_elements(signed)))
        self.hitting.group = [on_elements(signed) for signed in group.generators]

    def decide(self, size: int) -> Duals | tuple[Array, Array]:
        """The proof that `size` terms are too few, or so many terms and their weights."""
        answer = self.hitting.decide(size)
        if isinstance(answer, Refutation):
            symmetries = tuple(self.hitting.symmetries)
            return only_used(Duals(self.subcube, tuple(self.duals), answer, symmetries))
        return self.with_constant(answer), self.weights

    def with_constant(self, elements: tuple[int, ...]) -> Array:
        return np.union1d(self.constants, self.terms[np.array(elements, np.int64) // 2])

    def set_of(self, dual: Dual) -> Array:
        moments = np.array(dual.times, object) @ self.rows(np.array(dual.figures), self.terms)
        return signed_terms(moments)

    def missed_set(self, chosen: tuple[int, ...], free: Array) -> Array | None:
        """The oracle: a small set that the chosen elements miss, unless their terms suffice."""
        dual = self.cheap_dual(chosen, np.where(free, 1, LEFT_OUT_COST))
        if dual is None or (elements := self.set_of(dual))[list(chosen)].any():
            outcome = self.solve(self.with_constant(chosen))
            if not isinstance(outcome, Dual):
                self.weights = outcome
                return None
            dual, elements = outcome, self.set_of(outcome)
        self.duals.append(dual)
        return elements

    def solve(self, terms: Array) -> Array | Dual:
        """Integer weights for these terms that have the right signs, or a dual against them."""
        from smt.lp.systems import system_for

        if not len(terms):
            return Dual((int(self.figures[0]),), (1,))
        rows, first = np.unique(self.rows(self.figures, terms), axis=0, return_index=True)
        self.effort.spend(2000 + len(self.figures) * len(terms) / 4 + len(terms) ** 3 / 2)
        outcome = system_for(rows.astype(np.int64)).solve()
        if isinstance(outcome, dict):
            return Dual(tuple(self.figures[first[list(outcome)]].tolist()), tuple(outcome.values()))
        return outcome

    @cached_property
    def program(self) -> Model | None:
        """Unknowns: multipliers that add up to 1, then each element's part of its term's sum."""
        figures, terms = len(self.figures), len(self.terms)
        if figures * terms > PROGRAM_SIZE:
            return None
        sums = self.rows(self.figures, np.r_[self.terms, self.constants]).T
        if np.count_nonzero(sums) > PROGRAM_ENTRIES:
            return None
        model = Model(np.zeros(figures), np.full(figures, inf))
        model.add_rows(np.vstack([sums, np.ones(figures)]))
        parts = np.kron(np.eye(terms, model.rows, dtype=np.int8), [[-1], [1]])
        model.add_columns(parts, np.ones(2 * terms), np.full(2 * terms, inf))
        totals = np.r_[np.zeros(len(sums)), 1]
        model.bound_rows(totals, totals)
        return model

    def cheap_dual(self, barred: tuple[int, ...], costs: Array) -> Dual | None:
        """A dual whose set is likely to cost little, by two rounds of reweighted L1."""
        model, figures = self.program, len(self.figures)
        if model is None:
            return None
        ceilings = np.full(model.columns, inf)
        ceilings[figures + np.array(barred, np.int64)] = 0
        model.bound_columns(ceilings)
        parts = np.zeros(len(costs))
        for _ in range(2):
            model.set_costs(np.r_[np.zeros(figures), costs / (parts + REWEIGHTING)])
            solution = model.solve(self.effort)
            if solution is None:
                return None
            multipliers, parts = np.split(solution.columns, [figures])
            parts = parts / parts.max(initial=ZERO)
        vanishing = self.terms[parts.reshape(-1, 2).max(axis=1) <= 100 * ZERO]
        return self.exact_dual(self.figures[multipliers > ZERO], vanishing)

    def exact_dual(self, figures: Array, vanishing: Array) -> Dual | None:
        """At a vertex, the terms that sum to zero determine the multipliers."""
        from smt.lp.matrices import left_kernel

        rows = self.rows(figures, np.r_[self.constants, vanishing])
        kernel = left_kernel(rows[:, rows.any(axis=0)])
        self.effort.spend(300 + rows.size * (1 + len(figures) / 100) / 4)
        if kernel.shape[1] != 1 or not (kernel * kernel[0] > 0).all():
            return None
        return Dual(tuple(figures.tolist()), tuple(primitive(np.abs(kernel[:, 0]))))


def rounded_up(shares: Array) -> int:
    return ceil(float(shares.sum()) - 100 * TOLERANCE)


def on_elements(signed: Permutation) -> Array:
    """From a permutation of the terms, in which ~j stands for term j negated."""
    images = np.array(signed, np.int64)
    positive = np.where(images >= 0, 2 * images, 2 * ~images + 1)
    return np.stack([positive, positive ^ 1], axis=1).ravel()


def minimal_sets(sets: Array) -> Array:
    """The numbers of the sets that contain no other, with the first of equal ones."""
    entries = sets[:, sets.any(axis=0)].astype(np.float32)
    if len(sets) * entries.size > COMPARISONS:
        return np.arange(len(sets))
    contains = entries @ entries.T == entries.sum(axis=1)
    is_later = np.tri(len(sets), k=-1, dtype=bool)
    return np.flatnonzero(~(contains & (~contains.T | is_later)).any(axis=1))


def only_used(witness: Duals) -> Duals:
    """Without the duals that no leaf needs."""
    leaves = witness.refutation.packings
    priced = max((leaf.among for leaf in leaves if not isinstance(leaf, Packing)), default=0)
    listed = (number for leaf in leaves if isinstance(leaf, Packing) for number in leaf.sets)
    place = {old: new for new, old in enumerate(sorted({*range(priced), *listed}))}

    def renumbered(leaf: Packing) -> Packing:
        return replace(leaf, sets=tuple(place[number] for number in leaf.sets))

    packings = tuple(renumbered(leaf) if isinstance(leaf, Packing) else leaf for leaf in leaves)
    duals = tuple(witness.duals[number] for number in place)
    return replace(witness, duals=duals, refutation=replace(witness.refutation, packings=packings))
